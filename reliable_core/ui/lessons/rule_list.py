"""Rules in words. Pointing at one, or focusing it, lights its cells on the map."""

from collections.abc import Collection, Sequence
from html import escape

import streamlit as st

from reliable_core.figures.cube import light_of, terms_of
from reliable_core.learners.hypotheses import AllOf, AnyOf, Clause, Concept, Constant, Monomial


def parts_of(concept: Concept) -> tuple[Concept, ...]:
    """The terms of a DNF, or the clauses of a CNF."""
    if isinstance(concept, AnyOf | AllOf):
        return concept.parts
    return () if isinstance(concept, Constant) else (concept,)


def in_words(rule: Concept, words: Sequence[str] = ()) -> str:
    """One rule as HTML."""
    if not isinstance(rule, Monomial | Clause):
        return escape(str(rule))
    chips = [
        f"<b>{'' if literal > 0 else 'no ' if abs(literal) <= len(words) else 'not '}"
        f"{escape(words[abs(literal) - 1]) if abs(literal) <= len(words) else f'x{abs(literal)}'}</b>"
        for literal in rule.literals
    ]
    return " and ".join(chips) or "always" if isinstance(rule, Monomial) else " or ".join(chips) or "never"


def rule_list(
    heading: str,
    rules: Sequence[Concept],
    words: Sequence[str] = (),
    to_come: Collection[Concept] = (),
    tone: str = "positive",
) -> None:
    """`to_come` are rules of later rounds, which are shown faintly."""
    items = "".join(
        f'<li tabindex="0" data-light="{"".join(map(light_of, terms_of(rule)[:1]))}"'
        f"{' class=lab-to-come' * (rule in to_come)}>{in_words(rule, words)}</li>"
        for rule in (*rules, *to_come)
    )
    st.html(
        f'<div class="lab-rules lab-rules-{tone}"><span>{escape(heading)}</span>'
        f"<ul>{items or '<li>no rule</li>'}</ul></div>"
    )
