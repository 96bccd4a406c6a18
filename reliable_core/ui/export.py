"""Taking a picture out of the app: as a file, as a link, or on to a projector. A folded menu builds nothing."""

from collections.abc import Sequence
from functools import partial
from typing import Any
from urllib.parse import urlencode

import streamlit as st

from reliable_core.course.blocks import Figure
from reliable_core.course.lesson import Lesson
from reliable_core.course.settings import Settings
from reliable_core.course.view import Run
from reliable_core.figures.export import file_bytes
from reliable_core.figures.picture import Picture
from reliable_core.figures.scene import Scene
from reliable_core.figures.style import LAYERS, MAX_TITLE, Style
from reliable_core.scenario import keys_in_use
from reliable_core.scenario.files import to_json
from reliable_core.ui.components import mount
from reliable_core.ui.downloads import download_button
from reliable_core.ui.progress import Progress

_WIDTHS = {"auto": "Auto", "one-column": "One column", "two-column": "Two columns", "slide": "Slide"}
_FIGURES = {"pdf": "PDF", "svg": "SVG", "png": "PNG"}
_OTHERS = {"html": "Live slide", "csv": "CSV", "tex": "LaTeX", "py": "Python"}
_KEPT: dict[str, Any] = {"persist_state": "session"}  # the choices outlast the folding of the menu


def tools(lesson: Lesson, settings: Settings, runs: Sequence[Run], figures: Sequence[Figure]) -> None:
    """Export, Share and Present, at the top right of a lesson."""
    menus = {"Export": partial(_files, figures), "Share": partial(_links, lesson, settings, runs)}
    with st.container(key="lab-tools", horizontal=True, gap="xsmall", width="content"):
        for label, fill in menus.items():
            if not settings.hidden(label.lower()):
                menu = st.popover(label, key=f"lab-{label.lower()}", on_change="rerun")
                if menu.open:
                    with menu, st.container(key=f"lab-menu-{label.lower()}", width=430, gap="xsmall"):
                        fill(Progress(st.container(key="lab-making")))
        if not settings.hidden("present"):
            st.button("Present", on_click=partial(settings.change, present=True), disabled=settings.locked("present"))


def _name(source: Picture | Scene) -> str:
    return source.name if isinstance(source, Picture) else "figure"


def _files(figures: Sequence[Figure], progress: Progress) -> None:
    if not figures:
        st.caption("This step has no picture yet.")
        return
    sources = {f"{place}. {_name(figure.source)}": figure.source for place, figure in enumerate(figures, start=1)}
    chosen = next(iter(sources))
    if len(sources) > 1:
        chosen = st.segmented_control("Picture", list(sources), default=chosen, required=True)
    source = sources[chosen]
    width = st.segmented_control(
        "Width",
        list(_WIDTHS),
        default="auto",
        required=True,
        format_func=_WIDTHS.__getitem__,
        key="export-width",
        **_KEPT,
    )
    with st.container(horizontal=True, vertical_alignment="bottom", horizontal_alignment="distribute"):
        layers = st.pills("Layers", LAYERS, selection_mode="multi", default=LAYERS, key="export-layers", **_KEPT)
        greyscale = st.toggle("Greyscale", key="export-greyscale", **_KEPT)
    title = st.text_input("Title", max_chars=MAX_TITLE, placeholder="None", key="export-title", **_KEPT)
    style = Style.of(width, greyscale, set(LAYERS) - set(layers), title)

    for kinds, weight in ((_FIGURES, "primary"), (_OTHERS, "secondary")):
        with st.container(horizontal=True, gap="xsmall"):
            for kind, label in kinds.items():
                if kind != "py" or isinstance(source, Picture):
                    content = partial(file_bytes, source, kind, style, _name(source))
                    download_button(label, f"{_name(source)}.{kind}", content, progress, type=weight, width="stretch")
    if isinstance(source, Picture):
        st.caption("A figure carries its scenario: drop it on the playground to make it again.")


def _links(lesson: Lesson, settings: Settings, runs: Sequence[Run], progress: Progress) -> None:
    parameters = settings.parameters
    names = [name for name in parameters.reads or keys_in_use(settings.scenario) if name not in parameters.fixed]
    names += [option.name for option in parameters.options]
    query = lesson.link(settings)
    for option, label in (("hide", "Hide these controls"), ("lock", "Lock these controls")):
        inherited = settings.listed(option)  # a student's link keeps what the teacher's hid or locked
        choices = [name for name in names if name not in inherited]
        chosen = st.multiselect(
            label, choices, format_func=settings.label, placeholder="None", key=f"share-{option}", **_KEPT
        )
        if listed := sorted({*inherited, *chosen}):
            query[option] = ",".join(listed)
    if st.toggle("Open in presenter mode", key="share-present", **_KEPT):
        query["present"] = "true"
    mount("copy", "copy-link", {"label": "Copy link", "query": urlencode(query, safe=","), "embed": False})
    embedded = urlencode(query | {"embed": "true"}, safe=",")
    mount("copy", "copy-embed", {"label": "Copy embed code", "query": embedded, "embed": True})
    if not parameters.reads:
        _scenario_file(runs or [Run(settings.scenario)], progress)


def _scenario_file(runs: Sequence[Run], progress: Progress) -> None:
    run = runs[-1]
    if len(runs) > 1:
        run = runs[st.selectbox("Which run", range(len(runs)), len(runs) - 1, lambda place: runs[place].name)]
    download_button(
        "Save the scenario as JSON", "scenario.json", lambda: to_json(run.scenario).encode(), progress, width="stretch"
    )
