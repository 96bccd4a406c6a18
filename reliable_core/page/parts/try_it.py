"""Builds the step “Try it yourself”, in which the student's own classifier is judged beside the learner's."""

from collections.abc import Iterator, Sequence

from reliable_core.figures.pictures.challenges import Challenge, is_flat
from reliable_core.judge.rates import Rates, true_rates
from reliable_core.judge.verdict import verdict
from reliable_core.learners.tasks import Task
from reliable_core.page.description.block import Block
from reliable_core.page.description.blocks import Figure, Note, Number, Numbers, Readout
from reliable_core.page.description.controls import Button, Drag
from reliable_core.page.description.view import Run, View
from reliable_core.page.parts.examples import sidebar_for
from reliable_core.page.parts.verdicts import cause_of
from reliable_core.page.state.settings import Settings
from reliable_core.runs.report import Report, check_line

_TIE = 0.0005  # rates that are nearer than this look the same on the page
_RATE_WORDS = {
    "false_positive": "false alarms",
    "false_negative": "misses",
    "error": "mistakes",
    "accuracy": "accuracy",
}
_RULE_WORDS = {
    "fails": "You are over the limit",
    "undecided": "You are on the very edge of the limit",
    "holds": "You are within the limit",
}


def flat_run(settings: Settings, **changes: object) -> Run:
    """Return the page's run with these changes. If its points do not lie in a plane, it runs the ramp on the disc."""
    if is_flat(settings.scenario):
        return Run(settings.scenario.replace(**changes))
    shared = {name: settings[name] for name in ("task", "epsilon", "delta", "seed", "tau_plus", "tau_minus", "loss")}
    on_the_disc = settings.parameters.scenario(shared | {"domain": "ball", "target": "ramp"})
    return Run(on_the_disc.replace(**changes))


def try_it_view(challenge: Challenge, run: Run, settings: Settings, words: str, main: Sequence[Block]) -> View:
    """Return the view in which the student places a classifier for the run's problem."""
    name = challenge.setting

    def results() -> Iterator[Block]:
        picture, report = challenge.picture(run.scenario, **{name: settings[name]}), run.report()
        yours = true_rates(challenge.classifier(run.scenario, settings[name]), run.scenario.f)
        task = report.scenario.goal.task
        readouts = [
            Readout(panel, [_true_numbers(rates, task)]) for panel, rates in enumerate((yours, report.achieved))
        ]
        yield Figure(picture, readouts, drag=Drag(name))
        yield _standing(yours, report)
        yield from cause_of(run, button=run.scenario.f == settings.scenario.f)

    start_again = Button("start-again", {name: None}, label="Start again")
    return View(words, main, controls=[start_again], results=results, runs=[run], sidebar=sidebar_for(run, settings))


def _true_numbers(rates: Rates, task: Task) -> Numbers:
    """Return the rates that the task's promise is about. They are the judge's, over all points."""
    names = (*task.limited_rates, task.compared_rate)
    return Numbers(*(Number(_RATE_WORDS[name], f"{getattr(rates, name):.1%}", "true rate") for name in names))


def _standing(yours: Rates, report: Report) -> Note:
    """Return whether the student's classifier keeps the learner's rule, and if it does, whom it beats."""
    s = report.scenario
    *limits, _ = verdict(s.goal, s.epsilon, yours, report.optimum).checks
    lines = {outcome: [check_line(s.task, one) for one in limits if one.verdict == outcome] for outcome in _RULE_WORDS}
    outcome = next(outcome for outcome in _RULE_WORDS if lines[outcome])
    rule = f"{_RULE_WORDS[outcome]}: {'; '.join(lines[outcome])}"
    if outcome != "holds":
        return Note(rule, "fails" if outcome == "fails" else "note")
    name = s.goal.task.compared_rate
    own, learners, yardsticks = (getattr(rates, name) for rates in (yours, report.achieved, report.optimum.rates))
    better = 1 if name == "accuracy" else -1
    leads = [better * (own - other) for other in (learners, yardsticks)]
    against_learner, against_yardstick = (
        "beat" if lead > _TIE else "trail" if lead < -_TIE else "match" for lead in leads
    )
    text = (
        f"{rule}. On {_RATE_WORDS[name]} you {against_learner} the learner, and you {against_yardstick} the "
        f"yardstick’s {yardsticks:.1%}."
    )
    if against_yardstick == "beat" and any(one.value > s.goal.tolerance(one.name) + yours.margin for one in limits):
        text += " You can, because you spend some of the slack ε, which the yardstick may not."
    return Note(text, "note" if against_learner == "trail" else "holds")
