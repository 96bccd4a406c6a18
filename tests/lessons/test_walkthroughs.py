"""The five proofs. What a line displays is read back from the page and worked out again, so no flag is trusted."""

import re
from html import unescape
from itertools import pairwise
from unicodedata import normalize

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import binom

from reliable_core import Scenario, run
from reliable_core.figures.export.files import file_bytes
from reliable_core.figures.style import Style
from reliable_core.learners.sandwich.program import Program
from reliable_core.learners.sandwich.solve import solve
from reliable_core.lessons.abstain import walkthrough as theorem_3
from reliable_core.lessons.agnostic import walkthrough as finite
from reliable_core.lessons.agnostic.thresholds import WORLDS
from reliable_core.lessons.catalogue import read_picture
from reliable_core.lessons.one_sided import walkthrough as lemma_2
from reliable_core.lessons.rules import walkthrough as theorem_2
from reliable_core.lessons.sandwich import walkthrough as theorem_4
from reliable_core.page.description.blocks import Figure, Prose, Verdict
from reliable_core.page.description.controls import Widget
from reliable_core.page.parts.chains import Amount, chain
from reliable_core.page.prose.texts import read_text
from reliable_core.problem.presets import presets_for
from tests.reader import Reader

PROOFS = {
    "/agnostic": finite.PROOF,
    "/one-sided": lemma_2.PROOF,
    "/rules": theorem_2.PROOF,
    "/abstain": theorem_3.PROOF,
    "/sandwich": theorem_4.PROOF,
}
ON_A_LINE = [name for name, preset in presets_for("ball").items() if preset.min_dim == 1]
PROBLEMS = {
    "/agnostic": [f"world={world}" for world in WORLDS],
    "/one-sided": [f"target={name}" for name in presets_for("ball")] + ["domain=gaussian", "labels=coins", "dim=3"],
    "/rules": ["on=small", "on=small&round=1", "on=small&round=3"]
    + [f"on=yours&target={name}" for name in presets_for("cube")],
    "/abstain": [f"target={name}" for name in presets_for("ball")] + ["domain=cube", "domain=clusters"],
    "/sandwich": [f"target={name}" for name in ON_A_LINE] + ["tau_plus=0.05&tau_minus=0", "domain=cube"],
}
STARVED = {
    "/agnostic": "portion=0.01",
    "/one-sided": "samples=10&epsilon=0.01",
    "/rules": "on=yours&samples=30",
    "/abstain": "samples=10&epsilon=0.01",
    "/sandwich": "samples=50&degree=1",
}
# The lines whose formulas are true of any sample whatever. The rest need enough examples.
ALWAYS_TRUE = {
    "/agnostic": {"one", "across"},
    "/one-sided": {"point", "identity", "slope", "yardstick"},
    "/rules": {"gap", "missing", "piece"},
    "/abstain": {"unsure", "best"},
    "/sandwich": {"plus", "minus", "right", "crossing"},
}


def at(path, stage, query=""):
    return Reader(f"{path}?step=walkthrough&stage={stage}&{query}")


def column(reader):
    return next(block.html for block in reader.all(Prose) if block.part != "opening")


def displayed(reader):
    return [unescape(text) for text in re.findall(r'class="lab-with-numbers[^"]*">(.*?)</div>', column(reader))]


def work_out(text):
    """Check each sign of a displayed chain by doing its arithmetic, and return whether it ends in a tick."""
    plain = normalize("NFKC", text[:-2].replace("·10⁻", "e-")).replace(",", "").replace("×", "*").replace("−", "-")
    parts = re.split(r" ([≤≥=≠<>]) ", plain)
    terms = [(part, eval(part, {"__builtins__": {}})) for part in parts[::2]]
    for sign, ((first, left), (second, right)) in zip(parts[1::2], pairwise(terms), strict=True):
        # Each number is rounded to three digits or more, which arithmetic on it may carry into the result.
        is_worked = " " in first + second
        rounding = 0.006 * sum(map(float, re.findall(r"[\d.]+(?:e-\d+)?", f"{first} {second}"))) if is_worked else 0
        rounding = min(rounding, 0.011 * max(abs(left), abs(right)) + 0.0011)
        true = {
            "=": abs(left - right) <= rounding + 1e-12,
            "≠": left != right,
            "≤": left <= right + rounding,
            "≥": left >= right - rounding,
            "<": left < right + rounding,
            ">": left > right - rounding,
        }
        assert true[sign], text
    assert text.endswith("✗") == any(sign in text for sign in "≠<>"), text
    return text.endswith("✓")


def check_every_line(path, query):
    """Return the lines that are false, having checked what each displays, and that each false one says why."""
    reader, false = at(path, "claim", query), set()
    for line in PROOFS[path].lines:
        reader.settings.change(stage=line)
        chains = displayed(reader.look())
        assert reader.errors == [] and len(chains) == len(read_text(PROOFS[path].text)[line].formulas) > 0
        holds = False not in [work_out(text) for text in chains]
        caveat = re.search(r'lab-fails">(.*?)</div>', column(reader), re.DOTALL)
        assert holds == (caveat is None) and (holds or "examples" in caveat[1]), (line, chains)
        false |= set() if holds else {line}
    assert not false & ALWAYS_TRUE[path]
    if false <= {"union"}:  # the lines imply the theorem, so the judge cannot have found otherwise
        assert reader.all(Verdict)[0].outcome != "fails"
    return false


