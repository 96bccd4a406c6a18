from urllib.parse import parse_qsl

import pytest

from reliable_core.lessons.order import COURSE
from reliable_core.page.description.controls import Choice, Control, Slider
from reliable_core.page.description.view import Fold
from reliable_core.page.menus.toolbar import toolbar
from reliable_core.page.state.key_controls import KEY_CONTROLS
from reliable_core.page.state.parameters import Parameters
from reliable_core.page.state.settings import Settings
from reliable_core.scenario import KEYS, keys_in_use
from reliable_core.site.session import Session
from reliable_core.teaching.pages import PAGES
from tests.reader import LESSONS, Reader

CHANGES = [
    {"domain": "cube"},
    {"domain": "gaussian"},
    {"task": "sandwich", "loss": "hinge"},
    {"dim": 5},
    {"target": "ring", "terms": None, "epsilon": 0.2, "seed": 9},
    {"lock": "", "hide": ""},
]


@pytest.mark.parametrize("option", ["hide", "lock"])
@pytest.mark.parametrize("name", KEYS)
def test_no_change_and_no_file_moves_a_locked_key(name, option):
    for changes in CHANGES:
        for apply in (lambda settings, given: settings.change(**given), Settings.load):
            settings = Settings(Parameters(also_free=("concepts", "approach")))
            settings.load({"target": "ramp", "samples": "300", option: name})
            before = settings[name]
            apply(settings, changes)
            assert (settings[name], settings[option]) == (before, name)


def test_the_other_keys_still_move():
    settings = Settings(Parameters())
    settings.load({"target": "ramp", "lock": "target"})
    settings.change(epsilon=0.2)
    assert (settings["epsilon"], settings["target"], settings.problems) == (0.2, "ramp", [])


def test_a_locked_formula_keeps_its_space_and_its_noise():
    settings = Settings(Parameters())
    settings.load({"target": "massart", "eta": "0.2", "lock": "target"})
    settings.change(domain="gaussian", dim=4, eta=0.4)
    assert (settings["domain"], settings["dim"], settings["eta"]) == ("ball", 2, 0.2)


def test_locks_last_for_the_visit():
    reader = Reader("/?epsilon=0.2&target=ramp&lock=epsilon&hide=target")
    for path in ("/agnostic", "/one-sided", "/sandwich", "/playground", "/"):
        reader.go(path if path != "/agnostic" else "/agnostic?step=tube")
        assert reader.control("Slack ε").locked and reader.settings["epsilon"] == 0.2, path
        assert "Noise functions" not in reader.text and "lock=epsilon" in reader.link


def test_a_sweep_neither_varies_nor_prints_what_a_link_keeps():
    reader = Reader("/playground?step=sweep&vary=epsilon=0.1,0.2&seeds=2&lock=epsilon")
    assert not reader.plots and "locked" in reader.errors[0]
    reader = Reader("/playground?step=sweep&vary=epsilon=0.1,0.2&seeds=2&target=ramp&hide=target")
    assert reader.plots and "ramp" not in reader.text


LOCKED_LINKS = [
    "/sandwich?target=ramp&tau_plus=0.03&epsilon=0.08&seed=7&lock=target,tau_plus,epsilon,seed",
    "/rules?target=x1%26x2|x3&dim=5&terms=2&delta=0.1&lock=terms,delta&hide=target",
    "/playground?task=sandwich&domain=gaussian&loss=hinge&degree=3&samples=700&lock=task,domain,loss,degree,samples",
    "/one-sided?labels=coins&target=massart&eta=0.2&epsilon=0.15&lock=labels,target&hide=epsilon",
]


def locked_by(link):
    """Return the values that the link itself spells out for the keys that it locks."""
    given = dict(parse_qsl(link.partition("?")[2]))
    names = f"{given.get('lock', '')},{given.get('hide', '')}".split(",")
    return {name: KEYS[name].read(given[name]) for name in names if name}


class Skimmer(Reader):
    """A reader who leaves before any result has been computed."""

    def _within(self, view):
        for block in (*view.main, *view.controls, *(view.sidebar or ())):
            yield block
            if isinstance(block, Fold):
                yield from self._within(block.view())


