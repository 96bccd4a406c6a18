"""Scenario files: JSON, as programs write it and as editors save it."""

import json
from pathlib import Path
from typing import Any

from reliable_core.errors import ScenarioError, quoted
from reliable_core.scenario.keys import as_text
from reliable_core.scenario.record import Scenario

MAX_BYTES = 20 * 2**20


def to_json(scenario: Scenario) -> str:
    """Every key, resolved, so that a later change of defaults cannot change the result."""
    return json.dumps(scenario.resolved().to_dict(), indent=2, ensure_ascii=False) + "\n"


def read_file(path: Path) -> dict[str, Any]:
    """The settings in a file, for `Scenario.from_dict`."""
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise ScenarioError(f"There is no such file as {str(path)!r}. Check its name and folder.") from None
    except OSError as error:
        raise ScenarioError(f"Cannot read {str(path)!r}: {error.strerror}. Name a scenario file.") from None
    return read_bytes(content, path.name)


def read_bytes(content: bytes, name: str) -> dict[str, Any]:
    """The settings in a scenario file, or in a report that was saved with --json."""
    if len(content) > MAX_BYTES:
        raise ScenarioError(f"{name!r} is over {MAX_BYTES // 2**20} MB, which no scenario is. Choose another file.")
    example = 'A scenario file looks like {"task": "full", "epsilon": 0.02}.'
    try:
        text = content.decode(json.detect_encoding(content))
    except UnicodeDecodeError:
        text = content.decode("cp1252", errors="replace")
    if not text.strip():
        raise ScenarioError(f"{name!r} is empty. {example}")
    try:
        settings = json.loads(text, object_pairs_hook=_without_clashes, parse_int=_integer, strict=False)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise ScenarioError(f"{name!r} is not valid JSON at {place}: {error.msg}. {example}") from None
    except RecursionError:
        raise ScenarioError(f"{name!r} is nested too deeply. {example}") from None
    if not isinstance(settings, dict):
        raise ScenarioError(f"{name!r} holds {quoted(settings)}, not a JSON object. {example}")
    return settings["scenario"] if isinstance(settings.get("scenario"), dict) else settings


def _integer(digits: str) -> int | str:
    return int(digits) if len(digits) < 30 else digits  # `int` refuses very long ones, and the key says why better


def _without_clashes(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    seen: dict[str, Any] = {}
    for name, value in pairs:
        earlier = seen.setdefault(name.strip().lower().replace("-", "_"), value)
        if as_text(earlier) != as_text(value):
            raise ScenarioError(f"The key {quoted(name)} is both {quoted(earlier)} and {quoted(value)}. Keep one.")
    return seen
