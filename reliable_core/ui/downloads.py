"""A button that makes a file and saves it.

Streamlit's own download button names its file when it is drawn. A click that also ends the typing in a box then asks
for a file that the rerun has just thrown away. This one makes the file in the run that follows the click.
"""

import json
from collections.abc import Callable
from typing import Any
from uuid import uuid4

import streamlit as st

from reliable_core.ui.components import mount
from reliable_core.ui.progress import Progress


def download_button(label: str, file_name: str, content: Callable[[], bytes], progress: Progress, **look: Any) -> None:
    if st.button(label, f"download-{file_name}", **look):
        head = json.dumps({"name": file_name, "id": uuid4().hex})
        mount("save", "lab-save", f"{head}\n".encode() + progress.compute(content))
