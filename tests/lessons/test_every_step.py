"""What must hold on every step, whatever the user has set."""

import re
from collections import Counter

import pytest

from reliable_core.experiments.reasons import reason_for
from reliable_core.lessons.rules import steps_beyond, steps_boxes
from reliable_core.page.description.blocks import Note, Verdict
from reliable_core.page.description.controls import Button, Choice, Control, Slider, Toggle
from reliable_core.page.description.view import Fold
from reliable_core.scenario import keys_in_use
from tests.reader import LESSONS, STEPS, Reader

# Settings that once led some step into a dead end.
AWKWARD = {
    "/agnostic": ["samples=6644&size=501&epsilon=0.01"],
    "/sandwich": ["solver=clarabel&samples=200&degree=3", "degree=18&samples=100"],
    "/rules": ["target=haystack"],
    "/playground": ["task=sandwich&samples=100&solver=clarabel&degree=2"],
}
AT_ODDS = [
    pytest.param(f"{link}&{query}", marks=pytest.mark.full)
    for link in STEPS
    for query in AWKWARD.get(link.partition("?")[0], [])
]


def with_folds_open(link):
    reader = Reader(link)
    reader.opened = {fold.title for fold in reader.all(Fold) if fold.name not in ("repeats", "theorems")}
    return reader.look()


def offers(control):
    match control:
        case Slider():
            return [control.values[0], control.values[len(control.values) // 2], control.values[-1]]
        case Choice():
            return control.values
        case Toggle():
            return [not control.value]
        case Button():
            return [None]
    return []


@pytest.mark.parametrize("link", [*STEPS, *AT_ODDS])
def test_no_control_offers_what_is_then_refused(link):
    first = with_folds_open(link)
    assert first.errors == []
    for place, control in enumerate(first.all(Control)):
        if values := offers(control):
            reader = with_folds_open(link)
            chosen = dict(reader.settings.chosen)
            for value in values:
                reader.all(Control)[place].set(value)
                assert reader.settings.problems == [], (control.label, value)
                reader.settings.load(chosen)


@pytest.mark.parametrize("link", STEPS)
def test_looking_changes_no_setting(link):
    path, _, query = link.partition("?")
    assert with_folds_open(link).link == f"{path}?{query}"


@pytest.mark.parametrize("path", LESSONS)
def test_other_steps_and_other_lessons_lose_nothing(path):
    reader = Reader(f"{path}?epsilon=0.2&seed=4&samples=300")
    chosen = dict(reader.settings.chosen)
    for step in reader.lesson.steps:
        reader.settings.change(step=step)
        assert reader.settings.chosen == chosen | {"step": step}
    left = dict(reader.settings.chosen)
    for lesson in (*LESSONS.values(), reader.lesson):
        settings = reader.visit.open(lesson, {})
    assert settings.chosen == left


@pytest.mark.parametrize("path", LESSONS)
def test_no_two_settings_of_a_page_share_a_label(path):
    settings = Reader(path).settings
    names = [
        *(settings.parameters.reads or keys_in_use(settings.resolved)),
        *(o.name for o in settings.parameters.options),
    ]
    assert [label for label, count in Counter(map(settings.label, names)).items() if count > 1] == []


HARD = {
    "/": "samples=10&epsilon=0.01",
    "/one-sided": "samples=10&epsilon=0.01",
    "/rules": "samples=30",
    "/abstain": "samples=10&epsilon=0.01",
    "/sandwich": "samples=100&degree=1",
    "/playground": "samples=10&epsilon=0.01&seeds=2",
}


# These steps show a problem of their own, or ignore the page's number of examples.
HARDER = {
    "/rules?step=search": f"dim=64&terms=4&target=where(majority({','.join(f'x{i}' for i in range(1, 42))}),1,0.3)",
    "/rules?step=walkthrough": "on=yours&samples=30",
    "/rules?step=why": "target=dnf&samples=10",
    "/rules?step=disc": "epsilon=0.05",
    "/rules?step=boxes": "epsilon=0.05",
    "/abstain?step=medical": "domain=cube&samples=10",
    "/sandwich?step=distribution": "domain=clusters&samples=10&epsilon=0.01",
}
WITHOUT_A_VERDICT = {
    "/": ("spam", "chances", "learners", "yardstick", "try"),
    "/abstain": ("try",),
    "/one-sided": ("flip", "scaled", "coins", "needed", "turn"),
    "/rules": ("loop", "try", "box"),
    "/sandwich": ("polynomials", "why", "try"),
    "/playground": ("sweep",),
}


@pytest.mark.parametrize("link", [link for link in STEPS if link.partition("?")[0] in HARD and "exercises" not in link])
def test_a_promise_that_did_not_hold_says_why(link, monkeypatch):
    monkeypatch.setattr(steps_beyond, "_DISC_SAMPLES", 20)
    monkeypatch.setattr(steps_boxes, "_SAMPLES", 20)
    path, _, step = link.partition("?step=")
    reader = Reader(f"{link}&{HARDER.get(link, HARD[path])}")
    outcomes = {verdict.outcome for verdict in reader.all(Verdict)}
    if step in WITHOUT_A_VERDICT.get(path, ()):
        assert outcomes == set()
        return
    assert outcomes - {"holds"}, "These settings no longer break the promise. Find harder ones."
    causes = [reason_for(run.scenario) for run in reader.page.view.runs if run.judged]
    notes = " ".join(note.text for note in reader.all(Note))
    assert any(causes) and all(reason.cause in notes for reason in causes if reason), notes


@pytest.mark.parametrize(
    ("link", "label"),
    [
        ("/rules?dim=4&target=x9", "Bits"),
        ("/sandwich?dim=3&degree=30", "Degree"),
        ("/sandwich?solver=clarabel&degree=25&step=exercises", "Solver"),
        ("/one-sided?samples=1e9", "Samples m"),
    ],
)
def test_a_message_names_a_control_as_the_page_labels_it(link, label):
    (message,) = Reader(link).errors
    assert label in message and not re.search(r"\bdim\b|\w='", message), message


@pytest.mark.parametrize(
    ("link", "message"),
    [
        (
            "/playground?step=sweep&vary=epsilon",
            "Keys to vary: 'epsilon' is not KEY=VALUES. Write, for example, epsilon=0.02,0.05.",
        ),
        (
            "/playground?step=sweep&vary=epsilon=7",
            "Keys to vary: epsilon: '7' is out of range. Use a number from 0.001 to 0.5.",
        ),
        ("/one-sided?step=needed&epsilons=0.1,x", "Values of ε: 'x' is not a number. Use a number from 0.001 to 0.5."),
        (
            "/sandwich?loss=hinge&degree=14&step=exercises",
            "Degree d: 14 is out of range for the hinge. Use 0 to 12. Or set Loss to “absolute”.",
        ),
    ],
)
def test_a_message_blames_the_control_that_was_set_and_keeps_its_example(link, message):
    assert Reader(link).errors == [message]
