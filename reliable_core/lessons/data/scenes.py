"""These scenes show a table's held-out rows, sorted into groups or spread over two columns."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from math import ceil, sqrt
from typing import NamedTuple

import numpy as np
import pandas as pd

from reliable_core.figures.descriptions.words import join_words
from reliable_core.figures.grids import true_runs
from reliable_core.figures.scene import Area, Axis, Cells, Label, Mark, Panel, Points, Scene
from reliable_core.tabular.models.fitting import ABSTAIN, LinearSandwich
from reliable_core.tabular.study.held_out import Outcome, Study, catches, mistakes
from reliable_core.tabular.study.regions import places, regions

MAX_DRAWN_ROWS = 400  # more would be a smear
_SAYS = {1: "says +", 0: "says −", ABSTAIN: "says ?"}


class Group(NamedTuple):
    """A group is a box of rows that get one answer. Pointing at the rule named in `light` lights the box up."""

    title: str
    rows: np.ndarray  # a mask
    answer: int
    light: str = ""


def shorten(text: str, width: int = 28) -> str:
    """Return the text, cut to this many characters with an ellipsis if it is longer."""
    return text if len(text) <= width else text[: width - 1] + "…"


def rule_light(number: int) -> str:
    """Return the name that links a rule in the list to its box in the picture."""
    return f"rule-{number}"


def answers_scene(study: Study, outcome: Outcome) -> Scene:
    """Return a scene with each held-out row under the first rule that catches it, or under the sandwich's answer."""
    if isinstance(outcome.model, LinearSandwich):
        groups = [Group(_SAYS[answer], outcome.answers == answer, answer) for answer in (1, ABSTAIN, 0)]
        return _grouped_scene(study, outcome, groups, "the sandwich's answer")
    groups = [
        Group(str(one.number), one.new_rows, int(one.certified), rule_light(one.number))
        for one in catches(study, outcome)
    ]
    rest = Group("no rule", study.meets.sum(axis=0) == 0, 0)
    return _grouped_scene(study, outcome, [*groups, rest], "the first rule that catches them")


def mistakes_scene(study: Study, outcome: Outcome) -> Scene:
    """Return a scene with the held-out rows sorted into right answers, the two kinds of mistake, and abstentions."""
    positive, answers = study.labelled.positive, outcome.answers
    unsure = [Group("?", answers == ABSTAIN, ABSTAIN)] if isinstance(outcome.model, LinearSandwich) else []
    groups = [
        Group("right", (answers == 1) & positive, 1),
        Group("false₊", (answers == 1) & ~positive, 1),
        *unsure,
        Group("false₋", (answers == 0) & positive, 0),
        Group("right", (answers == 0) & ~positive, 0),
    ]
    return _grouped_scene(study, outcome, groups, "how they were answered", min_width=4)


def regions_scene(study: Study, outcome: Outcome, x: str, y: str) -> Scene:
    """Return a scene with the held-out rows over the columns x and y, on the answers that nearby rows get."""
    found = regions(study, outcome, x, y)
    ones, unsure = found.ones, found.abstentions.to_numpy()
    hover = [
        [
            f"{shorten(x)} = {across}\n{shorten(y)} = {up}\nsays + for {share:.0%} of rows"
            for across, share in zip(value_texts(ones.columns), shares, strict=True)
        ]
        for up, shares in zip(value_texts(ones.index), ones.to_numpy(), strict=True)
    ]
    marks: list[Mark] = [Cells(ones.to_numpy() + unsure / 2, hover=hover, name="says − … says +", opacity=0.33)]
    if runs := [_box(start, row, stop, row + 1) for row, start, stop in true_runs(unsure > 0.5)]:
        marks.append(Area(runs, hatched=True, ink="muted", opacity=0.6, name="mostly says ?"))

    rows, frame = _rows_to_draw(study), study.labelled.features
    rng = np.random.default_rng(0)
    across, up = _places(frame[x].iloc[rows], ones.columns, rng), _places(frame[y].iloc[rows], ones.index, rng)
    seen = ~np.isnan(across + up)
    marks += _markers(study, outcome, rows[seen], across[seen], up[seen], 1.1)
    which = _describe_sample(int(seen.sum()), study)
    description = f"{which} held-out rows, over the answers that nearby rows get at each place."
    if not seen.all():
        description += " Those with a gap or a rare value here are not drawn."
    panel = Panel(marks, x=_axis(ones.columns), y=_axis(ones.index), describe=lambda _: _describe_regions(ones, x, y))
    return Scene([panel], description)


def _describe_regions(ones: pd.DataFrame, x: str, y: str) -> Iterator[str]:
    """Yield where the answer is mostly +, given the share of + answers at each place of the columns x and y."""
    yield f"A grid of {shorten(y)} against {shorten(x)}, shaded by the answers."
    across, mostly_plus = value_texts(ones.columns), (ones.to_numpy() > 0.5).tolist()
    for row, stretch in groupby(zip(mostly_plus, value_texts(ones.index), strict=True), key=lambda pair: pair[0]):
        runs = (
            list(run) for is_plus, run in groupby(zip(row, across, strict=True), key=lambda pair: pair[0]) if is_plus
        )
        where = join_words([_range_text([text for _, text in run], ones.columns) for run in runs])
        answer = f"mostly + where {shorten(x)} is {where}" if where else "nowhere mostly +"
        yield f"Where {shorten(y)} is {_range_text([text for _, text in stretch], ones.index)}, the answer is {answer}."


def _range_text(texts: Sequence[str], values: pd.Index) -> str:
    """Return some neighbouring values of a column: as a range if they are numbers, and otherwise one by one."""
    return f"from {texts[0]} to {texts[-1]}" if len(texts) > 1 and values.dtype.kind in "fi" else " or ".join(texts)


