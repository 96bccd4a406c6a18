"""Taking a picture out of the app: as a file, as a link, or on to a projector. A folded menu builds nothing."""

from functools import partial
from typing import TYPE_CHECKING, Any
from urllib.parse import urlencode

import streamlit as st

from reliable_core.figures.catalogue import Picture
from reliable_core.figures.export import file_bytes
from reliable_core.figures.scene import Scene
from reliable_core.figures.style import LAYERS, MAX_TITLE, Style
from reliable_core.scenario.files import to_json
from reliable_core.scenario.record import keys_in_use
from reliable_core.ui.components import mount
from reliable_core.ui.work import in_turn

if TYPE_CHECKING:
    from reliable_core.ui.lesson import Lesson

_WIDTHS = {"auto": "Auto", "one-column": "One column", "two-column": "Two columns", "slide": "Slide"}
_FIGURES = {"pdf": ("PDF", "application/pdf"), "svg": ("SVG", "image/svg+xml"), "png": ("PNG", "image/png")}
_OTHERS = {
    "html": ("Live slide", "text/html"),
    "csv": ("CSV", "text/csv"),
    "tex": ("LaTeX", "application/x-tex"),
    "py": ("Python", "text/x-python"),
}
_KEPT: dict[str, Any] = {"persist_state": "session"}  # the choices outlast the folding of the menu


def export_menu(page: "Lesson") -> None:
    """The tools at the top right of a lesson. In presenter mode there is only the way out."""
    present = partial(page.settings.change, present=True)
    if page.presenting:
        leave = partial(page.settings.change, present=None)
        mount("present", "lab-present", {"locked": page.locked("present")}, needs=("fit",), on_leave_change=leave)
        return
    with st.container(key="lab-tools", horizontal=True, gap="xsmall", width="content"):
        for label, fill in (("Export", _files), ("Share", _links)):
            if not page.hidden(label.lower()):
                menu = st.popover(label, key=f"lab-{label.lower()}", on_change="rerun")
                if menu.open:
                    with menu, st.container(key=f"lab-menu-{label.lower()}", width=430, gap="xsmall"):
                        fill(page)
        if not page.hidden("present"):
            st.button("Present", on_click=present, disabled=page.locked("present"))


def _name(source: Picture | Scene) -> str:
    return source.name if isinstance(source, Picture) else "figure"


def _files(page: "Lesson") -> None:
    if not page.pictures:
        st.caption("This step has no picture yet.")
        return
    source = page.pictures[0]
    if len(page.pictures) > 1:
        names = [f"{place}. {_name(picture)}" for place, picture in enumerate(page.pictures, start=1)]
        source = page.pictures[names.index(st.segmented_control("Picture", names, default=names[0], required=True))]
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

    for kinds in (_FIGURES, _OTHERS):
        with st.container(horizontal=True, gap="xsmall"):
            for kind, (label, mime) in kinds.items():
                if kind != "py" or isinstance(source, Picture):
                    st.download_button(
                        label,
                        partial(
                            in_turn, file_bytes, source, kind, style, _name(source)
                        ),  # made only when it is asked for
                        f"{_name(source)}.{kind}",
                        mime,
                        on_click="ignore",
                        type="primary" if kinds is _FIGURES else "secondary",
                        width="stretch",
                    )
    if isinstance(source, Picture):
        st.caption("A figure carries its scenario: drop it on the playground to make it again.")


def _links(page: "Lesson") -> None:
    settings, frame = page.settings, page.settings.frame
    names = [name for name in frame.reads or keys_in_use(page.scenario) if name not in frame.fixed]
    names += [option.name for option in frame.options]
    query = settings.link()
    for option, label in (("hide", "Hide these controls"), ("lock", "Lock these controls")):
        inherited = settings.listed(option)  # a student's link keeps what the teacher's hid or locked
        choices = [name for name in names if name not in inherited]
        chosen = st.multiselect(
            label, choices, format_func=page.label, placeholder="None", key=f"share-{option}", **_KEPT
        )
        if listed := sorted({*inherited, *chosen}):
            query[option] = ",".join(listed)
    if st.toggle("Open in presenter mode", key="share-present", **_KEPT):
        query["present"] = "true"
    mount("copy", "copy-link", {"label": "Copy link", "query": urlencode(query, safe=","), "embed": False})
    embedded = urlencode(query | {"embed": "true"}, safe=",")
    mount("copy", "copy-embed", {"label": "Copy embed code", "query": embedded, "embed": True})
    if frame.reads:
        return
    st.download_button(
        "Save the scenario as JSON",
        partial(to_json, page.scenario),
        "scenario.json",
        "application/json",
        on_click="ignore",
        width="stretch",
    )
