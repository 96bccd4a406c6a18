"""A column of scores is read as any numbers are, except that `inf` is a score and that 22.6% is 0.226."""

import numpy as np
import pandas as pd

from reliable_core.tabular.reading.cells import infer_column_types, tidy_text
from reliable_core.tabular.text_columns import TEXT, contains, matches
from reliable_core.utils.errors import quote_value

LARGEST = float(np.finfo(float).max)  # it stands for an infinite score, so that a threshold can lie beyond it


def read_scores(texts: pd.DataFrame, name: str, separator: str, notes: list[str]) -> pd.Series:
    """Return this column of a file's cells as floats, with NaN for a gap."""
    cells = tidy_text(texts[name].astype(TEXT).fillna(""))
    infinite, percent = matches(cells, "(?i)[-+−]?(inf|infinity|∞)"), contains(cells, "%")
    plain = cells.mask(infinite, "").str.replace("%", "", regex=False).to_frame()
    scores = infer_column_types(plain, separator, notes, {name: True}, texts.drop(columns=name))[0][name].astype(float)
    if percent.any():
        notes.append(f"In {quote_value(name)}, a percentage was read as a fraction, so that 50% is 0.5.")
        scores[percent] = (scores[percent] / 100).round(15)
    return scores.mask(infinite, np.where(contains(cells, "^[-−]"), -LARGEST, LARGEST))
