"""The exercises of each lesson. Each has a problem of its own, so a page's settings cannot make it unanswerable."""

from functools import partial

from scipy.special import betaincinv

from reliable_core.cache import shared_cache
from reliable_core.course.exercise import Answer, Exercise, Input, Marking
from reliable_core.course.placing import Placing
from reliable_core.course.predicting import ChooseSamples, PredictCurve, PredictYardstick
from reliable_core.course.writing import BreakThePromise, WriteRules
from reliable_core.experiments.pac.tails import best_guess
from reliable_core.figures.scene import Axis, Scene
from reliable_core.scenario import Scenario

_SHARES = [step / 100 for step in range(101)]


def _share(label: str, start: float) -> Input:
    return Input(label, start, _SHARES, "{:.0%}")


def _certified_rate(rows: int, mistakes: int) -> float:
    return float(betaincinv(mistakes + 1, rows - mistakes, 0.95)) if rows > mistakes else 1.0  # Clopper and Pearson


def _rate_axes(highest: float) -> tuple[Axis, Axis]:
    ticks = {step * highest / 4: f"{step * highest / 4:.0%}" for step in range(5)}
    return Axis("calibration rows", (0, 600)), Axis("rate certified at 95%", (0, highest), ticks=ticks)


EXERCISES: dict[str, tuple[Exercise, ...]] = {
    "": (
        PredictYardstick(
            "Predict",
            "This is the ramp. A sandwich says + on one side, − on the other and ? between. If it may **never** be "
            "wrong, how often must it say ?",
            "It can answer only where the colour is pure. How much of the disc is the band between?",
            "One wrong label in a thousand is enough to forbid an answer, so the whole band is lost, however nearly "
            "pure its edges are.",
            _share("It says ?", 0.05),
            0.06,
            Scenario(target="ramp", task="full"),
            "abstain",
        ),
        Placing(
            "Place a halfspace",
            "Place a halfspace that says + as often as it can with **no** false positives.",
            "Stay inside the strongest orange. Turn the line until it runs along that region’s edge.",
            "The best halfspace with no false positives lies along the edge of the pure region, and that is not "
            "parallel to the halfspace with the fewest errors.",
            Scenario(target="fan"),
        ),
    ),
    "agnostic": (
        PredictCurve(
            "Predict",
            "A thousand classifiers each guess at random, so each truly errs half the time. We keep the one with the "
            "fewest errors on 50 examples. What error does it show there, on average?",
            "One guesser’s sample error has a standard deviation of 0.07. How far out is the luckiest of 1,000?",
            "The luckiest is about three deviations below ½, and has learned nothing. This is why the bound must "
            "hold for the whole class at once.",
            Input("Its sample error", 0.48, _SHARES[:51], "{:.2f}"),
            0.04,
            partial(best_guess, m=50),
            1_000,
            5,
            Axis("number of guessers", (1, 10_000), log=True, ticks={10**k: f"{10**k:,}" for k in range(5)}),
            Axis("sample error of the luckiest", (0, 0.55)),
        ),
        ChooseSamples(
            "Choose m",
            "ERM picks one of 101 thresholds. Choose enough examples to come within ε = 0.05 of the best in 95% of "
            "runs, but no more than three times the fewest that would do.",
            "Move m and watch ERM’s threshold settle. Far fewer do than the corollary asks for.",
            "The corollary must hold for every distribution and every class of this size. Neighbouring thresholds "
            "make nearly the same mistakes, so the union bound counts them over and over.",
            epsilon=0.05,
            delta=0.05,
            waste=3,
        ),
    ),
    "one-sided": (
        PredictYardstick(
            "Predict",
            "A clean halfspace has just 2% of its labels flipped, everywhere. Half of all points are +. What is "
            "false₋ for the best halfspace with no false positives?",
            "Is there any region in which the label is never −?",
            "No region is pure, so the only safe classifier never says +, and misses every positive. The promise is "
            "still true, but says little: reliability needs pure regions.",
            _share("Its false₋", 0.02),
            0.03,
            Scenario(target="uniform-flips", eta=0.02),
            "false_negative",
        ),
        Placing(
            "Place the twin",
            "Now the twin: place a halfspace that says − as often as it can with **no** false negatives.",
            "Only the strongest blue is safe, and its edge is tilted.",
            "This is Lemma 2 with the labels exchanged: find the largest cap in which f is 0.",
            Scenario(target="wedge", task="negative"),
        ),
    ),
    "rules": (
        WriteRules(
            "Write rules",
            "Write rules that catch every kind of email that is always spam, and never accuse an honest one. Join "
            "the map’s words with `and`, `or` and `not`.",
            "Find the largest solid block and read which bars cover all of it, or none of it. Three rules are enough.",
            "Each rule must lie wholly inside the pure region. “Free” is right nine times in ten, and so is no use.",
            Scenario(domain="cube", target="spam"),
            "free or pills",
        ),
        PredictYardstick(
            "Predict",
            "Here f is the majority of five bits, and half of all points are +. What is false₋ for the best **two** "
            "terms with no false positives?",
            "A safe term must fix three bits to 1, so it covers ⅛. How little can two such terms overlap?",
            "Two sets of three out of five share a bit, so the terms cover ⅛ + ⅛ − 1/32. The yardstick is the best of "
            "s terms, not f itself, which needs ten.",
            _share("Its false₋", 0.0),
            0.04,
            Scenario(domain="cube", target="majority", terms=2),
            "false_negative",
        ),
    ),
    "abstain": (
        Placing(
            "Place a sandwich",
            "Place both sides of a sandwich that is **never** wrong and answers as often as it can.",
            "Fit each side to its own pure region. They need not be parallel.",
            "The two sides never constrain each other here, since their pure regions do not meet. That is why "
            "Theorem 3 can learn them separately.",
            Scenario(target="wedge", task="full"),
        ),
        PredictYardstick(
            "Predict",
            "One small pocket of negatives, about 2% of the disc, lies inside the + half. Every label is certain. How "
            "often does the best sandwich with no errors say ?",
            "The + side is a halfspace, so it cannot go round the pocket. It must stop short of it.",
            "A halfspace that avoids the pocket gives up all that lies beside it too. The cost of a flaw depends on "
            "where it is, not on how large it is.",
            _share("It says ?", 0.02),
            0.06,
            Scenario(target="pocket", task="full"),
            "abstain",
        ),
    ),
    "sandwich": (
        Placing(
            "Spend τ",
            "Place the most accurate sandwich that you can with false₊ and false₋ each at most **τ = 0.01**.",
            "Push each side into the faint band. Checking tells you what you have spent.",
            "The first steps into the band are nearly free, because f is still near 0 or 1 there. So a tolerance of "
            "1% on each side buys about 15% more right answers.",
            Scenario(target="ramp", task="sandwich", tau_plus=0.01, tau_minus=0.01),
        ),
        BreakThePromise(
            "Break it",
            "The paper’s LP runs at degree 8, with ε = 0.04 and τ = 0.01. Write a noise function on which its "
            "promise **fails**.",
            "Noise is not what troubles a polynomial. What shape is hardest for it to follow?",
            "A sharp, clean step sets a high yardstick, and a polynomial of degree 8 blurs it. Theorem 4 stands: it "
            "asks for a far higher degree.",
            Scenario(task="sandwich", epsilon=0.04, tau_plus=0.01, tau_minus=0.01, degree=8),
        ),
    ),
    "data": (
        PredictCurve(
            "No mistakes",
            "Your rules make **no** false positives on 100 rows that were kept aside. What rate can you certify, with "
            "95% confidence?",
            "Find the rate p at which 100 clean rows still turn up one time in twenty: (1 − p)¹⁰⁰ = 0.05.",
            "This is the rule of three: no mistakes in n rows certifies about 3/n. So 1% takes some 300 rows.",
            Input("The rate", 0.0, [step / 1000 for step in range(81)], "{:.1%}"),
            0.006,
            partial(_certified_rate, mistakes=0),
            100,
            30,
            *_rate_axes(0.2),
        ),
        PredictCurve(
            "Five mistakes",
            "They make **five** false positives on 500 rows, which is 1%. What rate can you certify now?",
            "A count of five has a standard deviation of over two, and the bound must allow for bad luck.",
            "The certificate is about twice the rate that you saw. To certify 1%, the rules must do clearly better "
            "than 1% on the rows kept aside.",
            Input("The rate", 0.01, [step / 1000 for step in range(81)], "{:.1%}"),
            0.004,
            partial(_certified_rate, mistakes=5),
            500,
            100,
            *_rate_axes(0.2),
        ),
    ),
}


def mark(lesson: str, number: int, answer: Answer) -> Marking:
    return EXERCISES[lesson][number - 1].mark(answer)


@shared_cache(64)
def scene(lesson: str, number: int, answer: Answer, marked: bool) -> Scene:
    return EXERCISES[lesson][number - 1].scene(answer, marked)
