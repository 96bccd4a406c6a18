"""What the steps of the table's page share: the fit, its controls, its lists and its theorem."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from html import escape
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from reliable_core.course.certificate import certificate_conditions
from reliable_core.course.theorems import Theorem
from reliable_core.figures.catalogue import Picture
from reliable_core.figures.lessons.table import FIT_OPTIONS, TABLE
from reliable_core.figures.scene import Scene
from reliable_core.figures.table_rates import percent
from reliable_core.figures.tables import rule_light, short
from reliable_core.tabular import downloads
from reliable_core.tabular.encoding import number_text
from reliable_core.tabular.examples import EXAMPLES
from reliable_core.tabular.models import Sandwich
from reliable_core.tabular.regions import telling_columns
from reliable_core.tabular.study import Outcome, Study, least_tolerance, rules_at, sandwich_at, study
from reliable_core.ui import readouts
from reliable_core.ui.controls import logarithmic
from reliable_core.ui.lesson import Lesson, Step
from reliable_core.ui.lessons.data_desk import Desk, choose_table
from reliable_core.ui.readouts import Number
from reliable_core.ui.study import theorem

TOLERANCES = logarithmic(0.001, 0.25)
LISTED_ROWS, LISTED_COLUMNS = 50, 12


@dataclass(frozen=True)
class Fit:
    desk: Desk
    study: Study
    outcome: Outcome

    @property
    def sandwich(self) -> bool:
        return isinstance(self.outcome.model, Sandwich)


def with_fit(body: Callable[[Lesson, Fit], None]) -> Step:
    """A step that is given the chosen table, learnt and certified."""

    def step(page: Lesson) -> None:
        if (chosen := choose_table(page)) is None:
            readouts.message("A link never holds a table. Upload or paste yours in the sidebar.", "note")
            return
        desk, labelled = chosen
        studied = page.compute(desk.keep, study, labelled, page["seed"])
        usual = _usual_tolerance(page, studied)
        plus, minus = page["false_positive"] or usual, page["false_negative"] or usual
        if page["method"] == "sandwich":
            outcome = page.compute(desk.keep, sandwich_at, studied, plus, minus, page["confidence"])
        else:
            outcome = rules_at(studied, plus, page["confidence"])
        fit = Fit(desk, studied, outcome)
        body(page, fit)
        if not page.presenting:
            with st.container():
                if notes := (*studied.parts.notes, *outcome.notes):
                    readouts.message(" ".join(notes), "note")
            _theorem_fold(fit)

    return step


def _usual_tolerance(page: Lesson, studied: Study) -> float:
    """It depends on the number of rows alone: one chosen from the mistakes would void the certificate."""
    if page["table"] in EXAMPLES:
        return EXAMPLES[page["table"]].false_positive
    roomy = 2 * least_tolerance(studied)
    return next((rate for rate in (0.01, 0.02, 0.03, 0.05, 0.1) if rate >= roomy), TOLERANCES[-1])


def tolerance_controls(page: Lesson, fit: Fit) -> None:
    certificate = fit.outcome.certificate
    if not page.presenting:
        page.choice("method", {"rules": "Rules", "sandwich": "Sandwich"}, label_visibility="collapsed", width="stretch")
    page.slider("false_positive", TOLERANCES, show=percent, value=certificate.false_positive)
    if fit.sandwich:
        page.slider("false_negative", TOLERANCES, show=percent, value=certificate.false_negative)


def headline(fit: Fit) -> None:
    rates, count = fit.outcome.rates, len(fit.study.rule_list.rules)
    readouts.numbers(
        Number("false positives", f"{rates.false_positive:.1%}", "of held-out rows"),
        Number("false negatives", f"{rates.false_negative:.1%}", "of held-out rows"),
        Number("says ?", f"{rates.abstain:.1%}", "of held-out rows")
        if fit.sandwich
        else Number("rules certified", str(fit.outcome.certified_rules), f"of {count} learned"),
    )


def certificate_card(fit: Fit) -> None:
    certificate = fit.outcome.certificate
    verdict, title = ("holds", "Certified") if certificate.certified else ("undecided", "Not certified")
    readouts.card(verdict, title, str(certificate))


def download_buttons(fit: Fit) -> None:
    studied, outcome, model = fit.study, fit.outcome, fit.outcome.model
    tables: dict[str, Callable[[], pd.DataFrame]] = {
        "weights" if fit.sandwich else "rules": lambda: (
            downloads.weights_table(model) if isinstance(model, Sandwich) else downloads.rules_table(studied, outcome)
        ),
        "predictions": lambda: downloads.predictions_table(studied, outcome),
    }
    with st.container(horizontal=True, gap="xsmall"):
        for name, table in tables.items():

            def content(table: Callable[[], pd.DataFrame] = table) -> bytes:
                return downloads.to_csv(table())

            st.download_button(f"Download {name}", content, f"{name}.csv", "text/csv", on_click="ignore")


def model_list(fit: Fit) -> None:
    """The rules with what they catch, or a sandwich's heaviest weights."""
    labelled, model = fit.study.labelled, fit.outcome.model
    if isinstance(model, Sandwich):
        weights = downloads.weights_table(model).head(len(model.scores.features)).head(LISTED_ROWS)
        rows = [[name, *(f"{w:+.3f}".replace("-", "−") for w in (p, q))] for name, p, q, *_ in weights.to_numpy()]
        _scrolling(["Heaviest features", "weight in p", "weight in q"], rows)
        return
    items = []
    for number, rule in enumerate(model.rules, 1):
        caught, unused = fit.study.held_out & (fit.study.first_rule == number - 1), number > fit.outcome.certified_rules
        words = " and ".join(f"<b>{escape(str(condition))}</b>" for condition in rule.conditions)
        counts = (
            f"adds {caught.sum():,}, {(caught & ~labelled.positive).sum():,} wrongly" + "<br>not certified" * unused
        )
        items.append(
            f'<li tabindex="0" data-light="{rule_light(number)}"{" class=lab-to-come" * unused}>'
            f"<i>{number}</i><span>{words}</span><small>{counts}</small></li>"
        )
    heading = escape(f"Say {short(labelled.label)} = {short(labelled.value)} if any of these holds:")
    st.html(
        f'<div class="lab-rules lab-rules-positive lab-table-rules"><span>{heading}</span>'
        f"<ol>{''.join(items) or '<li>No rule was found.</li>'}</ol></div>"
    )


