"""The app's own files lie inside the package once it is installed, and beside the package in a checkout."""

import json
from functools import cache
from pathlib import Path
from typing import Any

PACKAGE = Path(__file__).resolve().parents[1]
APP_FOLDER = PACKAGE.parent if (PACKAGE.parent / "streamlit_app.py").is_file() else PACKAGE / "_app"
ASSETS = APP_FOLDER / "assets"


@cache
def asset_text(name: str) -> str:
    """Return the text of a file in the folder of assets."""
    return (ASSETS / name).read_text(encoding="utf-8")


def style_sheets(*names: str) -> str:
    """Return the text of these files of assets/css, one after another."""
    return "\n".join(asset_text(f"css/{name}") for name in names)


@cache
def load_precomputed(name: str) -> Any:
    """Return data that `reliable-lab publish` computed for a browser, which lacks the libraries to do so.

    In the installed app there is no such data, and the result is None.
    """
    file = ASSETS / "prepared" / f"{name}.json"
    return json.loads(file.read_text(encoding="utf-8")) if file.is_file() else None
