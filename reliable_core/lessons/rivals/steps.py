"""The three methods on the page's problem, on problems that favour each, and in more dimensions."""

from collections.abc import Iterator

from reliable_core.experiments.repeats import Trial
from reliable_core.lessons.rivals import contest, pictures, pictures_charts, pictures_map
from reliable_core.lessons.rivals.contest import CASES, DIMENSIONS, SEEDS, TITLES, lead_over_yardstick
from reliable_core.lessons.rivals.later_work import WORKS
from reliable_core.lessons.sandwich.parts import tau_slider
from reliable_core.page.description.block import Block
from reliable_core.page.description.blocks import Figure, Note, Number, Numbers, Readout, Words
from reliable_core.page.description.controls import EPSILON, Choice, new_sample
from reliable_core.page.description.view import Run, View, step
from reliable_core.page.parts.sidebar import typeset_formula
from reliable_core.page.parts.verdicts import cause_of, verdict_of
from reliable_core.page.state.settings import Settings
from reliable_core.scenario import Scenario

_LOSS = Choice("loss", {"absolute": "absolute (the paper’s)", "hinge": "hinge"}, label="The LP’s loss")


def _runs(scenario: Scenario) -> list[Run]:
    return [Run(one, TITLES[approach]) for approach, one in contest.entrants(scenario).items()]


def _accuracy(run: Run, label: str = "accuracy") -> Number:
    rates = run.report().achieved
    return Number(
        label, f"{rates.accuracy:.1%}", f"false₊ {rates.false_positive:.1%}, false₋ {rates.false_negative:.1%}"
    )


def _own_sidebar(title: str, scenario: Scenario) -> list[Block]:
    """Return the sidebar of a step that has a problem of its own, and so does not offer the page's."""
    s = scenario.resolved()
    return [
        Words(f"**{title}**"),
        typeset_formula(s),
        Note(
            f"This step has its own problem, with ε = {s.epsilon:g}, τ₊ = τ₋ = {s.tau_plus:g} and {s.samples:,} "
            "examples. Your settings are kept for the other steps."
        ),
    ]


@step("methods", "Three methods", pictures.rivals)
def methods(settings: Settings) -> View:
    """Show the three methods on the same examples."""
    runs = _runs(settings.scenario)

    def results() -> Iterator[Block]:
        readouts = [Readout(i, [Numbers(_accuracy(run)), verdict_of(run)]) for i, run in enumerate(runs)]
        yield Figure(pictures.rivals(settings.scenario), readouts)
        for run in runs:
            yield from cause_of(run)

    return View(
        "Three methods get the same examples, and the same budget of τ + ε/2 for each kind of mistake. "
        "**Constrained ERM** searches for the most accurate pair of halfspaces within that budget. The **plug-in "
        "rule** estimates f by logistic regression on half of the examples, and uses the rest to choose two "
        "thresholds on its estimate.",
        main=[tau_slider(settings)],
        controls=[_LOSS],
        results=results,
        runs=runs,
        wide=True,
    )


@step("frontier", "Accuracy and mistakes", pictures_charts.frontier)
def frontier(settings: Settings) -> View:
    """Show how each method trades mistakes for accuracy."""
    runs = _runs(settings.scenario)

    def results() -> Iterator[Block]:
        yield Figure(pictures_charts.frontier(settings.scenario))
        yield Numbers(*(_accuracy(run, run.name) for run in runs))

    return View(
        "Allowing more mistakes buys more accuracy. If we knew f, putting thresholds on it would give the best "
        "trade of all, which is the dotted line. The dashed line shows the best pairs of halfspaces. The plug-in "
        "rule holds back part of its budget to be safe, so compare the methods at equal mistakes, and not at equal "
        "τ.",
        main=[tau_slider(settings)],
        controls=[EPSILON, _LOSS],
        results=results,
        runs=runs,
    )


