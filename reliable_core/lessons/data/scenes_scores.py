"""This scene shows a column of scores beside the label, with its certified thresholds."""

import numpy as np

from reliable_core.figures.scene import Axis, Bars, Guide, Mark, Panel, Scene, band
from reliable_core.lessons.data.scenes import answer_area, shorten, value_texts
from reliable_core.tabular.study.scored import ScoredTable

_BARS, _TICKS = 24, 5


def scores_scene(scored: ScoredTable) -> Scene:
    """Return a bar for each range of scores. The ranges hold about equally many rows, and end at the thresholds."""
    labelled, scores, cut = scored.labelled, scored.scores, scored.cut
    quantiles = np.quantile(scores, np.arange(1, _BARS + 1) / _BARS, method="higher")
    last_below = [scores[scores <= one].max() for one in (cut.lower, cut.upper) if (scores <= one).any()]
    tops = np.unique([*quantiles, *last_below])
    places, answers, texts = np.searchsorted(tops, scores), cut.answers(tops), value_texts(tops)
    sizes, ones = np.bincount(places), np.bincount(places, labelled.positive)
    at, shares, label = np.arange(len(tops)), 100 * ones / sizes, shorten(labelled.label)
    hover = [
        f"up to {top}\n{one:,.0f} of {size:,} are positive" for top, one, size in zip(texts, ones, sizes, strict=True)
    ]
    marks: list[Mark] = [
        answer_area(band([at[answers == answer][0] - 0.5, at[answers == answer][-1] + 0.5], -5, 110), answer)
        for answer in np.unique(answers).tolist()
    ]
    marks.append(Bars(at, shares, ink="positive", hover=hover, name=f"{label} = {shorten(labelled.value)}"))
    marks += [
        Guide(x=edge + 0.5, dash="solid", width=1, name="certified threshold", layer="learned")
        for edge in np.flatnonzero(np.diff(answers)).tolist()
    ]
    said = [
        f" It says {'−+'[answer]} where {where}."
        for answer, where in cut.conditions(shorten(scored.score))
        if answer >= 0
    ]
    every = -(-len(tops) // _TICKS)
    ticks = {place + 0.5: texts[place] for place in range(every // 2, len(tops) - 1, every)}
    across = Axis(f"{shorten(scored.score)} (spaced by rank)", (-0.5, len(tops) - 0.5), ticks=ticks)
    return Scene(
        [Panel(marks, x=across, y=Axis("% that are positive", (0, 105)))],
        f"The {len(scores):,} rows in the order of their scores. Each bar is one range of scores, and its background "
        f"is the answer there.{''.join(said)}",
    )
