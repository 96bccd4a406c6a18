"""Wraps HTML in a file that needs nothing else, and that prints well on A4 and on Letter."""

import re
from html import escape

from reliable_core.utils.locations import style_sheets

# Whatever got into the file, a browser would run no script of it, and fetch nothing for it.
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:"
_SHEETS = ("signs.css", "blocks.css", "prose.css", "typeset.css", "paper.css")
_OPENING = '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n<meta name="generator" content="Reliable Lab">\n'


def document(title: str, body: str) -> bytes:
    """Return the file. `title` is text, for the browser's tab, and `body` is HTML, which has the heading."""
    styles = re.sub(r"/\*.*?\*/", "", style_sheets(*_SHEETS), flags=re.DOTALL)
    return (
        f'{_OPENING}<meta http-equiv="Content-Security-Policy" content="{_POLICY}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<title>{escape(title)}</title>\n<link rel="icon" href="data:,">\n<style>{styles}</style>\n'
        f'<body>\n<main class="lab-paper">\n{body}\n</main>\n</body>\n</html>\n'
    ).encode(errors="replace")


def is_document(content: bytes) -> bool:
    """Return whether this is a file that `document` wrote, and that may therefore be replaced."""
    return content.startswith(_OPENING.encode())
