"""A teacher's own course: its file, its lecture, its homework and the marking. See docs/teaching.md."""
