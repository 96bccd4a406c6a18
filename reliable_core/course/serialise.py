"""A description as JSON, for a renderer that is not written in Python."""

import json
from collections.abc import Collection, Mapping
from dataclasses import fields, is_dataclass, replace
from typing import Any

from reliable_core.course.blocks import Figure
from reliable_core.course.view import Fold, View
from reliable_core.figures.picture import Picture
from reliable_core.figures.scene import Scene
from reliable_core.scenario import Scenario


def to_data(part: Any, opened: Collection[str] = ()) -> Any:
    """A page, a filled view or a block, as what `json.dumps` takes. This computes a view's results.

    Each record gains its `kind`, and loses its functions. A fold holds its view only if its name is in `opened`.
    """
    match part:
        case View():
            return _record(part, opened) | {"results": to_data(list(part.results()), opened)}
        case Fold() if part.name in opened:
            return _record(part, opened) | {"view": to_data(part.view(), opened)}
        case Figure():
            return _record(replace(part, plot=""), opened) | {"plot": json.loads(part.plot)}
        case Picture():
            return {"name": part.name, "options": dict(part.options), "scenario": part.scenario.to_dict()}
        case Scene():  # its plot is all that there is of it
            return None
        case Scenario():
            return part.resolved().to_dict()
        case _ if is_dataclass(part):
            return _record(part, opened)
        case tuple() if hasattr(part, "_asdict"):
            return to_data(part._asdict(), opened)
        case Mapping():
            return {name: to_data(value, opened) for name, value in part.items()}
        case list() | tuple():
            return [to_data(value, opened) for value in part]
    return part


def _record(part: Any, opened: Collection[str]) -> dict[str, Any]:
    values = {one.name: getattr(part, one.name) for one in fields(part)}
    data = {name: to_data(value, opened) for name, value in values.items() if not callable(value)}
    return {"kind": type(part).__name__} | data
