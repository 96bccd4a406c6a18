"""Export, Share and Present: taking a picture out as a file, as a link, or on to a projector."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from urllib.parse import urlencode

from reliable_core.course.block import Block, filled
from reliable_core.course.blocks import Download, Figure, InstalledOnly, Note
from reliable_core.course.controls import Button, Choice, Field, Several, Toggle, Widget, private
from reliable_core.course.lesson import Lesson
from reliable_core.course.settings import Settings
from reliable_core.course.slides import Carried, carried_controls, step_slide
from reliable_core.course.view import Fold, Run, View
from reliable_core.figures.export import file_bytes, slide_bytes
from reliable_core.figures.picture import Picture
from reliable_core.figures.scene import Scene
from reliable_core.figures.style import LAYERS, MAX_TITLE, Style
from reliable_core.scenario import keys_in_use
from reliable_core.scenario.files import to_json

Maker = Callable[[Picture | Scene, str, Style, str], bytes]  # like `file_bytes`

_WIDTHS = {"auto": "Auto", "one-column": "One column", "two-column": "Two columns", "slide": "Slide"}
_FIGURES = {"pdf": "PDF", "svg": "SVG", "png": "PNG"}
_OTHERS = {"html": "Live slide", "csv": "CSV", "tex": "LaTeX", "py": "Python"}
_SLIDE_SECONDS = 20
_STILL = "The live slide will be still: this step has no main control that a slide can move."


def tools(
    lesson: Lesson,
    settings: Settings,
    runs: Sequence[Run],
    figures: Sequence[Figure],
    make: Maker = file_bytes,
    lacking: Sequence[str] = (),
) -> list[Block]:
    """What stands at the top right of a lesson. `make` makes every kind of file but those that it is `lacking`."""
    blocks: list[Fold | Button] = [
        Fold("export", "Export", partial(_export, lesson, settings, figures, make, lacking), popup=True),
        Fold("share", "Share", partial(_share, lesson, settings, runs), popup=True),
        Button("present", {"present": True}, label="Present"),
    ]
    return list(filled((block for block in blocks if not settings.hidden(block.name)), settings))


def _name(source: Picture | Scene) -> str:
    return source.name if isinstance(source, Picture) else "figure"


def _export(lesson: Lesson, settings: Settings, figures: Sequence[Figure], make: Maker, lacking: Sequence[str]) -> View:
    if not figures:
        return View(results=lambda: [Note("This step has no picture yet.")])
    titles = {place: f"{place + 1}. {_name(figure.source)}" for place, figure in enumerate(figures)}
    which = _one_of("export-picture", titles, settings, 0, "Picture")
    width = Choice("export-width", _WIDTHS, label="Width", **private("export-width", settings, "auto"))
    layers = Several(
        "export-layers",
        {name: name for name in LAYERS},
        label="Layers",
        **private("export-layers", settings, [*LAYERS]),
    )
    grey = Toggle("export-greyscale", label="Greyscale", **private("export-greyscale", settings, False))
    title = Field("export-title", most=MAX_TITLE, label="Title", **private("export-title", settings, ""))
    source = figures[which.value].source

    def files() -> Iterator[Block]:
        style, name = Style.of(width.value, grey.value, set(LAYERS) - set(layers.value), title.value), _name(source)
        movable = carried_controls(lesson, settings)
        labels = {place: control.label for place, control in enumerate(movable)}
        moving = _one_of("export-control", labels, settings, 0, "Control of the live slide")
        carried = movable[moving.value] if movable else None
        if len(movable) > 1:
            yield replace(moving, style="menu")
        for kind, label in (_FIGURES | _OTHERS).items():
            if kind not in lacking and (kind != "py" or isinstance(source, Picture)):
                content = partial(make, source, kind, style, name)
                if kind == "html":
                    content = partial(_slide, lesson, settings, carried, source, style)
                yield Download(label, f"{name}.{kind}", content, "primary" if kind in _FIGURES else "secondary")
        if carried is None:
            yield Note(_STILL, "note")
        if isinstance(source, Picture):
            yield Note("A figure carries its scenario: drop it on the playground to make it again.")
        yield from (InstalledOnly(f"A {_FIGURES[kind]}") for kind in lacking)

    return View(main=[which, width] if len(figures) > 1 else [width], controls=[layers, grey, title], results=files)


def _slide(lesson: Lesson, settings: Settings, carried: Carried | None, source: Picture | Scene, style: Style) -> bytes:
    return slide_bytes(step_slide(lesson, settings, carried, style, _SLIDE_SECONDS), source, style)


def _one_of(name: str, titles: dict[int, str], settings: Settings, start: int, label: str) -> Choice:
    """It remembers its choice for as long as the same things are on offer."""
    return Choice(name, titles, label=label, **private(f"{name} of {list(titles.values())}", settings, start))


def _share(lesson: Lesson, settings: Settings, runs: Sequence[Run]) -> View:
    parameters, query = settings.parameters, lesson.link(settings)
    names = [name for name in parameters.reads or keys_in_use(settings.scenario) if name not in parameters.fixed]
    names += [option.name for option in parameters.options]
    controls: list[Block] = []
    for option, label in (("hide", "Hide these controls"), ("lock", "Lock these controls")):
        inherited = settings.listed(option)  # a student's link keeps what the teacher's hid or locked
        texts = {name: settings.label(name) for name in names if name not in inherited}
        kept = private(f"share-{option}", settings, [])
        kept["value"] = chosen = [name for name in kept["value"] if name in texts]
        controls.append(Several(f"share-{option}", texts, "menu", label=label, **kept))
        if listed := sorted({*inherited, *chosen}):
            query[option] = ",".join(listed)
    present = Toggle("share-present", label="Open in presenter mode", **private("share-present", settings, False))
    if present.value:
        query["present"] = "true"
    controls += [
        present,
        Widget("link", "copy", {"query": urlencode(query, safe=","), "embed": False}, label="Copy link"),
        Widget(
            "embed",
            "copy",
            {"query": urlencode(query | {"embed": "true"}, safe=","), "embed": True},
            label="Copy embed code",
        ),
    ]
    if parameters.reads:
        return View(controls=controls)
    runs = runs or [Run(settings.scenario)]
    which = _one_of("share-run", dict(enumerate(run.name for run in runs)), settings, len(runs) - 1, "Which run")
    save = Download("Save the scenario as JSON", "scenario.json", lambda: to_json(runs[which.value].scenario).encode())
    return View(controls=[*controls, which] if len(runs) > 1 else controls, results=lambda: [save])
