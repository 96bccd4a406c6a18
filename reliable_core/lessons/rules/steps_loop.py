"""Figure 2 as a listing with its current line lit, and the buttons that step or play through it."""

from collections.abc import Iterator
from itertools import product

from reliable_core.figures.views.rule_words import rule_of, rules_of
from reliable_core.learners.disjunction import Round
from reliable_core.lessons.rules.pictures import LINES, inside_a_round
from reliable_core.lessons.rules.rounds import clamp_position, rounds_of
from reliable_core.lessons.rules.steps import position_slider
from reliable_core.methods.query_search import QuerySearch
from reliable_core.page.description.block import Block
from reliable_core.page.description.blocks import Figure, Listing, Rules
from reliable_core.page.description.controls import Widget
from reliable_core.page.description.view import Run, View, step
from reliable_core.page.prose.texts import Values, article
from reliable_core.page.state.settings import Settings
from reliable_core.scenario import Resolved


@step("loop", "The loop", inside_a_round)
def loop(settings: Settings) -> View:
    """Step through Figure 2, one line at a time."""
    run, line = Run(settings.scenario), settings["line"]

    def results() -> Iterator[Block]:
        rounds = rounds_of(run.report())
        number = 1 if settings["round"] == "all" else max(clamp_position(settings["round"], len(rounds)), 1)
        this = rounds[number - 1]
        yield position_slider("round", 1, len(rounds), number)
        yield _player(settings, number, len(rounds))
        yield Figure(inside_a_round(run.scenario, round=number, line=line))
        yield _listing(settings.resolved, this, line)
        yield Rules("H, the rules so far:", rules_of(this.after if line == "join" else this.before, run.scenario))

    def values() -> Values:
        first = rounds_of(run.report())[0]
        return {"M": first.limit, "slack": first.epsilon}

    return View(article=article("rules/loop", values), results=results, runs=[run])


def _player(settings: Settings, number: int, rounds: int) -> Widget:
    """Return the buttons Back, Play and Step, which move the setting `line`, and `round` with it."""
    moments = list(product(range(1, rounds + 1), LINES))

    def move(to: int) -> None:
        number, line = moments[to % len(moments)]
        settings.change(round=number, line=line)

    data = {"at": moments.index((number, settings["line"])), "last": len(moments) - 1}
    return Widget("round", "player", data, label="Player", also=("line",), on_change=move)


def _listing(s: Resolved, this: Round, line: str) -> Listing:
    off = "about ¼" if s.as_printed and this.limit > 1 else "½"
    code = [
        "Measure what H leaves uncovered.",
        f"Make the labels f″: {off} where covered, and flipped elsewhere.",
        "Ask the learner for its best rule.",
        "Add that rule to H.",
    ]
    head = f"Start with no rules. Repeat up to M = {this.limit} times:"
    return Listing(code, LINES.index(line), head, comment=_comment(s, this, line))


def _comment(s: Resolved, this: Round, line: str) -> str:
    """Return the sentence that says what this line does in this round."""
    if line == "estimate":
        return f"The rules so far leave **{this.uncovered:.0%}** of the map uncovered. Under ε/2, we would stop."
    if this.uncovered < s.epsilon / 2:
        return "Less than ε/2 is left uncovered, so there is little left to miss, and the loop ends."
    if line == "relabel":
        return (
            f"With this round’s slack of {this.epsilon:.2g}, + stays the likelier label only in nearly pure cells."
            + (" The search by queries gets the same effect from weights." if isinstance(s.method, QuerySearch) else "")
            + (" Covered cells now count against a rule." if s.as_printed else " Covered cells are coin tosses.")
        )
    if not this.kept:
        if line == "pick":
            return "No rule would lower the error on these labels, so the learner has nothing to add."
        return f"Nothing was added, so we stop at round {this.number} of {this.limit} and answer with H."
    rule = rule_of(this.concept, s)
    term = f" {rule.joiner} ".join(f"**{part}**" for part in rule.parts)
    if line == "pick":
        return f"The learner, which only counts errors on these labels, picks {term}."
    return f"{term} joins the rules, and covers {this.gain:.1%} more of the map."
