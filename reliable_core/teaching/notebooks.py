"""Makes the labs' starter notebooks from their texts in assets/labs. docs/labs.md describes the format."""

import json
import re
from collections.abc import Iterator
from typing import Any

from reliable_core.exercises.labs import LABS
from reliable_core.utils.archives import Files
from reliable_core.utils.locations import asset_text
from reliable_core.utils.wheel import wheel_name

_FENCE = re.compile(r"^```(\w+) ?(\w*)\n(.*?)^```\n", re.MULTILINE | re.DOTALL)
# What nbgrader needs to know about a cell, by the word after the fence's language.
_ROLES: dict[str, dict[str, Any]] = {
    "solution": {"solution": True, "grade": False, "locked": False},
    "test": {"solution": False, "grade": True, "locked": True, "points": 1},
    "answer": {"solution": True, "grade": True, "locked": False, "points": 1},
}
_METADATA = {
    "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
    "language_info": {"name": "python"},
}


def starter_notebooks() -> Files:
    """Return each lab's notebook, by its file's name."""
    setup = asset_text("labs/setup.md").replace("{wheel}", wheel_name())
    return {lab.file_name: _notebook(asset_text(f"labs/{lab.name}.md").replace("{setup}\n", setup)) for lab in LABS}


def _notebook(text: str) -> bytes:
    cells = [_cell(number, *part) for number, part in enumerate(_parts(text), 1) if part[2].strip()]
    notebook = {"cells": cells, "metadata": _METADATA, "nbformat": 4, "nbformat_minor": 5}
    return f"{json.dumps(notebook, indent=1, ensure_ascii=False)}\n".encode()


def _parts(text: str) -> Iterator[tuple[str, str, str]]:
    """Yield the language, the role and the source of each cell. A fence is a cell, and a heading starts one."""
    pieces = _FENCE.split(text)
    for start in range(0, len(pieces), 4):
        prose, *fence = pieces[start : start + 4]
        yield from (("markdown", "", section) for section in re.split(r"^(?=## )", prose, flags=re.MULTILINE))
        if fence:
            yield fence[0], fence[1], fence[2]


def _cell(number: int, language: str, role: str, source: str) -> dict[str, Any]:
    name = f"{role or 'cell'}-{number}"
    metadata = {"nbgrader": {"grade_id": name, "schema_version": 3, "task": False, **_ROLES[role]}} if role else {}
    cell = {"cell_type": "markdown", "id": name, "metadata": metadata, "source": source.strip().splitlines(True)}
    return {**cell, "cell_type": "code", "execution_count": None, "outputs": []} if language == "python" else cell
