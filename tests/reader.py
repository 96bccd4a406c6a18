"""A visitor with no server and no browser, who reads the pages' descriptions and sets their controls."""

import json
from html import unescape
from re import sub
from urllib.parse import parse_qsl, urlencode

from reliable_core.lessons.order import COURSE
from reliable_core.page.assembly import page_of
from reliable_core.page.description import markup
from reliable_core.page.description.blocks import (
    Checklist,
    Code,
    Download,
    Figure,
    InstalledOnly,
    LabNotebook,
    Note,
    Numbers,
    Preview,
    Prose,
    Typeset,
    Verdict,
    Words,
)
from reliable_core.page.description.controls import Button, Choice, Control, Widget
from reliable_core.page.description.view import Fold
from reliable_core.page.visit import Visit
from reliable_core.teaching.pages import PAGES

LESSONS = {f"/{lesson.path}": lesson for lesson in COURSE.values()}
STEPS = [f"{path}?step={step}" for path, lesson in LESSONS.items() for step in lesson.steps]


class Reader:
    def __init__(self, link, stored=None, **browser):
        """`stored` is what `in_the_browser` gave in an earlier visit. With another `tab`, this is not a reload."""
        self.visit, self.opened, self._browser = Visit(), set(), browser
        self._restore(stored or {})
        self.go(link)

    def _restore(self, values):
        self._stored = values
        written = [write["id"] for write in self.visit.store.changes()["writes"].values()]
        self.visit.store.restore({"values": values, "written": written, "browser": self._browser})

    def hear_from(self, other):
        """Take in what another tab has stored."""
        self._restore(other.in_the_browser)
        return self.look()

    def reload(self):
        """Return a new visit to what the address bar holds, in the same tab."""
        return type(self)(self.link, self.in_the_browser, **self._browser)

    def go(self, link):
        """Follow a link to another lesson, within this visit."""
        self.path, _, query = link.partition("?")
        self.lesson = next(page for page in PAGES.values() if f"/{page.path}" == self.path)
        self.settings = self.visit.open(self.lesson, dict(parse_qsl(query, keep_blank_values=True)))
        return self.look()

    def look(self):
        if self.visit.is_departing:
            self.lesson, self.settings = self.visit.depart()
            self.path = f"/{self.lesson.path}"
        self.page = page_of(self.lesson, self.settings, list(COURSE.values()))
        self.blocks = [*self.page.steps, *self.page.problems, *self._within(self.page.view)]
        return self

    def _within(self, view):
        yield from view.lead
        for block in (*view.main, *view.controls, *view.results(), *(view.sidebar or ())):
            yield block
            if isinstance(block, Figure):
                yield from (part for readout in block.readouts for part in readout.blocks)
                yield from block.below
            if isinstance(block, Fold) and block.title in self.opened:
                yield from self._within(block.view())

    @property
    def link(self):
        """What the address bar holds."""
        return f"{self.path}?{urlencode(self.settings.address())}"

    @property
    def in_the_browser(self):
        """The values of the browser's store, by their names."""
        writes = json.loads(json.dumps(self.visit.store.changes()["writes"]))
        values = self._stored | {name: write["value"] for name, write in writes.items()}
        return {name: value for name, value in values.items() if value is not None}

    def all(self, kind):
        return [block for block in self.blocks if isinstance(block, kind)]

    def control(self, label):
        """The last one whose label holds this text: that of an open fold, if there are two."""
        found = [control for control in self.all(Control) if label in control.label]
        assert found, f"No control is labelled {label!r}."
        return next((control for control in reversed(found) if control.label == label), found[-1])

    def set(self, label, value):
        self.control(label).set(value)
        return self.look()

    def drag(self, **texts):
        """Move things in the page's picture, as the browser reports it: each by its setting's name and new text."""
        (figure,) = (figure for figure in self.all(Figure) if figure.drag)
        figure.drag.set(texts)
        return self.look()

    @property
    def descriptions(self):
        """What a screen reader says of each panel."""
        return [panel["description"] for plot in self.plots for panel in plot["panels"]]

    def click(self, text):
        """Press the button, the choice or the fold with this text."""
        for block in self.blocks:
            if isinstance(block, Button) and block.label == text:
                block.set(None)
            elif isinstance(block, Choice) and text in block.texts:
                block.set(block.values[block.texts.index(text)])
            elif isinstance(block, Widget) and block.script == "steps" and (place := _place_called(text, block.data)):
                block.set(place)
            elif isinstance(block, Fold) and block.title.startswith(text):
                self.opened ^= {block.title}
            else:
                continue
            return self.look()
        raise AssertionError(f"There is nothing to click that says {text!r}.")

    @property
    def plots(self):
        return [json.loads(figure.plot) for figure in self.all(Figure)]

    @property
    def errors(self):
        return [note.text for note in self.all(Note) if note.tone == "error"]

    @property
    def verdicts(self):
        return [verdict.title for verdict in self.all(Verdict)]

    @property
    def numbers(self):
        return [number.value for block in self.all(Numbers) for number in block.numbers]

    @property
    def text(self):
        """All that can be read. A hall sees no captions."""
        captions = [] if self.page.presenting else [plot["description"] for plot in self.plots]
        return " ".join(" ".join([*map(_text_of, self.blocks), *captions]).split())


def _place_called(text, bar):
    """Where the button with this text in the bar of steps leads, if there is one."""
    steps = {title: {"path": bar["path"], "step": name} for name, title in (bar["tabs"] | bar["further"]).items()}
    return (steps | {"Next": bar["next"], "Back": bar["back"]}).get(text)


def text_of(html):
    return unescape(sub("<[^>]+>", "", html))


def _text_of(block):
    match block:
        case Words(markdown):
            return markdown.replace("**", "")
        case Prose(html):
            return unescape(sub("<[^>]+>", " ", sub("</?(span|strong|em|sup)[^>]*>", "", html)))
        case Typeset(html):
            return text_of(html)
        case Checklist():
            ticked = (f"{'met' if met else 'not met'}. {text}" for _, some in block.conditions for met, text in some)
            return " ".join([block.name, block.statement, *ticked])
        case Control() | Download() | LabNotebook():
            return block.label
        case Fold():
            return block.title
        case Figure():
            return block.heading
        case InstalledOnly() | Preview():
            return ""
        case Code():
            return f"{block.caption} {block.text}"
    return unescape(sub("<[^>]+>", " ", markup.html(block)))
