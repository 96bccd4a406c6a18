"""The Scenario record, its dependent defaults, and the combinations that have an algorithm."""

import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields, replace
from typing import Any, Literal, Self

from reliable_core.errors import ScenarioError, quoted, suggestion
from reliable_core.learners.sandwich.limits import check_solver, default_degree
from reliable_core.problem.domains import DOMAINS, LISTED_BITS, Domain
from reliable_core.problem.formula.syntax import parse
from reliable_core.problem.oracles import Labels, TargetOracle
from reliable_core.problem.presets import Preset, presets_for
from reliable_core.problem.targets import Target
from reliable_core.scenario.keys import FORMAT, KEYS, key_named

MAX_REAL_DIM = 10
MAX_HINGE_DEGREE = 12
RELIABLE_TASKS = ("positive", "negative", "full")


@dataclass(frozen=True, kw_only=True)
class Scenario:
    """Every setting of one run. docs/scenarios.md describes the keys.

    A key whose default depends on the others stays None until `resolved()`.
    """

    format: int = FORMAT
    domain: str = "ball"
    dim: int | None = None
    target: str | None = None
    eta: float = 0.1
    task: str = "positive"
    terms: int | None = None
    learner: str | None = None
    labels: Labels = "weights"
    epsilon: float = 0.05
    delta: float = 0.05
    tau_plus: float = 0.0
    tau_minus: float = 0.0
    loss: Literal["absolute", "hinge"] = "absolute"
    degree: int | None = None
    solver: str = "auto"
    samples: int | Literal["theory"] | None = None
    repeats: int | Literal["theory"] = 1
    seed: int = 0
    as_printed: bool = False

    def __new__(cls, *_: object, **settings: object) -> Self:
        for name in settings:
            if name not in KEYS:
                raise ScenarioError(f"Unknown key {quoted(name)}. {suggestion(name, KEYS)}")
        return super().__new__(cls)

    def __post_init__(self) -> None:
        for field in fields(self):
            value = getattr(self, field.name)
            object.__setattr__(self, field.name, field.default if value is None else KEYS[field.name].read(value))
        object.__setattr__(self, "solver", check_solver(self.solver))
        if self.target is not None and self.target.lower() in presets_for(self.domain):
            object.__setattr__(self, "target", self.target.lower())
        self._check_problem()
        self._check_combination()

    @classmethod
    def from_dict(cls, settings: Mapping[str, Any]) -> Self:
        """From the keys of a file or a link, where numbers may be text and case does not matter."""
        named = {str(name).strip().lower(): value for name, value in settings.items()}
        if named.get("format") is not None:  # first, since a later format may well have keys that are unknown here
            KEYS["format"].read(named["format"])
        return cls(**{key_named(name).name: value for name, value in settings.items()})

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    def replace(self, **changes: Any) -> Self:
        return replace(self, **changes)

    def resolved(self) -> Self:
        """The same scenario with every default filled in."""
        if None not in (self.dim, self.target, self.terms, self.learner, self.degree, self.samples):
            return self
        on_cube, preset = self.domain == "cube", self.preset
        loss = "absolute" if self.task != "sandwich" and self.learner == "polynomial" else self.loss
        defaults = {
            "dim": self.space.dim,
            "target": preset and preset.name,
            "terms": preset.terms if preset and self.task in RELIABLE_TASKS else 1,
            "learner": "fourier" if self._past_listing else "erm",
            "degree": default_degree(self.space, loss),
            "samples": 10**7 if on_cube and self.task != "sandwich" else 2_000,
        }
        return self.replace(**{name: value for name, value in defaults.items() if getattr(self, name) is None})

    def oracle(self) -> TargetOracle:
        """A fresh oracle for this scenario's target, to hand to a learner."""
        by_lp = self.task == "sandwich"
        labels = "weights" if by_lp or self.by_queries else self.labels
        return TargetOracle(self.f, self.space, self.seed, labels, counts=not by_lp)

    @property
    def preset(self) -> Preset | None:
        """The preset that `target` names, or by default the first that fits the dimension. None for a formula."""
        presets = presets_for(self.domain)
        if self.target is not None:
            return presets.get(self.target)
        fitting = (preset for preset in presets.values() if self.dim is None or preset.least_dim <= self.dim)
        return next(fitting, next(iter(presets.values())))

    @property
    def formula(self) -> str:
        return self.preset.formula if self.preset else self.target or ""

    @property
    def space(self) -> Domain:
        own = self.preset.dim if self.preset else None
        return DOMAINS[self.domain](self.dim or own or (12 if self.domain == "cube" else 2))

    @property
    def f(self) -> Target:
        return Target(self.formula, self.space, self.eta if parse(self.formula).uses("eta") else 0.0)

    @property
    def by_queries(self) -> bool:
        """Whether the learner chooses its points (Corollary 1), and so ignores `samples` and `labels`."""
        return self.task != "sandwich" and (self.learner == "fourier" or self._past_listing)

    @property
    def _past_listing(self) -> bool:
        return self.domain == "cube" and not self.space.listed

    def _check_problem(self) -> None:
        if self.domain != "cube" and self.space.dim > MAX_REAL_DIM:
            raise ScenarioError(
                f"dim: {self.dim} is out of range for the {self.domain}. Use 1 to {MAX_REAL_DIM}, or domain='cube'.",
                "dim",
            )
        name = (self.target or "").lower()
        if self.preset is None and (elsewhere := [domain for domain in DOMAINS if name in presets_for(domain)]):
            raise ScenarioError(
                f"target: the preset {name!r} belongs to the {elsewhere[0]}. Set domain={elsewhere[0]!r}, or choose "
                f"from {', '.join(presets_for(self.domain))}.",
                "target",
            )
        if self.preset and self.preset.least_dim > self.space.dim:
            raise ScenarioError(
                f"dim: {self.dim} is too few for the preset {self.preset.name!r}, which uses x{self.preset.least_dim}. "
                "Raise dim, or choose another target.",
                "dim",
            )
        try:
            Target(self.formula, self.space)
        except ScenarioError:
            if re.fullmatch(r"[a-z][a-z _-]+", name):
                offer = suggestion(name, presets_for(self.domain))
                message = f"target: {quoted(self.target)} is an unknown preset or variable. {offer}"
                raise ScenarioError(message, "target") from None
            raise

    def _check_combination(self) -> None:
        if self.task == "sandwich":
            if self.loss == "hinge" and (self.degree or 0) > MAX_HINGE_DEGREE:
                raise ScenarioError(
                    f"degree: {self.degree} is out of range for the hinge. Use 0 to {MAX_HINGE_DEGREE}, or "
                    "loss='absolute'.",
                    "degree",
                )
            return
        if self.task == "agnostic" and (self.terms or 1) > 1:
            raise ScenarioError(
                f"terms: {self.terms} cannot go with task='agnostic', since learning a disjunction agnostically is an "
                "open problem. Choose terms=1, or task='positive'.",
                "terms",
            )
        if self.learner == "fourier" and self.domain != "cube":
            raise ScenarioError(
                f"learner: 'fourier' needs the cube, not the {self.domain}. Choose 'erm' or 'polynomial'.", "learner"
            )
        if self._past_listing and (self.learner == "polynomial" or (self.learner, self.task) == ("erm", "agnostic")):
            raise ScenarioError(
                f"learner: {self.learner!r} with task={self.task!r} has to list the cube, which stops at {LISTED_BITS} "
                f"bits, and dim is {self.space.dim}. Choose learner='fourier', or fewer bits.",
                "learner",
            )
        if self.as_printed and self.by_queries and self.task != "agnostic":
            raise ScenarioError(
                "as_printed: true has no meaning for the learner that uses queries, which does not go through Lemma 4. "
                f"Turn it off, or choose learner='erm' on at most {LISTED_BITS} bits.",
                "as_printed",
            )


def keys_in_use(scenario: Scenario) -> tuple[str, ...]:
    """The keys that can change this scenario's result. The others are kept and ignored."""
    s = scenario.resolved()
    used = {"domain", "dim", "target", "task", "epsilon", "delta", "seed"}
    if s.f.tree.uses("eta"):
        used.add("eta")
    if s.task == "sandwich":
        used |= {"tau_plus", "tau_minus", "loss", "degree", "solver", "samples", "repeats"}
    else:
        used |= {"learner"} if s.task == "agnostic" else {"learner", "terms"}
        if s.learner == "polynomial":
            used |= {"degree", "solver"}
        if not s.by_queries:
            used |= {"labels"} if s.labels == "exact" else {"labels", "samples"}
            if s.terms != 1:
                used.add("as_printed")
    return tuple(name for name in KEYS if name in used)