@pytest.mark.parametrize("path", PROOFS)
def test_each_proof_opens_on_a_run_for_which_every_line_is_true(path):
    assert check_every_line(path, "") == set()


@pytest.mark.full
@pytest.mark.parametrize(("path", "problem"), [(path, one) for path, some in PROBLEMS.items() for one in some])
def test_every_line_agrees_with_its_numbers_across_presets_and_seeds(path, problem):
    for seed, epsilon in ((0, 0.05), (1, 0.15), (2, 0.02)):
        check_every_line(path, f"{problem}&seed={seed}&epsilon={epsilon}")


@pytest.mark.parametrize("path", PROOFS)
def test_with_too_few_examples_the_lines_that_need_them_say_so(path):
    assert check_every_line(path, STARVED[path])


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.full) for seed in range(1, 12))])
@pytest.mark.parametrize("path", PROOFS)
def test_the_switch_breaks_a_promise_that_held(path, seed):
    reader = at(path, "switch", f"seed={seed}&epsilon=0.3")  # the page's own ε must not rescue it
    assert reader.verdicts == ["The promise held"] and all(map(work_out, displayed(reader)))
    reader.set(PROOFS[path].switch, True)
    assert reader.verdicts == ["The promise failed"] and "stage=broken" in reader.link
    assert False in [work_out(text) for text in displayed(reader)]


@pytest.mark.parametrize(("kept", "broken"), [(1, "false₊"), (0.5, "false₋")])
def test_each_end_of_the_coin_breaks_its_own_half_of_the_promise(kept, broken):
    (verdict,) = at("/one-sided", "broken", f"kept={kept}").all(Verdict)
    assert [line.split()[0] for line in verdict.lines if line.endswith("✗")] == [broken]


def test_the_chance_that_a_guesser_wins_is_that_of_a_simulation():
    rng, contest = np.random.default_rng(0), finite.contest(with_union_bound=False)
    counts = rng.multinomial(finite.GUESSERS, binom.pmf(np.arange(contest.m + 1), contest.m, 0.5), 4_000)
    luckiest = (counts > 0).argmax(axis=1)
    assert np.mean(luckiest < rng.binomial(contest.m, finite.GOOD_RISK, 4_000)) == pytest.approx(
        contest.failure, abs=0.025
    )
    assert finite.contest(with_union_bound=True).failure < 1e-6


def test_the_areas_of_the_small_map_are_its_counted_cells():
    assert displayed(at("/rules", "piece"))[0].startswith("0.09375 ≥ 0.141 / 3")  # 6 and 9 cells of 64
    assert "sticks at 0.141" in at("/rules", "broken").text


def test_the_lp_without_its_limit_on_crossing_is_the_one_that_cvxpy_solves():
    s = theorem_4.problem_at("broken", Scenario()).replace(samples=300)
    whole = run(s).hypothesis
    design = whole.basis.design(whole.sample.points)
    program = Program(design, whole.sample.ones, s.tau_plus, s.tau_minus, s.epsilon, "absolute", crossing_budget=10)
    ours, theirs = solve(program), solve(program, "clarabel")
    assert ours.objective == pytest.approx(theirs.objective, abs=1e-5) and 0.1 < ours.used[2] < 1


@pytest.mark.parametrize("path", PROOFS)
def test_a_clicker_goes_through_every_line_and_the_hall_sees_no_reasons(path):
    hall, seen = at(path, "claim", "present=true"), []
    while hall.path == path and hall.settings["step"] == "walkthrough":
        seen.append(hall.settings["stage"])
        assert [block.part for block in hall.all(Prose)] == ["board"] and "<p>" not in column(hall)
        keys = hall.all(Widget)[0]
        keys.set(keys.data["at"] + 1)
        hall.look()
    assert tuple(seen) == PROOFS[path].stages == ("claim", *list(read_text(PROOFS[path].text))[1:])


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.floats(0, 1).map(lambda value: round(value, 7)), min_size=4, max_size=4), st.sampled_from("≤≥"))
def test_any_chain_prints_true_arithmetic(values, sign):
    a, b, c, d = values
    printed = chain(Amount(a) - b, sign, Amount(c) * (Amount(1) + d))
    assert work_out(str(printed)) == printed.holds


@pytest.mark.parametrize(
    ("value", "text"),
    [(7.2468e-11, "7.25·10⁻¹¹"), (-5e-8, "−5·10⁻⁸"), (9.99999e-7, "1·10⁻⁶"), (2.2612e-5, "0.0000226"), (1e-15, "0")],
)
def test_a_tiny_number_has_a_power_of_ten_in_place_of_its_zeros(value, text):
    assert Amount(value).text(3) == text


@pytest.mark.full
@pytest.mark.parametrize(("path", "stage"), [(path, stage) for path, proof in PROOFS.items() for stage in proof.stages])
def test_every_line_exports_a_figure_that_opens_again(path, stage):
    (figure,) = at(path, stage).all(Figure)
    assert read_picture(file_bytes(figure.source, "svg", Style(), "line"), "line.svg") == figure.source