def _rows_to_draw(study: Study) -> np.ndarray:
    """Return the places of the held-out rows. Of too many it takes a random sample, as a file is often sorted."""
    rows = np.flatnonzero(study.held_out)
    return np.sort(np.random.default_rng(0).permutation(rows)[:MAX_DRAWN_ROWS])


def _describe_sample(count: int, study: Study) -> str:
    """Return the start of a caption that says how many of the held-out rows are drawn."""
    total = int(study.held_out.sum())
    return f"The {total:,}" if count == total else f"A sample of {count} of the {total:,}"


def _grouped_scene(study: Study, outcome: Outcome, groups: Sequence[Group], by: str, min_width: int = 1) -> Scene:
    """Return a scene with a box for each group, side by side. `by` ends the caption, after "sorted by"."""
    drawn, positive = _rows_to_draw(study), study.labelled.positive
    height = max(round(sqrt(len(drawn) / 3)), 3)
    marks: list[Mark] = []
    spots, left, sentences = [], 0.0, ["The held-out rows, sorted into boxes."]
    for group in groups:
        rows = drawn[group.rows[drawn]]
        rows = rows[np.argsort(~positive[rows], kind="stable")]
        width = max(ceil(len(rows) / height), min_width)
        box = [_box(left, 0, left + width, height)]
        title = Label(left + width / 2, height + 0.55, group.title, size=0.95 if len(groups) < 12 else 0.75)
        marks += [answer_area(box, group.answer), title]
        if group.light:
            marks.append(Area(box, ink="accent", opacity=0.35, light=group.light))
        plus = int(positive[rows].sum())
        holds = f"{plus} positive and {len(rows) - plus} negative rows"
        sentences.append(f"The box “{group.title}”, where the model {_SAYS[group.answer]}, holds {holds}.")
        column, level = np.divmod(np.arange(len(rows)), height)
        spots.append((rows, left + column + 0.5, height - level - 0.5))
        left += width + 0.4
    rows, x, y = map(np.concatenate, zip(*spots, strict=True))
    marks += _markers(study, outcome, rows, x, y, 1.25 if left < 45 else 1.0)
    axes = Axis(limits=(-0.3, left), visible=False), Axis(limits=(0, height + 1.1), visible=False)
    return Scene(
        [Panel(marks, "", *axes, describe=lambda _: sentences)],
        f"{_describe_sample(len(drawn), study)} held-out rows, which shaped nothing, sorted by {by}.",
    )


def answer_area(rings: list[np.ndarray], answer: int) -> Area:
    """Return the background of the places that get this answer."""
    if answer == ABSTAIN:
        return Area(rings, hatched=True, ink="muted", opacity=0.5, name=_SAYS[answer], layer="learned")
    return Area(rings, ink="positive" if answer else "negative", opacity=0.15, name=_SAYS[answer], layer="learned")


def _markers(study: Study, outcome: Outcome, rows: np.ndarray, x: np.ndarray, y: np.ndarray, size: float) -> list[Mark]:
    """Return a plus or a minus for each row, and a ring round each mistake that the certificate bounds."""
    labelled = study.labelled
    positive, value = labelled.positive[rows], shorten(labelled.value)
    names = {True: f"{shorten(labelled.label)} = {value}", False: f"{shorten(labelled.label)} ≠ {value}"}
    hover = np.array(
        [
            f"line {line}\n{names[bool(label)]}\n{_SAYS[answer]}"
            for line, label, answer in zip(labelled.features.index[rows], positive, outcome.answers[rows], strict=True)
        ],
        dtype=object,
    )
    false_positive, false_negative = mistakes(study, outcome)
    both = isinstance(outcome.model, LinearSandwich)
    wrong = (false_positive | false_negative & both)[rows]
    marks: list[Mark] = [
        Points(
            x[these],
            y[these],
            symbol="plus" if label else "minus",
            ink="positive" if label else "negative",
            size=size,
            hover=hover[these].tolist(),
            name=names[label],
            layer="points",
        )
        for label, these in ((True, positive), (False, ~positive))
    ]
    name = "mistake" if both else "false positive"
    return [*marks, Points(x[wrong], y[wrong], symbol="ring", size=2 * size, name=name, layer="points")]


def _box(left: float, bottom: float, right: float, top: float) -> np.ndarray:
    return np.array([[left, bottom], [right, bottom], [right, top], [left, top], [left, bottom]], dtype=float)


def _places(cells: pd.Series, values: pd.Index, rng: np.random.Generator) -> np.ndarray:
    """Return where rows lie along an axis of cells. Rows that share a cell's one value are spread over the cell."""
    jitter = rng.uniform(-0.4, 0.4, len(cells)) * cells.isin(values).to_numpy()
    return 0.5 + places(cells, values, rng) + jitter


def value_texts(values: Iterable[object]) -> list[str]:
    """Return short texts, in which numbers have four figures, or as many more as it takes to tell them apart."""
    values = list(values)
    for figures in range(4, 18):
        texts = [
            f"{float(f'{one:.{figures}g}'):,.{max(figures, 9)}g}" if isinstance(one, float) else shorten(str(one), 16)
            for one in values
        ]
        if len(set(texts)) == len(set(values)):
            break
    return texts


def _axis(values: pd.Index) -> Axis:
    numeric = values.dtype.kind == "f"
    every = ceil(len(values) / 8) if numeric else 1
    ticks = {place + 0.5: text for place, text in enumerate(value_texts(values)) if place % every == 0}
    title = shorten(str(values.name), 50)
    return Axis(f"{title} (spaced by rank)" if every > 1 else title, (0, len(values)), ticks=ticks)
