"""A homework question, and the variant of it that each student gets."""

import dataclasses
import hashlib
import json
import sys
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import product
from math import prod
from typing import Any, ClassVar, Self

from reliable_core.exercises.exercise import Marking
from reliable_core.exercises.problems import target_scene
from reliable_core.judge.optimum import optimum
from reliable_core.page.description.block import Block
from reliable_core.page.description.blocks import Figure, Note
from reliable_core.page.description.controls import Drag, Field
from reliable_core.runs.pipeline import check_scenario
from reliable_core.scenario import KEYS, Resolved, Scenario, keys_in_use
from reliable_core.scenario.keys import as_text
from reliable_core.teaching import fields
from reliable_core.teaching.questions.placeholders import fill_in, fill_in_markdown, names_in
from reliable_core.utils.errors import ScenarioError, quote_value, suggestion

MAX_VARIANTS = 200
MAX_ANSWER = 20_000  # characters
SECRETS = ("answer", "solution")  # the fields that never reach a student

_MAX_SHOWN_FORMULA = 200  # characters

Variant = Mapping[str, Any]  # one value for each name that a question varies
Write = Callable[[Any], None]  # keeps a student's new answer


@dataclass(frozen=True)
class Question:
    """What every kind of question has. Only the result of `in_variant` can be shown or marked."""

    id: str
    text: str
    scenario: Mapping[str, Any] = field(default_factory=dict)
    vary: Mapping[str, tuple[Any, ...]] = field(default_factory=dict)
    points: float = 1
    markdown: bool = False  # whether its texts are Markdown with mathematics, as in a course file of format 2

    kind: ClassVar[str]  # its name in a course file
    needs_a_problem: ClassVar[bool] = True  # so it shows its picture and its settings even with no `scenario`
    shows_formula: ClassVar[bool] = False  # whether to show f's formula, which can give an answer away
    answered_in_picture: ClassVar[bool] = False  # whether the student can move things in its picture

    # Reading it from a course file

    @classmethod
    def from_table(cls, table: Mapping[str, Any], markdown: bool = False) -> Self:
        """Read a [[question]]. This checks only its shape, and `check` its sense."""
        fields.refuse_unknown(table, ("kind", *(one.name for one in dataclasses.fields(cls) if one.name != "markdown")))
        vary = {
            _canonical_name(name): fields.values(given, f"vary.{name}", "vary = { eta = [0.1, 0.2] }")
            for name, given in fields.subtable(table, "vary", "{ eta = [0.1, 0.2] }").items()
        }
        if (count := prod(map(len, vary.values()))) > MAX_VARIANTS:
            raise ScenarioError(f"it makes {count:,} variants.", f"Use at most {MAX_VARIANTS}.", key="vary")
        points = fields.number(table, "points", 1_000)
        return cls(
            id=fields.text(table, "id", 'Give it a short name for its column of marks, such as id = "band".', 40),
            text=fields.text(table, "text", 'Write the question as text = "…".'),
            scenario={
                _canonical_name(n): v for n, v in fields.subtable(table, "scenario", '{ target = "ramp" }').items()
            },
            vary=vary,
            points=1 if points is None else points,
            markdown=markdown,
            **cls.read_own_fields(table),
        )

    @classmethod
    def read_own_fields(cls, table: Mapping[str, Any]) -> dict[str, Any]:
        """Return the fields that only this kind has."""
        return {}

    def check(self) -> None:
        """Refuse a question that makes no sense. This runs no learner."""
        check_scenario(self.problem)

    def check_vary(self) -> None:
        """Refuse a varied name that the question never uses."""
        used = {name for text in self.shown_texts for name in names_in(text, self.markdown)}
        used.update(*(names_in(as_text(value)) for value in self.scenario.values()))
        for name in self.vary:
            if name not in KEYS and name not in used:
                problem = f"{quote_value(name)} is no key of a scenario, and the question has no {{{name}}}."
                is_argument = any(f"{{{name}}}" in text for text in self.shown_texts) and self.markdown
                remedy = f"As an argument in a formula, write {{{{{name}}}}}." if is_argument else None
                raise ScenarioError(problem, remedy or suggestion(name, KEYS), key="vary")

    @property
    def shown_texts(self) -> tuple[str, ...]:
        """The texts that a student sees, in which {name} may stand for a varied value."""
        return (self.text,)

    @property
    def written_texts(self) -> tuple[str, ...]:
        """Those texts, and any that only the teacher sees."""
        return self.shown_texts

    @property
    def points_in_words(self) -> str:
        return f"{self.points:g}\u00a0{'point' if self.points == 1 else 'points'}"

    # Its variants

    def variants(self) -> Iterator[Variant]:
        return (dict(zip(self.vary, values, strict=True)) for values in product(*self.vary.values()))

    def variant_for(self, student: str) -> Variant:
        """Return the student's variant. Hand-ins are marked by this rule, so it never changes."""

        def drawn(name: str) -> int:
            return int.from_bytes(hashlib.sha256(json.dumps([name_key(student), self.id, name]).encode()).digest())

        return {name: values[drawn(name) % len(values)] for name, values in self.vary.items()}

    def in_variant(self, variant: Variant) -> Self:
        """Return the question with the variant's values in its scenario, and in place of each {name}."""
        settings = {
            n: fill_in(v, variant, is_formula=n == "target") if isinstance(v, str) else v
            for n, v in self.scenario.items()
        }
        posed = replace(self, vary={}, scenario=settings | {n: v for n, v in variant.items() if n in KEYS})
        return posed.with_values(posed.problem.to_dict() | dict(variant))

    def with_values(self, values: Variant) -> Self:
        """Return the question with these values in place of each {name} in its texts."""
        return replace(self, text=self.filled(self.text, values))

    def filled(self, text: str, values: Variant) -> str:
        """Return one of its texts with these values in it."""
        return fill_in_markdown(text, values) if self.markdown else fill_in(text, values)

    @property
    def problem(self) -> Resolved:
        """The question's scenario, with every default filled in."""
        return Scenario.from_dict(self.scenario).resolved()

    # Answering it. Nothing here marks an answer, or shows a solution.

    def controls(self, name: str, store_name: str, answer: Any, write: Write) -> list[Block]:
        """Return what the student answers with. The browser keeps what they type under `store_name`."""
        typed = "" if answer is None else as_text(answer)
        return [
            replace(self.box, name=name, max_length=MAX_ANSWER, store_name=store_name, value=typed, on_change=write)
        ]

    @property
    def box(self) -> Field:
        """The label and the shape of the box in which the answer is typed."""
        return Field("", label="Your answer")

    def read_answer(self, answer: Any) -> Any:
        """Return the answer as a hand-in holds it, or raise ScenarioError if it cannot be read."""
        return answer

    def answer_in_words(self, answer: Any) -> str:
        """Return an answer from a hand-in as a person would read it, whatever it holds."""
        return as_text(answer) if isinstance(answer, str | float) else quote_value(answer, MAX_ANSWER)

    def fits_its_controls(self, answer: Any) -> bool:
        """Return whether the page can show this answer, which comes from a file and may be anything."""
        if isinstance(answer, str):
            return len(answer) <= MAX_ANSWER
        return isinstance(answer, int | float) and abs(answer) <= sys.float_info.max

    @property
    def has_a_picture(self) -> bool:
        return self.needs_a_problem or bool(self.scenario)

    def picture(self, answer: Any) -> list[Block]:
        """Return the picture of f, with the student's answer on it if this kind draws one."""
        return [Figure(target_scene(self.problem))] if self.has_a_picture else []

    def tip(self, answer: Any) -> str:
        """Return a sentence on how to answer."""
        return ""

    def answer_after(self, answer: Any, move: Mapping[str, str]) -> Any:
        """Return the answer after a move in the picture. Only a kind that is `answered_in_picture` needs this."""
        return answer

    def results(self, answer: Any, drag: Drag) -> Iterator[Block]:
        """Yield all that the page shows beside the controls. `drag` takes the moves that are made in the picture."""
        try:
            readable, faults = None if answer is None else self.read_answer(answer), []
        except ScenarioError as error:
            readable, faults = None, [Note(error.message(), "fails")]
        for block in self.picture(readable):
            yield replace(block, drag=drag) if isinstance(block, Figure) and self.answered_in_picture else block
        yield from faults
        if tip := self.tip(readable):
            yield Note(tip)
        if self.needs_a_problem:
            yield Note(self.settings_in_words())

    def settings_in_words(self) -> str:
        s, shown = self.problem, {*self.scenario, "epsilon", "eta", "tau_plus", "tau_minus"}
        names = [name for name in keys_in_use(s) if name in shown - {"task", "target", "domain"}]
        values = ", ".join(f"{KEYS[name].symbol or name} = {as_text(getattr(s, name))}" for name in names)
        f = f" f(x) = {s.formula}" if self.shows_formula and len(s.formula) < _MAX_SHOWN_FORMULA else ""
        return f"Task: {s.goal.task.title.lower()}, on {s.space.in_words}, with {values}.{f}"