def keeps_the_locks_or_says_that_it_does_not(reader, locked):
    said = " ".join(note.text for note in reader.page.problems)
    for name, value in locked.items():
        used = [
            getattr(run.scenario.resolved(), name)
            for run in reader.page.view.runs
            if name in (reader.lesson.parameters.reads or keys_in_use(run.scenario))
        ]
        controls = [
            control
            for control in reader.all(Control)
            if name in (control.name, *control.also) or control.label == reader.settings.label(name)
        ]
        assert all(control.locked for control in controls), (reader.link, name)
        shown = [one.value for one in controls if isinstance(one, Slider | Choice) and not one.also]
        words = (
            "the noise function" if name in ("target", "domain") and "target" in locked else KEY_CONTROLS[name].label
        )
        if any(one != value for one in (*used, *shown)):
            assert "problem of its own" in said and words in said, (reader.link, name)


@pytest.mark.parametrize("reloads", [False, True])
@pytest.mark.parametrize("link", LOCKED_LINKS)
def test_every_step_of_every_page_keeps_the_locks(link, reloads):
    reader, locked = Skimmer(link), locked_by(link)
    home, first_runs = reader.path, reader.page.view.runs
    for lesson in PAGES.values():
        reader.go(f"/{lesson.path}")
        for step in lesson.steps if lesson in COURSE.values() else [None]:
            reader.settings.change(step=step)
            reader = reader.reload() if reloads else reader.look()
            assert reader.errors == [], reader.link
            if step:
                keeps_the_locks_or_says_that_it_does_not(reader, locked)
    reader.go(home).settings.change(step=None)
    assert {name: reader.settings[name] for name in locked} == locked
    assert (reader.look().page.problems, "held" in reader.link) == ([], False)
    assert reloads or [run.scenario.resolved() for run in reader.page.view.runs] == [
        run.scenario.resolved() for run in first_runs
    ]


def test_a_lock_is_set_aside_only_where_a_step_needs_another_problem():
    reader, apart = Skimmer(LOCKED_LINKS[0]), set()
    for path, lesson in LESSONS.items():
        for step in lesson.steps:
            reader.go(path).settings.change(step=step)
            if reader.look().page.problems and path != "/rules":
                apart.add(f"{path}?step={step}")
    assert apart == {
        "/one-sided?step=needed",
        "/abstain?step=medical",
        "/sandwich?step=walkthrough",
        "/sandwich?step=spaces",
        "/sandwich?step=distribution",
        "/rivals?step=winners",
        "/rivals?step=dimension",
    }


def test_a_steps_own_slack_obeys_the_lock_on_epsilon():
    hinge = Skimmer("/sandwich?step=hinge&epsilon=0.08&tight=0.015&lock=epsilon")
    assert [(slider.value, slider.locked) for slider in hinge.page.view.main] == [(0.08, True)]
    assert {run.scenario.epsilon for run in hinge.page.view.runs} == {0.08} and "its own ε" not in hinge.page.view.words


def test_a_locked_step_is_there_on_return_and_a_shared_link_keeps_what_is_held():
    reader = Skimmer("/sandwich?step=hinge&target=ramp&lock=step,target").go("/rules").reload()
    share = next(fold for fold in toolbar(reader.lesson, reader.settings, (), ()) if fold.name == "share")
    link = next(control for control in share.view().controls if control.name == "link")
    for student in (reader, Skimmer(f"/rules?{link.data['query']}")):
        student.go("/sandwich")
        assert (student.settings["step"], student.settings["target"]) == ("hinge", "ramp")


@pytest.mark.parametrize("option", ["lock", "hide"])
def test_a_locked_step_does_not_trap_a_lecturer(option):
    for hall in (Skimmer(f"/lecture?{option}=step"), Skimmer(f"/?{option}=step").go("/lecture")):
        hall.page.steps[0].set("leave")
        assert not hall.look().page.presenting and hall.click("Play").page.presenting


def test_on_the_site_the_locks_outlast_a_reload_of_the_page_that_needs_the_app():
    def address_after(*links):
        session, messages = Session([lesson for lesson in PAGES.values() if lesson.path != "data"]), []
        for link in links:
            path, _, query = link[1:].partition("?")
            session.take([{"do": "go", "path": path, "address": dict(parse_qsl(query))}])
        session.draw(messages.append, results=False)
        return f"/{messages[0]['path']}?{messages[0]['query']}"

    rivals = Skimmer(address_after(address_after(LOCKED_LINKS[0], "/data"), "/rivals"))
    locked = locked_by(LOCKED_LINKS[0])
    assert {name: rivals.settings[name] for name in locked} == locked and all(map(rivals.settings.locked, locked))
