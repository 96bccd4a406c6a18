"""This scene shows one column of a table beside the label."""

import numpy as np
import pandas as pd

from reliable_core.figures.scene import Axis, Bars, Panel, Scene
from reliable_core.lessons.data.scenes import shorten, value_texts
from reliable_core.tabular.study.labelling import LabelledTable
from reliable_core.tabular.text_columns import commonest_first
from reliable_core.utils.wording import format_count

_MAX_BARS = 8


def column_scene(labelled: LabelledTable, name: str) -> Scene:
    """Return a bar chart of the column's values, with each bar divided into positive and negative rows."""
    cells = labelled.table.frame.loc[labelled.features.index, name]
    places, ticks = (
        _range_bars(cells) if cells.dtype.kind == "f" and cells.nunique() > _MAX_BARS else _value_bars(cells)
    )
    if cells.isna().any():
        places, ticks = np.where(cells.isna(), len(ticks), places), [*ticks, "(gap)"]
    ones, zeros = (np.bincount(places[rows], minlength=len(ticks)) for rows in (labelled.positive, ~labelled.positive))
    at, label = np.arange(len(ticks)), shorten(labelled.label)
    marks = [
        Bars(at, ones, ink="positive", name=f"{label} = {shorten(labelled.value)}"),
        Bars(at, zeros, ones, hatched=True, ink="negative", name=f"{label} = {shorten(labelled.otherwise)}"),
    ]
    across = Axis(shorten(name), (-0.6, len(ticks) - 0.4), ticks=dict(enumerate(ticks)))
    return Scene(
        [Panel(marks, x=across, y=Axis("rows"))],
        f"{shorten(name)} has {format_count(cells.nunique(), 'value')} "
        f"and {format_count(int(cells.isna().sum()), 'gap')}.",
    )


def _range_bars(cells: pd.Series) -> tuple[np.ndarray, list[str]]:
    """Return each cell's bar and the bars' names, for ranges that hold about equally many rows."""
    tops = np.unique(np.quantile(cells.dropna(), np.arange(1, _MAX_BARS + 1) / _MAX_BARS, method="higher"))
    return np.searchsorted(tops, cells), [f"≤ {top}" for top in value_texts(tops)]


def _value_bars(cells: pd.Series) -> tuple[np.ndarray, list[str]]:
    """Return each cell's bar and the bars' names, for the commonest values and one bar for all the others."""
    values = commonest_first(cells)[:_MAX_BARS].sort_values()
    places = values.get_indexer(pd.Index(cells))
    ticks = value_texts(values) if cells.dtype.kind == "f" else [shorten(value, 10) for value in values]
    return np.where(places < 0, len(ticks), places), [*ticks, "(others)"] if cells.nunique() > _MAX_BARS else ticks
