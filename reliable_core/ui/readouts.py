"""Numbers, verdicts and messages. Everything given to these is shown as plain text, never as markup."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import Literal, NamedTuple

import streamlit as st

from reliable_core.report import VERDICTS, Report, check_line


class Number(NamedTuple):
    label: str
    value: str
    note: str = ""


def text(words: str, small: bool = False) -> None:
    st.html(f'<div class="lab-text{" lab-small" * small}">{escape(words)}</div>')


def message(words: str, tone: Literal["error", "note", "holds"] = "error") -> None:
    role = "alert" if tone == "error" else "status"
    st.html(f'<div class="lab-message lab-{tone}" role="{role}">{escape(words)}</div>')


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    head = "".join(f"<th>{escape(cell)}</th>" for cell in header)
    body = "".join(f"<tr>{''.join(f'<td>{escape(cell)}</td>' for cell in row)}</tr>" for row in rows)
    st.html(f'<table class="lab-table"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>')


def numbers(*headline: Number) -> None:
    """At most three headline numbers, side by side."""
    st.html(_numbers(headline))


def verdicts(*cards: tuple[Report, Number | None]) -> None:
    """Whether each run kept its promise, with the live values, side by side and each under its own number."""
    html = (f"<div>{_numbers([number]) if number else ''}{_verdict(report)}</div>" for report, number in cards)
    st.html(f'<div class="lab-cards">{"".join(html)}</div>')


def _numbers(headline: Sequence[Number]) -> str:
    cells = (
        f'<div class="lab-number"><span>{escape(label)}</span><b>{escape(value)}</b><small>{escape(note)}</small></div>'
        for label, value, note in headline
    )
    return f'<div class="lab-numbers">{"".join(cells)}</div>'


def _verdict(report: Report) -> str:
    guarantee = report.guarantee
    lines = [check_line(report.scenario.task, check) for check in guarantee.checks]
    return _card(guarantee.verdict, VERDICTS[guarantee.verdict], lines)


def card(verdict: str, title: str, *lines: str) -> None:
    """A box like a verdict's, for a claim that no report describes. `verdict` is holds, fails or undecided."""
    st.html(_card(verdict, title, lines))


def _card(verdict: str, title: str, lines: Sequence[str]) -> str:
    body = "".join(f"<div>{escape(line)}</div>" for line in lines)
    return f'<div class="lab-verdict lab-{verdict}"><b>{escape(title)}</b>{body}</div>'
