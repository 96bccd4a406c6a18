"""The sample course files. A release wrote each, so never regenerate them."""

from pathlib import Path

PLAIN_COURSE = Path(__file__).parent / "samples" / "course-1.toml"
MARKDOWN_COURSE = Path(__file__).parent / "samples" / "course-2.toml"
