"""Where the app's own files are: inside the package once installed, and beside it in a checkout."""

from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
APP_FOLDER = _PACKAGE.parent if (_PACKAGE.parent / "streamlit_app.py").is_file() else _PACKAGE / "_app"
ASSETS = APP_FOLDER / "assets"


@cache
def asset_text(name: str) -> str:
    return (ASSETS / name).read_text(encoding="utf-8")
