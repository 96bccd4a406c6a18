"""Opening a scenario file or an exported figure. The address holds the figure's picture: picture=repeats?trials=50"""

from urllib.parse import parse_qsl, urlencode

import streamlit as st

from reliable_core.errors import ScenarioError
from reliable_core.figures.catalogue import Picture
from reliable_core.figures.export import read_picture
from reliable_core.pipeline import check
from reliable_core.scenario import Scenario
from reliable_core.scenario.files import MAX_BYTES, read_bytes
from reliable_core.scenario.keys import KEYS, as_text, key_named
from reliable_core.ui.lesson import Lesson
from reliable_core.ui.settings import Settings


def drop_zone(page: Lesson) -> None:
    def dropped() -> None:
        if (file := st.session_state["scenario-file"]) is not None:
            open_file(page.settings, file.getvalue(), file.name)

    st.file_uploader(
        "Open a scenario (JSON), or a figure that was exported from here (PDF, SVG or PNG)",
        key="scenario-file",
        on_change=dropped,
        max_upload_size=MAX_BYTES // 2**20,
        disabled=any(map(page.locked, KEYS)),  # a file sets every key
    )


def open_file(settings: Settings, content: bytes, name: str) -> None:
    """Take all of a file's settings, or none."""
    try:
        given = read_bytes(content, name)
        check(Scenario.from_dict(given))
        picture = read_picture(content, name)
    except ScenarioError as error:
        settings.problems = [f"{error} The settings are as they were."]
        return
    kept = {name: value for name, value in settings.chosen.items() if name not in (*KEYS, "picture")}
    shown = {} if picture is None or picture.name == "result" else {"picture": picture_text(picture)}
    settings.load(kept | {key_named(name).name: value for name, value in given.items()} | shown)


def picture_text(picture: Picture) -> str:
    options = urlencode({name: as_text(value) for name, value in picture.options if value is not None})
    return f"{picture.name}?{options}" if options else picture.name


def picture_from(text: str, scenario: Scenario) -> Picture:
    name, _, options = text.partition("?")
    return Picture.of(name, scenario, dict(parse_qsl(options, keep_blank_values=True)))
