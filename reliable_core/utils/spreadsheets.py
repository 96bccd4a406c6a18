"""Users' text must not run as a formula when one of our CSV files is opened in a spreadsheet."""

import re

FORMULA_SIGN = r"[=+\-@＝＋－＠]"
# A spreadsheet that expects another separator than ours starts a new cell after each comma or semicolon in a text.
FORMULA_START = rf'(^|[,;\t\r\n])([\s"]*{FORMULA_SIGN})'
HARMLESS = r"\s*[+-]+\s*|\s*[+-][$€£]?[0-9., ]+([eE][+-]?[0-9]+)?[ %$€£]*"  # a lone sign, or a signed number


def escape_formula(text: str) -> str:
    """Return the text with an apostrophe before each part that a spreadsheet would run as a formula."""
    return text if re.fullmatch(HARMLESS, text) else re.sub(FORMULA_START, r"\1'\2", text)
