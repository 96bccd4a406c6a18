"""A table of the visitor's own: readable rules or a sandwich, with a certificate."""

from dataclasses import replace

import streamlit as st

from reliable_core.figures.lessons.table import FIT_OPTIONS, TABLE
from reliable_core.figures.table_rates import bounded, splits_scene, trade_off_scene
from reliable_core.figures.tables import answers_scene, mistakes_scene, regions_scene
from reliable_core.scenario import Scenario
from reliable_core.tabular import study
from reliable_core.tabular.examples import EXAMPLES
from reliable_core.tabular.regions import telling_columns
from reliable_core.tabular.splits import fresh_splits
from reliable_core.ui import readouts
from reliable_core.ui.lesson import Lesson, lesson
from reliable_core.ui.lessons import data_parts as parts
from reliable_core.ui.lessons.data_desk import OWN
from reliable_core.ui.lessons.data_parts import Fit, with_fit
from reliable_core.ui.readouts import Number
from reliable_core.ui.settings import Frame, Settings

UNUSED = {name: value for name, value in Scenario().resolved().to_dict().items() if name != "seed"}


def answers(page: Lesson, fit: Fit) -> None:
    picture, side = page.columns()
    with side:
        parts.tolerance_controls(page, fit)
    with picture:
        parts.show(page, fit, answers_scene(fit.study, fit.outcome), height=225)
    if page.presenting:
        return
    with picture:
        parts.model_list(fit)
    with side:
        parts.headline(fit)
        parts.certificate_card(fit)
        st.markdown(
            "Two linear scores, **p** and **q**, answer where both are sure. Elsewhere the sandwich says “?”."
            if fit.sandwich
            else "Half the rows teach the rules, a quarter certify them, and a quarter are **held out** to test. "
            "The tolerance only decides where the list is cut."
        )
        parts.download_buttons(fit)
    if fit.sandwich or not fit.study.rule_list.rules:
        return
    if (fold := st.expander("The rows that a rule catches", key="data-caught", on_change="rerun")).open:
        with fold:
            catches = {f"{catch.number}. {catch.text}": catch for catch in study.catches(fit.study, fit.outcome)}
            rows = catches[fit.desk.pick(page, "rule", "Rule", list(catches))].rows & fit.study.held_out
            positive = fit.study.labelled.positive
            parts.row_list(fit, {"wrongly": rows & ~positive, "rightly": rows & positive})


def regions(page: Lesson, fit: Fit) -> None:
    names = telling_columns(fit.study)
    if len(names) < 2:
        readouts.message("Regions take two columns besides the label, and this table has one.", "note")
        return
    picture, side = page.columns()
    with side:
        parts.tolerance_controls(page, fit)
        with st.container(horizontal=True):
            x = fit.desk.pick(page, "x", "Across", names)
            y = fit.desk.pick(page, "y", "Up", [name for name in names if name != x])
    with picture:
        parts.show(page, fit, page.compute(regions_scene, fit.study, fit.outcome, x, y), height=470, x=x, y=y)
    if not page.presenting:
        with side:
            parts.headline(fit)
            st.markdown(
                "The colour at each place shows the answers for the rows nearest to it, when they are moved there. "
                "Where it is faint, other columns decide."
            )


def mistakes(page: Lesson, fit: Fit) -> None:
    picture, side = page.columns()
    with side:
        parts.tolerance_controls(page, fit)
    with picture:
        parts.show(page, fit, mistakes_scene(fit.study, fit.outcome), height=225)
    if page.presenting:
        return
    false_positive, false_negative = study.mistakes(fit.study, fit.outcome)
    with picture:
        if (false_positive | false_negative).any():
            parts.row_list(fit, {"false positive": false_positive, "false negative": false_negative})
        else:
            readouts.message("No held-out row is answered wrongly. Move the tolerance, or try another table.", "holds")
    with side:
        parts.headline(fit)
        st.markdown(
            "A **false positive** (false₊) is a negative row that is called +, and a **false negative** (false₋) the "
            "reverse. Each rate is a share of all rows, as in the paper, and not of one class."
        )
        parts.download_buttons(fit)


def trade_off(page: Lesson, fit: Fit) -> None:
    picture, side = page.columns()
    with side:
        parts.tolerance_controls(page, fit)
    curve = study.sandwich_trade_off if fit.sandwich else study.trade_off
    with picture:
        parts.show(
            page,
            fit,
            trade_off_scene(page.compute(fit.desk.keep, curve, fit.study, page["confidence"]), fit.outcome),
            440,
        )
    if page.presenting:
        return
    name, rate, cost = ("sandwich", "abstain", "says ?") if fit.sandwich else ("rules", "false_negative", "misses")
    ours, theirs = (getattr(rates, rate) for rates in (fit.outcome.rates, fit.outcome.baseline_rates))
    with side:
        note = f"{'abstentions' if fit.sandwich else 'false negatives'}, held out"
        readouts.numbers(Number(name, f"{ours:.1%}", note), Number("logistic regression", f"{theirs:.1%}", note))
        if ours == theirs:
            readouts.message("The two are level here.", "note")
        elif ours < theirs:
            readouts.message(f"Ours wins here: it {cost} less often.", "holds")
        else:
            readouts.message(f"Logistic regression wins here: it {cost} less often.", "note")
        st.markdown(
            "More tolerance buys more answers. **Logistic regression** is the usual first choice, and its thresholds "
            "are certified in the same way as ours. A gap of a few rows may be luck."
        )


def splits(page: Lesson, fit: Fit) -> None:
    certificate = fit.outcome.certificate
    picture, side = page.columns()
    with side:
        parts.tolerance_controls(page, fit)
        if not page.presenting:
            page.choice("trials", {count: str(count) for count in (5, 10, 20, 50)})
    found = page.compute(fresh_splits, fit.study, fit.outcome, page["seed"], page["trials"], fit.desk.keep)
    with picture:
        parts.show(page, fit, splits_scene(found, certificate), height=440)
    if page.presenting:
        return
    with side:
        over, clearly = (sum(split.exceeds(bounded(certificate), sure) for split in found) for sure in (False, True))
        readouts.numbers(
            Number("certified", f"{sum(split.certified for split in found)} of {len(found)}"),
            Number("over the tolerance", str(over)),
            Number("clearly over", str(clearly), "whole interval"),
        )
        st.markdown(
            "The certificate bounds the **true** rate, which no table shows. A held-out rate only estimates it, and "
            "may pass the tolerance by luck. All splits share one table, so they are not independent, and they cannot "
            "show that future rows will be like these."
        )


def pinned(settings: Settings) -> dict[str, float | None]:
    """A copied link leaves out the keys that mean nothing here, and spells out an example's tolerance."""
    usual = EXAMPLES[settings["table"]].false_positive if settings["table"] in EXAMPLES else None
    return dict.fromkeys(UNUSED) | {name: settings[name] or usual for name in ("false_positive", "false_negative")}


lesson(
    Frame(
        "data",
        fixed=UNUSED,
        options=(replace(TABLE, words=(*TABLE.words, OWN)), *FIT_OPTIONS),
        amend_link=pinned,
        reads=("seed",),
    ),
    {
        "answers": ("Answers", with_fit(answers)),
        "regions": ("Regions", with_fit(regions)),
        "mistakes": ("Mistakes", with_fit(mistakes)),
        "trade-off": ("Trade-off", with_fit(trade_off)),
        "splits": ("Fresh splits", with_fit(splits)),
    },
    noise=False,
)