def row_list(fit: Fit, groups: dict[str, np.ndarray]) -> None:
    """Some rows of each mask, as they stand in the file, with the most telling columns first."""
    labelled = fit.study.labelled
    names = [labelled.label, *telling_columns(fit.study)[:LISTED_COLUMNS]]
    rows = [
        [str(line), kind, *map(_cell, cells)]
        for kind, mask in groups.items()
        for line, *cells in labelled.table.frame.loc[labelled.features.index[mask][:LISTED_ROWS], names].itertuples()
    ]
    if rows:
        _scrolling(["line", "", *map(short, names)], rows)
    total = sum(int(mask.sum()) for mask in groups.values())
    if len(rows) < total or len(names) <= labelled.features.shape[1]:
        readouts.text(f"{len(rows):,} of {total:,} rows. The predictions hold every row and column.", small=True)


def _cell(cell: Any) -> str:
    return "" if pd.isna(cell) else number_text(cell) if isinstance(cell, float) else short(cell, 60)


def _scrolling(header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    with st.container(key="lab-table-rows"):
        readouts.table(header, rows)


def show(page: Lesson, fit: Fit, scene: Scene, height: int, **columns: str) -> None:
    """An example, asked its usual question, is a picture of the catalogue, so its exports can be made again."""
    example, picks, source = EXAMPLES.get(page["table"]), fit.desk.picks, None
    if example and (picks["label"], picks["positive"]) == (example.label, example.positive):
        options = {option.name: page[option.name] for option in (TABLE, *FIT_OPTIONS)}
        source = Picture.of("table", page.scenario, {"view": page["step"], **options, **columns})
    page.scene(scene, height, source)


def _theorem_fold(fit: Fit) -> None:
    fold = st.expander("The theorem, and whether its conditions hold here", key="theorems", on_change="rerun")
    if fold.open:
        with fold:
            conditions = certificate_conditions(fit.study, fit.outcome)
            theorem(Theorem("The certificate", lambda *_: conditions), conditions)
            st.caption(
                "Two conditions only you can check. New rows must be drawn independently, and like these. And the "
                "tolerance and the seed must be chosen beforehand: keeping the best of many tries weakens the promise."
            )
