"""What each key may hold. Python, files, links, flags and controls all read their values through this table."""

from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from numbers import Real
from typing import Any, Literal

from reliable_core.errors import ScenarioError, quoted, suggestion
from reliable_core.problem.domains import DOMAINS
from reliable_core.problem.oracles import MAX_COUNTS

FORMAT = 1
_TRUTHS = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}


@dataclass(frozen=True)
class Key:
    name: str
    kind: Literal["integer", "number", "choice", "text", "flag"]
    help: str
    low: float = 0
    high: float = 0
    words: tuple[str, ...] = ()  # the choices, or what may stand in place of a number

    def read(self, value: object) -> Any:
        """The value in its one canonical form, however it was spelt."""
        if hasattr(value, "item") and getattr(value, "ndim", None) == 0:  # a NumPy scalar
            value = value.item()
        if not isinstance(value, str | Real):
            raise self._refuse(value, "is not a single value")
        word = value.strip().lower() if isinstance(value, str) else quoted(value).lower()
        if word in self.words:
            return word
        match self.kind:
            case "choice":
                raise ScenarioError(
                    f"{self.name}: {quoted(value)} is unknown. {suggestion(word, self.words)}", self.name
                )
            case "flag" if word not in _TRUTHS:
                raise self._refuse(value, "is neither true nor false")
            case "flag":
                return _TRUTHS[word]
            case "text":
                return " ".join((value if isinstance(value, str) else word).split())
        return self._number(value, word)

    def _number(self, value: object, word: str) -> int | float:
        try:
            number = Decimal(word.replace("−", "-"))  # exact, so 1e7 and a count of 18 digits are both whole
        except InvalidOperation:
            hint = " (write decimals with a point, and no thousands separator)" if "," in word else ""
            raise self._refuse(value, f"is not a number{hint}") from None
        if number.is_nan():
            raise self._refuse(value, "is not a number")
        if self.name == "format" and number > FORMAT:
            raise ScenarioError(
                f"format: {quoted(value)} is a later format than this version reads ({FORMAT}). Upgrade reliable-lab.",
                "format",
            )
        if not self.low <= float(number) <= self.high:
            raise self._refuse(value, "is out of range")
        if self.kind == "number":
            return float(number) + 0.0  # no negative zero
        if number != number.to_integral_value():
            raise self._refuse(value, "is not a whole number")
        return int(number)

    @property
    def allowed(self) -> str:
        if self.kind in ("integer", "number"):
            kind = "a whole number" if self.kind == "integer" else "a number"
            return f"{kind} from {self.low:,} to {self.high:,}" + "".join(f", or {word!r}" for word in self.words)
        return {"choice": " or ".join(self.words), "flag": "true or false", "text": "text"}[self.kind]

    def _refuse(self, value: object, reason: str) -> ScenarioError:
        return ScenarioError(f"{self.name}: {quoted(value)} {reason}. Use {self.allowed}.", self.name)


TASKS = ("agnostic", "positive", "negative", "full", "sandwich")

KEYS = {
    key.name: key
    for key in (
        Key("format", "integer", "The version of the scenario format.", 1, FORMAT),
        Key("domain", "choice", "Where the points lie.", words=tuple(DOMAINS)),
        Key("dim", "integer", "Dimensions (up to 10), or bits on the cube.", 1, 64),
        Key("target", "text", "A preset's name, or a formula for Pr[y = 1 | x]."),
        Key("eta", "number", "The noise level that a formula may use.", 0, 0.5),
        Key("task", "choice", "Which promise the learner must keep.", words=TASKS),
        Key("terms", "integer", "How many concepts a disjunction or conjunction may have.", 1, 32),
        Key("learner", "choice", "The agnostic black box.", words=("erm", "polynomial", "fourier")),
        Key("labels", "choice", "How Lemma 1 changes the labels.", words=("coins", "weights", "exact")),
        Key("epsilon", "number", "The slack that the promise allows.", 0.001, 0.5),
        Key("delta", "number", "The chance that the promise may fail.", 0.0001, 0.5),
        Key("tau_plus", "number", "The sandwich's tolerance for false positives.", 0, 1),
        Key("tau_minus", "number", "The sandwich's tolerance for false negatives.", 0, 1),
        Key("loss", "choice", "The sandwich LP's loss.", words=("absolute", "hinge")),
        Key("degree", "integer", "The polynomials' degree (up to 12 with the hinge).", 0, 30),
        Key("solver", "text", "auto, structured, or an installed cvxpy solver."),
        Key("samples", "integer", "Examples for each call of the black box or LP.", 1, MAX_COUNTS, ("theory",)),
        Key("repeats", "integer", "How many LPs Figure 3 solves, keeping the best.", 1, 100, ("theory",)),
        Key("seed", "integer", "Fixes every random draw.", 0, 2**32 - 1),
        Key("as_printed", "flag", "Run the conditional learner as the paper prints it."),
    )
}


def key_named(name: object) -> Key:
    """The key of that name, also as a flag or a person would spell it (tau-plus, Epsilon)."""
    plain = str(name).strip().lower().replace("-", "_").replace(" ", "_")
    if plain not in KEYS:
        raise ScenarioError(f"Unknown key {quoted(name)}. {suggestion(plain, KEYS)}")
    return KEYS[plain]


def as_text(value: object) -> str:
    """A value as a link or a flag holds it. `Key.read` gives the same value back."""
    return str(value).lower() if isinstance(value, bool) else str(value)
