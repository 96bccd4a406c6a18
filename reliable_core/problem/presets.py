"""The gallery of noise functions. Links and files hold these names, so a name and its formula never change."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from reliable_core.problem.formula.syntax import parse


@dataclass(frozen=True)
class Preset:
    """A named target that the key `target` can give in place of a formula."""

    name: str
    title: str
    formula: str
    teaches: str  # a sentence or two on what it shows
    terms: int = 1  # the default of the key `terms`
    dim: int | None = None  # its own dimension, or None for the domain's default
    variable_names: tuple[str, ...] = ()  # what x1, x2, … stand for

    @property
    def min_dim(self) -> int:
        """The lowest dimension that has every variable of its formula."""
        return parse(self.formula).min_dim


_BALL = (
    Preset(
        "fan",
        "Fan",
        "1 - clip(0.5 - x1/(x2 + 1.05))^2",
        "Here it is not enough to slide the most accurate line until its false alarms are gone. The best safe "
        "line is also tilted differently.",
    ),
    Preset(
        "ramp",
        "Ramp",
        "clip((x1 + 0.3) / 0.6)",
        "The label is certain on each side, and in doubt in a band between them. This is the simplest noisy case.",
    ),
    Preset(
        "wedge",
        "Wedge",
        "where(x1 > 0.3 + 0.25*x2, 1, where(x1 < -0.3 - 0.25*x2, 0, 0.5))",
        "The region of doubt is a wedge, so the safe line for + is not parallel to the safe line for −.",
    ),
    Preset(
        "halfspace", "Clean", "x1 > 0", "One line separates the labels perfectly, so avoiding mistakes costs nothing."
    ),
    Preset(
        "uniform-flips",
        "Flips",
        "flip(x1 > 0, eta)",
        "Any label may be flipped, anywhere. No answer is ever certain, so a classifier that must never be wrong "
        "can give none.",
    ),
    Preset(
        "one-sided-flips",
        "One-sided",
        "where(x1 > 0, 1, eta)",
        "The right half is always +, but a + can also turn up on the left. So it is safe to say + on the right, "
        "and never safe to say −.",
    ),
    Preset(
        "massart",
        "Massart",
        "flip(x1 > 0, eta * (abs(x1) < 0.3))",
        "Labels are flipped only in a band round the boundary. However seldom that happens, a safe classifier "
        "must give up the whole band.",
    ),
    Preset(
        "tsybakov",
        "Tsybakov",
        "flip(x1 > 0, 0.5 * clip(1 - abs(x1)/0.6)^2)",
        "The noise fades with distance from the boundary. Accepting a few mistakes therefore buys many more answers.",
    ),
    Preset(
        "pocket",
        "Pocket",
        "x1 > 0 & (x1 - 0.45)^2 + (x2 - 0.3)^2 > 0.15^2",
        "One small pocket of − lies among the +. The most accurate line ignores it, but a safe line must retreat "
        "past it.",
    ),
    Preset(
        "caps",
        "Caps",
        "where(x1 > 0.6 | -0.5*x1 + 0.866*abs(x2) > 0.6, 1, 0.3)",
        "The label is always + in three separate caps. One line can cut off only one of them, so it takes three.",
        terms=3,
    ),
    Preset(
        "ring",
        "Ring",
        "where(0.4 < r < 0.8, 1, eta)",
        "The label is always + in a ring, and no straight line can cut off a safe part of it. A curved boundary "
        "can do far better.",
    ),
    Preset(
        "xor",
        "XOR",
        "xor(x1 > 0, x2 > 0)",
        "There is no noise, but straight lines suit this pattern badly. Only a thin cap of each quarter can be "
        "cut off safely.",
    ),
)

_CUBE = (
    Preset(
        "spam",
        "Spam",
        "where(x1 & x2 & x3 | x4 & ~x5 | x6 & x7 & ~x5, 1, where(x8, 0.9, 0.15))",
        "Three patterns of words are always spam. An email with the word “free” usually is, but that is not "
        "enough for a safe rule.",
        terms=3,
        variable_names=(
            *("prince", "bank", "transfer", "pills", "meeting", "winner"),
            *("claim", "free", "lunch", "thanks", "draft", "Monday"),
        ),
    ),
    Preset(
        "planted",
        "Planted DNF",
        "where(x1&x2&x3 | x3&~x4&x5 | ~x1&x6&x7&x8, 1, where(x9, 0.9, 0.3))",
        "Three rules that are always right are hidden in a noisy background. The learner should find exactly those.",
        terms=3,
    ),
    Preset(
        "decoy",
        "Decoy",
        "where(x1 & x2 & x3 | ~x1 & x5 & x6, 1, where(x4, 1 - eta, 0.1))",
        "The rule x4 covers half of all points, and is seldom wrong. A reliable learner must still refuse it.",
        terms=2,
    ),
    Preset(
        "pairs",
        "Pairs",
        "x1&x2 | x3&x4 | x5&x6 | x7&x8 | x9&x10 | x11&x12",
        "These six rules all overlap. That stalls the loop as our text of the paper prints it, but not the "
        "corrected loop.",
        terms=6,
    ),
    Preset(
        "dnf",
        "Clean DNF",
        "x1 & x2 | x3 & ~x4 & x5 | ~x1 & x6 & x7",
        "Three rules give every label, with no noise. A reliable learner must then learn those rules almost exactly.",
        terms=3,
    ),
    Preset(
        "cnf",
        "CNF",
        "where((x1 | x2) & (~x2 | x3 | x4) & (x1 | ~x5 | x6), 0.7, 0)",
        "Here it is the − labels that are certain, wherever one of three conditions fails. It suits the learner "
        "that avoids false negatives.",
        terms=3,
    ),
    Preset(
        "diagnosis",
        "Diagnosis",
        "where(x1 & x2 | x1 & x3 & x4, 1, where((x1 | x5) & (x1 | x2 | x6), 0.5, 0))",
        "Some findings prove the illness, some rule it out, and between them the honest answer is “inconclusive”.",
        terms=2,
        dim=8,
        variable_names=("antigen", "fever", "rash", "cough", "contact", "travel", "headache", "fatigue"),
    ),
    Preset(
        "tree",
        "Noisy tree",
        "flip(where(x1, where(x2, where(x3, x4, ~x5), x6), where(x7, ~x8, x9 & x10)), eta)",
        "A decision tree gives the labels, and then any of them may be flipped. An ordinary learner can recover "
        "the tree, but no rule is ever safe.",
        terms=6,
    ),
    Preset(
        "majority",
        "Majority",
        "majority(x1, x2, x3, x4, x5)",
        "The label is the majority of five bits. That is simple to say, but it takes ten rules to write down.",
        terms=10,
    ),
    Preset(
        "parity",
        "Parity",
        "xor(x1, x2, x3)",
        "The label says whether an odd number of three bits are 1. No bit tells anything alone, so each of the "
        "four rules needs all three.",
        terms=4,
    ),
    Preset(
        "haystack",
        "Haystack",
        "where(x5&x23&~x41 | x12&~x30&x58 | x23&x36&x47&x64, 1, where(x9&x52 | ~x17&x44, 0.9, 0.3))",
        "Among 2⁶⁴ points, three rules are always right and two only usually. A few million chosen labels tell "
        "them apart.",
        terms=3,
        dim=64,
    ),
    Preset(
        "hidden-parity",
        "Hidden parity",
        "where(xor(x7, x29, x61), 1, where(x18 & x50, 0.9, 0.3))",
        "A parity of three bits is hidden among 64. No bit or pair of bits gives it away, but it has one large "
        "Fourier coefficient.",
        terms=4,
        dim=64,
    ),
)


@cache
def presets_for(domain: str) -> Mapping[str, Preset]:
    """Return a domain's presets by name, the default first. Every domain but the cube has those of the ball."""
    return {preset.name: preset for preset in (_CUBE if domain == "cube" else _BALL)}