@step("winners", "Who wins", pictures.winners)
def winners(settings: Settings) -> View:
    """Show, for each method, a problem on which it usually wins."""
    case = CASES[settings["case"]]
    scenario = contest.own_scenario(case.target, settings["seed"])
    runs, bound = _runs(scenario), scenario.tau_plus + scenario.epsilon

    def results() -> Iterator[Block]:
        won = contest.count_wins(scenario)
        readouts = [
            Readout(i, [Numbers(_accuracy(run), Number("wins", f"{won[approach]} of {SEEDS}", "samples"))])
            for i, (approach, run) in enumerate(zip(TITLES, runs, strict=True))
        ]
        yield Figure(pictures.winners(scenario, case=settings["case"]), readouts)
        yield Words(_describe_winner(scenario, settings["case"]))

    return View(
        f"The winner is the most accurate method whose false₊ and false₋ are each within τ + ε = {bound:.0%}. "
        f"**{case.title}.** {case.about}",
        main=[Choice("case", {name: one.title for name, one in CASES.items()}, "bare")],
        controls=[new_sample(settings)],
        results=results,
        runs=runs,
        wide=True,
        sidebar=_own_sidebar(case.title, scenario),
    )


def _describe_winner(scenario: Scenario, favourite: str) -> str:
    """Name the winner on the sample that is drawn. The reason is given only if it is the usual one."""
    if (first := contest.winner(contest.trials_of(scenario, "This sample", 0))) is None:
        return "On the sample shown, no method stays within τ + ε."
    won = f"**{TITLES[first]} wins** on the sample shown."
    return f"{won} {CASES[first].why}" if first == favourite else f"{won} {TITLES[favourite]} usually does, here."


def _describe_highest_dimension(trials: dict[str, Trial], scenario: Scenario) -> str:
    """Say who is least accurate, and whose true mistakes pass the budget that it had on its sample."""
    names = {approach: one.method.title for approach, one in contest.entrants(scenario).items()}
    budget = scenario.tau_plus + scenario.epsilon / 2
    last = min(trials, key=lambda name: trials[name].achieved.accuracy)
    over = [
        names[name]
        for name, one in trials.items()
        if max(one.achieved.false_positive, one.achieved.false_negative) > budget
    ]
    spent = f"is exceeded by {' and '.join(over)}" if over else "is kept by all three"
    return (
        f"On this sample in {DIMENSIONS[-1]} dimensions, **{names[last]} is the least accurate**. The budget of "
        f"{budget:.0%} for each kind of mistake {spent}."
    )


@step("dimension", "More dimensions", pictures_charts.dimension)
def dimension(settings: Settings) -> View:
    """Show how the three methods fare as the dimension grows."""
    highest = contest.ramps(settings.scenario)[DIMENSIONS[-1]]

    def results() -> Iterator[Block]:
        yield Figure(pictures_charts.dimension(highest))
        trials = contest.trials_by_dimension(highest)[DIMENSIONS[-1]]
        where = f"points over the yardstick, n = {DIMENSIONS[-1]}"
        leads = {name: f"{lead_over_yardstick(one):+.1f}".replace("-", "−") for name, one in trials.items()}
        yield Numbers(*(Number(TITLES[name], lead, where) for name, lead in leads.items()))
        yield Words(_describe_highest_dimension(trials, highest))

    return View(
        "As the dimension grows, the LP must lower its degree to stay small. Constrained ERM can only search locally, "
        "since an exact search is out of reach. The plug-in rule keeps its budget with chance 1 − δ, but nothing "
        "promises that it is accurate.",
        main=[_LOSS],
        controls=[new_sample(settings)],
        results=results,
        runs=_runs(highest),
        wide=True,
        sidebar=_own_sidebar("Ramp", highest),
    )


@step("after", "What came after", pictures_map.after)
def after(settings: Settings) -> View:
    """Show some later work."""
    work = WORKS[settings["work"]]
    return View(
        "So why not just threshold a probability? Often you should. But its accuracy rests on estimating f, and "
        "constrained ERM’s on a search that is intractable for most classes. The paper promises both accuracy and "
        "polynomial time on the ball, for **every** f and each fixed ε. Later work took that further.",
        main=[Choice("work", {name: str(one.year) for name, one in WORKS.items()}, "bare")],
        results=lambda: [
            Figure(pictures_map.after(settings.scenario, work=settings["work"])),
            Note(f"{work.authors}, {work.source}. {work.finding}", "plain"),
        ],
        sidebar=[Note("This step takes no noise function. Yours is kept for the other steps.")],
    )
