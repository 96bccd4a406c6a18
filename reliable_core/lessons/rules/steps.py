"""The first steps (the rules round by round, the proof and the decoy), and the parts that later steps share."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from reliable_core.figures.movable import Term
from reliable_core.figures.views.cube import map_of, terms_of
from reliable_core.figures.views.karnaugh import KarnaughMap
from reliable_core.figures.views.rule_words import Rule, rule_of, rules_of
from reliable_core.learners.hypotheses import Concept
from reliable_core.lessons.rules import pictures, pictures_proof
from reliable_core.lessons.rules.decoy import Decoy, decoy_of
from reliable_core.lessons.rules.rounds import clamp_position, count_kept_rounds, rounds_of, rules_after
from reliable_core.page.description.block import Block
from reliable_core.page.description.blocks import Figure, Note, Number, Numbers, Rules, Verdict
from reliable_core.page.description.controls import EPSILON, Slider
from reliable_core.page.description.view import Run, View, step
from reliable_core.page.parts.examples import sidebar_for
from reliable_core.page.parts.verdicts import explanation, judgement, verdict_of
from reliable_core.page.prose.texts import article
from reliable_core.page.state.settings import Settings

TERMS = Slider("terms", [*range(1, 13), 16, 24, 32])


def position_slider(name: str, first: int, last: int, value: int) -> Slider:
    """Return a slider for a round or a level. It comes among the results, as only the run can say what `last` is."""
    return Slider(name, range(first, last + 1), lambda place: f"{place} of {last}", value=value)


def verdict_after(run: Run, shown: int, last: int) -> Verdict:
    """Return the run's verdict. If an earlier round is shown, its title says that it is about the last round."""
    verdict = verdict_of(run)
    return verdict if shown == last else replace(verdict, title=f"{verdict.title} after round {last}")


def rounds_on_the_disc(
    words: str, settings: Settings, run: Run, summary: Callable[[int, int], Block], note: Note
) -> View:
    """Return the view of a step that shows its own example on the disc, round by round.

    `summary` is given the round that is shown and the last round, and returns what stands beside the picture.
    """

    def results() -> Iterator[Block]:
        last = count_kept_rounds(run.report())
        shown = clamp_position(settings["round"], last)
        yield position_slider("round", 0, last, shown)
        yield Figure(pictures.rules(run.scenario, round=settings["round"]))
        yield summary(shown, last)
        yield verdict_after(run, shown, last)
        yield from explanation(run, button=False)
        yield note

    return View(words, controls=[EPSILON], results=results, runs=[run], sidebar=sidebar_for(run, settings))


def _note_if_off_the_map(rule: Rule, term: Term, layout: KarnaughMap) -> Rule:
    shown = sum(abs(literal) in layout.variables for literal in term)
    if shown == len(term):
        return rule
    return rule._replace(counts=["partly off the map" if shown else "off the map"])


@step("rules", "Rules", pictures.rules)
def rules(settings: Settings) -> View:
    """Show the rules round by round, on the map and in words."""
    run, spam = Run(settings.scenario), settings["target"] == "spam"

    def in_words(concept: Concept) -> list[Rule]:
        rules, terms = rules_of(concept, run.scenario), terms_of(concept)
        if len(rules) != len(terms):  # polynomials, which have no variables to miss
            return rules
        layout = map_of(settings.resolved)
        return [_note_if_off_the_map(rule, term, layout) for rule, term in zip(rules, terms, strict=True)]

    def results() -> Iterator[Block]:
        report = run.report()
        last = count_kept_rounds(report)
        number = clamp_position(settings["round"], last)
        yield position_slider("round", 0, last, number)
        yield Figure(pictures.rules(run.scenario, round=settings["round"]))
        so_far, final = (in_words(rules_after(report, i)) for i in (number, last))
        to_come = [rule._replace(faint=True) for rule in final if rule not in so_far]
        heading = f"After round {number} of {last}, {'call it spam' if spam else 'say +'} if any of these holds:"
        yield Rules(heading if last else "No round found a rule that gains anything.", so_far + to_come)
        yield verdict_after(run, number, last)
        yield from explanation(run)

    return View(
        article=article("rules/rules", lambda: {"s": settings["terms"]}),
        controls=[EPSILON, TERMS],
        results=results,
        runs=[run],
    )


@step("proof", "The paper’s induction", pictures_proof.proof)
def shrinking_gap(settings: Settings) -> View:
    """Show the induction that proves Theorem 2."""
    run = Run(settings.scenario)

    def results() -> Iterator[Block]:
        limit = rounds_of(run.report())[0].limit
        yield position_slider("round", 0, limit, clamp_position(settings["round"], limit))
        yield Figure(pictures_proof.proof(run.scenario, round=settings["round"]))
        yield from judgement(run)

    return View(
        "The paper proves Theorem 2 by following **dᵢ**, how much less of the map we cover than the yardstick does "
        "after round i. One of the yardstick’s s rules holds at least 1/s of that, and our round covers nearly as "
        "much (**Lemma 5**), so dᵢ shrinks like (1 − 1/s)ⁱ. Now suppose that our rules say + about as often as the "
        "best rules do, and are rarely wrong when they do. Then they must catch about as many of the positives "
        "(**Lemma 6**).",
        controls=[TERMS, EPSILON],
        results=results,
        runs=[run],
    )


@step("decoy", "The decoy", pictures.decoy)
def decoy(settings: Settings) -> View:
    """Show why the learner refuses a term that is usually right."""
    run = Run(settings.scenario)

    def results() -> Iterator[Block]:
        yield Figure(pictures.decoy(run.scenario))
        if (found := decoy_of(settings.resolved)) is None:
            yield Note("Nothing of the kind tempts the learner here.", "note")
        else:
            yield Rules("The most tempting rule:", [rule_of(found.term, run.scenario)], "accent")
            yield Numbers(
                Number("it offers", f"{found.odds:,.1f}", "catches for each false alarm"),
                Number("a round demands", f"{found.price:,.0f}", "catches for each false alarm"),
            )
            yield Note(_describe_fate(found, settings["epsilon"]), "note")
        yield from judgement(run)

    return View(
        "A **decoy** is a rule that is usually right, but not always. A learner that only counts errors would take "
        "it. Our rounds must share the slack **ε**, so each can afford very few false alarms. A round takes a rule "
        "only if it catches a great many positives for each false alarm that it raises.",
        main=[EPSILON],
        results=results,
        runs=[run],
    )


def _describe_fate(found: Decoy, epsilon: float) -> str:
    cost = f"{found.false_alarms:.3f} to false₊, {'over' if found.false_alarms > epsilon else 'within'} ε"
    if found.taken:
        return f"Taken. It is so nearly pure that it adds only {cost}. Lower ε to raise the price."
    if found.odds >= found.price:
        return f"Left out, though it meets the price: the learner stopped without it. It would add {cost}."
    return (
        f"Refused. It would catch {found.catches:.0%} more of all points, but add {found.false_alarms:.3f} to false₊. "
        f"A round may spend only {found.slack:.2g}."
    )