@dataclass(frozen=True)
class MarkedQuestion(Question, ABC):
    """A question that is marked by computing with the answer."""

    runs_a_formula: ClassVar[bool] = False  # whether marking runs the student's formula, and so needs a time limit

    @abstractmethod
    def mark(self, answer: Any) -> Marking:
        """Mark an answer as a hand-in holds it, or raise ScenarioError if it cannot be read.

        The reason is plain text for the student's feedback, and may give the solution away.
        """

    def is_right(self, answer: Any) -> bool:
        return self.mark(answer).passed

    @abstractmethod
    def solve(self) -> str:
        """Return a right answer in words, or raise ScenarioError if the question cannot tell right from wrong."""

    def right_answer(self) -> Any:
        """Return a right answer as a hand-in would hold it."""
        return self.solve()

    @property
    def first_answer(self) -> Any:
        """The answer that the page starts with, or None if it starts with none."""
        return None


def answer_text(answer: Any) -> str:
    """Return an answer from a hand-in as text, or raise ScenarioError if it is something else or too long."""
    if not isinstance(answer, str | int | float):
        raise ScenarioError(f"{quote_value(answer)} is not text.")
    if len(text := as_text(answer)) > MAX_ANSWER:
        raise ScenarioError(f"it has over {MAX_ANSWER:,} characters.")
    return text


def with_needed_accuracy(marking: Marking, problem: Scenario) -> Marking:
    """Add to the reason why a student's classifier failed how accurate it had to be."""
    if marking.passed:
        return marking
    best = optimum(problem.f, problem.goal).rates.accuracy
    return Marking(
        False,
        f"{marking.text} A right answer keeps the rule, and comes within ε = {problem.epsilon:g} of the "
        f"{problem.goal.task.yardstick}, whose accuracy is {best:.1%}.",
    )


def name_key(student: str) -> str:
    """Return a key for comparing names, which is the same however a name is spaced, capitalised or encoded."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", student).upper().casefold())
    kept = "".join(letter for letter in folded if not letter.isspace() and unicodedata.category(letter) != "Cf")
    return kept.replace("i̇", "i")  # the small form of a Turkish İ keeps its dot as a sign of its own


def describe_variant(variant: Variant) -> str:
    return ", ".join(f"{name} = {as_text(value)}" for name, value in variant.items())


def _canonical_name(name: str) -> str:
    """Return the usual spelling of a scenario's key, or any other name as it is."""
    key = name.strip().lower().replace("-", "_")
    return key if key in KEYS else name
