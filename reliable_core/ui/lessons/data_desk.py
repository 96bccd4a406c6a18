"""The table that a visitor is working on, and the sidebar that chooses it.

Their own table, and all that is computed from it, is reachable only from their session. None of its text is given to
anything that reads Markdown, or to the address.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import streamlit as st
from starlette.formparsers import MultiPartParser

from reliable_core.cache import shared_cache
from reliable_core.errors import ScenarioError
from reliable_core.tabular.examples import EXAMPLES
from reliable_core.tabular.files import MAX_BYTES, refusal
from reliable_core.tabular.labelling import MAX_CLASSES, Labelled, label_choices, positive_choices, with_label
from reliable_core.tabular.reading import Table, read_table
from reliable_core.tabular.study import Study
from reliable_core.ui import readouts
from reliable_core.ui.lesson import Lesson

OWN = "own"

# The server would otherwise pass any upload over 1 MB through a temporary file.
MultiPartParser.spool_max_size = 2 * MAX_BYTES


def _store(capacity: int) -> Callable[..., Any]:
    """A new cache of calls. What holds a copy of the table weighs more than what holds a few counts."""

    def call(function: Callable[..., Any], *arguments: object) -> Any:
        return function(*arguments)

    return shared_cache(capacity, weight=lambda result: 20 if isinstance(result, Labelled | Study) else 1)(call)


_EXAMPLES_STORE = _store(1000)


@dataclass
class Desk:
    """One table, and a visitor's choices about it."""

    table: Table
    keep: Callable[..., Any]  # keep(function, *arguments) calls the function once
    picks: dict[str, str] = field(default_factory=dict)

    def pick(self, page: Lesson, name: str, label: str, choices: Sequence[str]) -> str:
        """A menu of the table's own words."""
        key = f"data-{name}"
        st.session_state[key] = self.picks[name] if self.picks.get(name) in choices else choices[0]

        def changed() -> None:
            self.picks[name] = st.session_state[key]
            page.settings.change()  # clears the last message

        return st.selectbox(label, choices, key=key, on_change=changed)


def _desks() -> dict[str, Desk]:
    return st.session_state.setdefault("data-desks", {})


def choose_table(page: Lesson) -> tuple[Desk, Labelled] | None:
    """Draw the sidebar. None if the address asks for the visitor's own table, and they have given none."""
    _read_arrival(page)
    desks, name = _desks(), page["table"]
    if name in EXAMPLES and name not in desks:
        example = EXAMPLES[name]
        picks = {"label": example.label, "positive": example.positive}
        desks[name] = Desk(_EXAMPLES_STORE(example.table), _EXAMPLES_STORE, picks)

    with st.sidebar:
        titles = {key: example.title for key, example in EXAMPLES.items()}
        page.choice("table", titles | ({OWN: "Yours"} if OWN in desks or name == OWN else {}))
        question = st.container()
        if not page.locked("table") or name == OWN:
            _ways_in(page)
        if (fold := st.expander("More settings", key="more-settings", on_change="rerun")).open:
            with fold:
                page.select("confidence", (0.8, 0.9, 0.95, 0.99))
                page.field("seed")
    if (desk := desks.get(name)) is None:
        return None
    with question:
        rows, columns = desk.table.frame.shape
        about = f" {EXAMPLES[name].about}" if name in EXAMPLES else ""
        readouts.text(f"{rows:,} rows, {columns:,} columns.{about}", small=True)
        label = desk.pick(page, "label", "Label", desk.keep(label_choices, desk.table))
        positive = desk.pick(page, "positive", "Positive value", list(desk.keep(positive_choices, desk.table, label)))
        labelled = page.compute(desk.keep, with_label, desk.table, label, positive)
        readouts.text(f"{labelled.positive.sum():,} of {len(labelled.positive):,} rows are positive.", small=True)
        if labelled.notes:
            with st.container(key="lab-table-notes"):
                for note in labelled.notes:
                    readouts.message(note, "note")
    return desk, labelled


def _ways_in(page: Lesson) -> None:
    turn = st.session_state.get("data-turn", 0)  # new keys empty the boxes
    file_key, text_key = f"data-file-{turn}", f"data-text-{turn}"

    def uploaded() -> None:
        if (file := st.session_state[file_key]) is not None:
            st.session_state["data-arrival"] = file.getvalue()

    def pasted() -> None:
        if st.session_state[text_key].strip():
            st.session_state["data-arrival"] = st.session_state[text_key]

    def remove() -> None:
        _desks().pop(OWN, None)
        st.session_state["data-turn"] = turn + 1
        page.settings.change(table=None if page["table"] == OWN else page["table"])

    limit = MAX_BYTES // 2**20
    st.file_uploader("Upload your own: CSV, TSV or xlsx", key=file_key, on_change=uploaded, max_upload_size=limit)
    st.text_area("Or paste it, with its header", key=text_key, on_change=pasted, height=68)
    st.caption("Your table is for this tab only. No link holds it, and nobody else sees it.")
    if OWN in _desks():
        st.button("Remove my table", on_click=remove)


def _read_arrival(page: Lesson) -> None:
    """A table that cannot be used changes nothing. Reading is not done in a callback, which could show no progress."""
    if (content := st.session_state.get("data-arrival")) is None:
        return
    try:
        table, keep = page.compute(read_table, content), _store(130)
        if not keep(label_choices, table):
            raise refusal(
                f"no column can be the label: each has one class only, or more than {MAX_CLASSES} values. "
                "Add a column such as yes or no."
            )
    except ScenarioError as error:
        page.settings.problems = [f"{error} The table and the settings are as they were."]
    else:
        before = _desks().get(OWN)
        _desks()[OWN] = Desk(table, keep, before.picks if before else {})  # a mended file keeps its label
        page.settings.change(table=OWN)
    del st.session_state["data-arrival"]
    st.rerun()  # the address and the messages were written before this step began
