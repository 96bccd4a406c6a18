"""The course's opening case: a line that the student drags through a mailbox, and then the chances behind the marks."""

from dataclasses import replace

from reliable_core.exercises.problems import target_shading
from reliable_core.figures.movable import Count
from reliable_core.figures.picture import drawing
from reliable_core.figures.pictures.challenges import PLACE_A_HALFSPACE, require_flat
from reliable_core.figures.placements import HALFSPACE, numbers_in
from reliable_core.figures.scene import Area, Line, Mark, Points, Scene, join_curves
from reliable_core.figures.views import disc, placed
from reliable_core.figures.views.plane import PURE_NAMES, Plane
from reliable_core.learners.tasks import POSITIVE
from reliable_core.problem.oracles import TargetOracle
from reliable_core.problem.sample import Sample
from reliable_core.runs.pipeline import yardstick
from reliable_core.scenario import Resolved, Scenario

_IN_PLAIN_WORDS = {
    "says +": "spam folder",
    "says −": "inbox",
    "label +": "spam",
    "label −": "real letter",
    "yours": "your filter",
    disc.mistake_name(POSITIVE): "lost letter",
}
_COUNTS = (
    Count("false_positive", "letter lost", "letters lost"),
    Count("false_negative", "spam let through", "spam let through"),
)


def mailbox(scenario: Scenario) -> Sample:
    """Return the emails that the pictures show, which are the first that a learner would be given."""
    return TargetOracle(scenario.f, scenario.space, scenario.seed).draw(disc.MAX_SHOWN)


def count_mistakes(scenario: Scenario, halfspace: str) -> tuple[int, int]:
    """Return how many letters of the mailbox a placed line loses, and how many spam emails it lets through."""
    emails = mailbox(scenario)
    inbox, spam_folder, _ = PLACE_A_HALFSPACE.classifier(scenario, halfspace).probabilities(emails.points).T
    return round(spam_folder @ emails.zeros), round(inbox @ emails.ones)


@drawing("spam-filter", HALFSPACE)
def spam_filter(scenario: Resolved, halfspace: str) -> Scene:
    """Draw a line that the user has placed as a spam filter, with no symbol and no term of the field."""
    require_flat(scenario)
    emails, values = mailbox(scenario), numbers_in(halfspace)
    panel = placed.halfspaces_panel(
        Plane.of(scenario.f), HALFSPACE.name, ["+"], values, emails, POSITIVE, counts=_COUNTS
    )
    return Scene(
        [replace(panel, marks=list(map(_in_plain_words, panel.marks)))],
        f"A mailbox of {len(emails)} emails, and a filter placed by hand.",
    )


def _in_plain_words(mark: Mark) -> Mark:
    name = _IN_PLAIN_WORDS.get(mark.name, mark.name)
    if isinstance(mark, Points) and mark.hover:
        return replace(mark, name=name, hover=[name] * len(mark.hover))
    return replace(mark, name=name)


@drawing("hidden-chances", HALFSPACE)
def hidden_chances(scenario: Resolved, halfspace: str) -> Scene:
    """Draw the user's line over f, beside the best halfspace with no false positives."""
    require_flat(scenario)
    plane, values = Plane.of(scenario.f), numbers_in(halfspace)
    best = disc.outline(plane, yardstick(scenario, POSITIVE).classifier, "yardstick")
    panel = placed.halfspaces_panel(plane, HALFSPACE.name, ["+"], values, mailbox(scenario), POSITIVE, [best])
    shading = target_shading(scenario.f)
    pure = [ring for mark in shading if isinstance(mark, Area) and mark.name == PURE_NAMES[0] for ring in mark.rings]
    edge = Line(*join_curves(pure), ink="positive", width=1.6, name="edge of pure +")
    return Scene(
        [placed.over_shading(panel, [*shading, edge])],
        "The noise function f. The fainter the colour, the nearer the label is to a coin toss.",
    )
