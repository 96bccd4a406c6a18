"""Draws a `View`. Each block goes to the region of its kind, and assets/css/layout.css places the regions."""

import re
from collections.abc import Iterable, Iterator
from math import inf
from time import monotonic

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from reliable_core.app.serving.time_limit import MAX_SECONDS, OutOfTime, call_with_timeout
from reliable_core.app.ui.components import mount
from reliable_core.app.ui.downloads import download_button
from reliable_core.app.ui.long_runs import finish_long_runs
from reliable_core.app.ui.moves import mount_control
from reliable_core.app.ui.progress import Progress
from reliable_core.app.ui.widgets import draw_control
from reliable_core.page.components import picture_data, picture_key, typeset_data
from reliable_core.page.description import markup
from reliable_core.page.description.block import Block
from reliable_core.page.description.blocks import (
    Checklist,
    Code,
    Download,
    Figure,
    InstalledOnly,
    LabNotebook,
    Note,
    Typeset,
    Words,
)
from reliable_core.page.description.controls import Control
from reliable_core.page.description.regions import columns_of, region_of
from reliable_core.page.description.view import Fold, View
from reliable_core.teaching.notebooks import starter_notebooks
from reliable_core.utils.locations import style_sheets
from reliable_core.utils.wheel import wheel, wheel_name

_REGION_CLASS = re.compile(r"\.st-key-lab-\w+")
_TICKS = {True: ":green[**✓ met.**]", False: ":red[**✗ not met.**]"}


class Renderer:
    """Draws one run of a page. `place` names the fold in which something is drawn, to keep its keys apart."""

    def __init__(self, progress: Progress, messages: DeltaGenerator) -> None:
        self.progress, self.messages = progress, messages
        self.figures: list[Figure] = []  # those drawn so far, which the export menu offers

    def view(self, view: View, place: str = "") -> None:
        grid, regions = st.container(key=f"lab-{view.layout}{place}"), dict[str, DeltaGenerator]()
        for column, names in columns_of(view).items():
            parent = grid.container(key=f"lab-{column}") if column else grid
            regions |= {name: parent.container(key=f"lab-{name}{place}") for name in names}
        for name, blocks in (("words", view.lead), ("main", view.main), ("controls", view.controls)):
            with regions[name]:
                self.blocks(blocks, place)
        with regions["results"]:
            if not finish_long_runs(view.runs, self.progress):
                return
        try:
            for block in self._results(view):
                with regions.get(region_of(block), self.messages):
                    self._block(block, place)
        except OutOfTime as stopped:
            with regions["results"]:
                self._block(
                    Note(f"Paused after {MAX_SECONDS} seconds ({stopped}). {view.if_slow}, or carry on.", "note"), place
                )
                st.button("Carry on", f"carry-on{place}")  # finished runs stay in their cache

    def blocks(self, blocks: Iterable[Block], place: str = "") -> None:
        for block in blocks:
            self._block(block, place)

    def _results(self, view: View) -> Iterator[Block]:
        """Yield the view's results, each computed with progress, and within the time limit if the view has one."""
        results, end = iter(view.results()), monotonic() + (MAX_SECONDS if view.if_slow else inf)
        while (block := self.progress.compute(call_with_timeout, end - monotonic(), next, results, None)) is not None:
            yield block

    def _block(self, block: Block, place: str) -> None:
        match block:
            case Control():
                draw_control(block, place)
            case Words(markdown):
                st.markdown(markdown)
            case Typeset(_, role):
                mount("typeset", f"typeset-{role}{place}", typeset_data(block))
            case Figure():
                self._figure(block)
            case Fold():
                self._fold(block, place)
            case Checklist():
                _checklist(block)
            case Code(caption, text):
                st.caption(caption)
                st.code(text, language=None, wrap_lines=True)
            case Download():
                download_button(block, place, self.progress)
            case LabNotebook(file_name, label):
                notebook = Download(label, file_name, lambda: starter_notebooks()[file_name], "primary")
                library = Download("Download the library", wheel_name(), wheel)
                self.blocks([notebook, library, Note("Keep both in one folder, or upload both to Colab.")], place)
            case InstalledOnly():
                pass
            case _:
                st.html(markup.html(block))

    def _figure(self, figure: Figure) -> None:
        key, data = picture_key(figure, len(self.figures)), picture_data(figure)
        if figure.drag is None:
            mount("picture", key, data)
        else:
            mount_control("picture", figure.drag, key, data)
        self.figures.append(figure)
        self.blocks(figure.below)

    def _fold(self, fold: Fold, place: str) -> None:
        """Draw a fold. A closed one builds nothing, so it holds no control that could report an old value."""
        key = f"fold-{fold.name}{place}"
        box = (st.popover if fold.popup else st.expander)(fold.title, key=key, on_change="rerun")
        if box.open:
            with box:
                inside = f"{place}-in-{fold.name}"
                st.html(
                    f"<style>{_REGION_CLASS.sub(lambda found: found[0] + inside, style_sheets('layout.css'))}</style>"
                )
                self.view(self.progress.compute(fold.view), inside)


def _checklist(theorem: Checklist) -> None:
    said, ticked = st.columns([3, 2], gap="medium")
    said.markdown(f"**{theorem.name}.** {theorem.statement}")
    said.expander("Proof", type="compact").markdown(theorem.proof)
    for run, conditions in theorem.conditions:
        lines = [f"{_TICKS[condition.met]} {condition.text}" for condition in conditions]
        ticked.markdown("\n\n".join([f"*{run}*", *lines] if run else lines))
    if not theorem.conditions:
        ticked.caption("This step shows no run that it speaks of.")
