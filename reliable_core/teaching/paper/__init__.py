"""Writes what is meant for paper, as single HTML files: lecture notes, problem sets and their solutions."""
