"""The text of the main path: Markdown files that become HTML, with terms explained and a run's values filled in."""
