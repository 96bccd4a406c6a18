"""Figure 2 as a listing with its current line lit, and the buttons that step or play through it."""

from itertools import product

import streamlit as st

from reliable_core.figures.cube import light_of, terms_of, words_of
from reliable_core.figures.lessons.rules import LINES
from reliable_core.learners.disjunction import Round
from reliable_core.scenario import Scenario
from reliable_core.ui.components import mount
from reliable_core.ui.lesson import Lesson
from reliable_core.ui.lessons.rule_list import in_words

_CODE = {
    "estimate": "p̂ := the share of S, where H = 0",
    "relabel": "if p̂ ≥ ε/2: f″ := (½ + ε′/4)·f on S, {off} off it",
    "pick": "&emsp;h := the black box’s best term for f″",
    "join": "H := H ∨ h",
}


def player(page: Lesson, number: int, rounds: int) -> None:
    """Back, Play and Step. They move `line`, and `round` with it."""
    if page.hidden("round"):
        return
    moments = list(product(range(1, rounds + 1), LINES))

    def moved() -> None:
        number, line = moments[st.session_state["player"]["move"]["to"] % len(moments)]
        page.settings.change(round=number, line=line)

    data = {"at": moments.index((number, page["line"])), "last": len(moments) - 1}
    mount("player", "player", data | {"disabled": page.locked("round") or page.locked("line")}, on_move_change=moved)


def listing(scenario: Scenario, this: Round, line: str) -> None:
    off = "about ¼" if scenario.as_printed and this.limit > 1 else "½"
    lines = "".join(
        f"<li{' aria-current=step' * (name == line)}>{code.format(off=off)}</li>" for name, code in _CODE.items()
    )
    light = "".join(map(light_of, terms_of(this.concept)[:1])) if line in LINES[2:] else ""
    st.html(
        f'<div class="lab-listing"><div>H := 0. For i = 1 to M = {this.limit}:</div><ol>{lines}</ol>'
        f'<div>Output H.</div></div><p class="lab-now" tabindex="0" data-light="{light}" aria-live="polite">'
        f"{_commentary(scenario, this, line)}</p>"
    )


def _commentary(s: Scenario, this: Round, line: str) -> str:
    if line == "estimate":
        return f"H is the rules so far. They leave a set S uncovered: p̂ = <b>{this.uncovered:.0%}</b> of the cube."
    if this.uncovered < s.epsilon / 2:
        return "Less than ε/2 is left uncovered, so the black box is not called, and the loop ends."
    if line == "relabel":
        return (
            f"With this round’s slack ε′ = {this.epsilon:.2g}, only nearly pure points stay above ½."
            + (" The search by queries gets the same effect from weights." if s.by_queries else "")
            + (" Covered points now count against a term." if s.as_printed else " Covered points are coin tosses.")
        )
    if not this.kept:
        if line == "pick":
            return "No term gains anything on f″, so the black box has nothing to add."
        return f"Nothing was added, so we stop at round {this.number} of {this.limit} and output H."
    term = in_words(this.concept, words_of(s))
    if line == "pick":
        return f"The black box, an ordinary agnostic learner, picks {term}."
    return f"{term} joins the rules, and covers {this.gain:.1%} more of the cube."
