"""Turns what teachers and students write into HTML that runs no script and fetches nothing."""
