"""What a visitor's browser keeps for them by name, such as their own lecture, or a homework's answer."""

from typing import Any
from uuid import uuid4

FORMAT = 1


class Kept:
    def __init__(self) -> None:
        self.awaited = False  # the browser has yet to say what it holds
        self._values: dict[str, Any] = {}
        self._writes: dict[str, str] = {}  # for each name, an id that tells the browser one write from the last

    def read(self, name: str) -> Any:
        return self._values.get(name)

    def write(self, name: str, value: Any) -> None:
        self._values[name], self._writes[name] = value, uuid4().hex

    def to_data(self) -> dict[str, Any]:
        """Only what this visit wrote, so that it does not undo the work of another tab."""
        writes = {name: {"id": write, "value": self._values.get(name)} for name, write in self._writes.items()}
        return {"format": FORMAT, "writes": writes}

    def restore(self, stored: Any) -> None:
        """Take in the browser's copy: on arrival, and whenever another tab has changed it."""
        self.awaited = False
        if isinstance(stored, dict) and stored.get("format") == FORMAT and isinstance(stored.get("values"), dict):
            self._values |= stored["values"]


def kept_in(private: dict[str, Any]) -> Kept:
    """That of the visit which has these private settings."""
    return private.setdefault("kept", Kept())
