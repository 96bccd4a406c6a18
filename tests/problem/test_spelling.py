"""Formulas as people type them mean what their plain forms mean, and are typeset as they were understood."""

import numpy as np
import pytest
from matplotlib.mathtext import MathTextParser

from reliable_core import Scenario, ScenarioError
from reliable_core.problem.domains import Ball, Cube
from reliable_core.problem.formula.evaluate import evaluate
from reliable_core.problem.formula.syntax import parse
from reliable_core.problem.formula.typeset import latex
from reliable_core.problem.presets import presets_for

POINTS, BITS = Ball(3).draw(np.random.default_rng(0), 200), Cube(3).quadrature(0)
(x1, x2, x3), (a, b, c) = POINTS.T, BITS.T.astype(bool)


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("2x1", 2 * x1),
        ("-2x1^2 + 3 x2", -2 * x1**2 + 3 * x2),
        ("2(x1 + x2)", 2 * (x1 + x2)),
        ("(x1 + 1)(x2 - 1)", (x1 + 1) * (x2 - 1)),
        ("x1x2 + x1 x3 + x1(1 - x1)", x1 * x2 + x1 * x3 + x1 * (1 - x1)),
        ("(1/2)x1 + 1/(2x2) + 1/2 + 2x3", x1 / 2 + 1 / (2 * x2) + 0.5 + 2 * x3),
        ("2πx_1 + x_{2}", 2 * np.pi * x1 + x2),
        ("3sin(x1)cos(x2)", 3 * np.sin(x1) * np.cos(x2)),
        ("e^(-5*x1) + e^-x2", np.exp(-5 * x1) + np.exp(-x2)),
        ("2e-1 + 2e3x1 + 2eta", 0.2 + 2000 * x1 + 0.2),
        ("tanh(x1) + sign(x2) + ln(2)", np.tanh(x1) + np.sign(x2) + np.log(2)),
        ("|x1| + 2|x2| - |x1 - |x3| |", abs(x1) + 2 * abs(x2) - abs(x1 - abs(x3))),
        ("|x1| > 0.5 | |x2| > 0.5", (abs(x1) > 0.5) | (abs(x2) > 0.5)),
        ("x1 > 0.2|x2 > 0.3|x3 > 0", (x1 > 0.2) | (x2 > 0.3) | (x3 > 0)),
        ("90% * x1 + 5 %", 0.9 * x1 + 0.05),
        ("f(x) = x1", x1),
        ("F(x1, x2) := x2", x2),
        ("1 if x1 > 0 else 0.2", np.where(x1 > 0, 1, 0.2)),
        ("1 if x1 > 0 else 0.5 if x2 > 0 else 0", np.where(x1 > 0, 1, np.where(x2 > 0, 0.5, 0))),
        ("np.clip(np.maximum(x1, x2), 0, 1) + math.pi", np.clip(np.maximum(x1, x2), 0, 1) + np.pi),
    ],
)
def test_on_the_ball(text, meaning):
    assert evaluate(parse(text), POINTS, 0.1) == pytest.approx(meaning.astype(float))


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("x1 && !x2 || x3", a & ~b | c),
        ("x1 != !x2", a == b),
        ("x1 ⊕ x2 ⊕ x3", a ^ b ^ c),
        ("x1 xor x2 and x3", a ^ (b & c)),
        ("x1 xor (x2 or x3)", a ^ (b | c)),
        ("xor(x1, x2) | x3", a ^ b | c),
        ("0|x1|x2", a | b),
    ],
)
def test_on_the_cube(text, meaning):
    assert evaluate(parse(text), BITS, 0.1).tolist() == meaning.tolist()


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("1/2x1", r"ambiguous.*\(1/2\)x1 or 1/\(2x1\)"),
        ("1/2(x1 + 1)", "ambiguous"),
        ("e^-5x1", "ambiguous"),
        ("x[0]", "first variable in mathematics and the second in Python"),
        ("x0", "count from 1"),
        ("||x||", "write r"),
        ("x1 xor x2 or x3", "no agreed order"),
        ("x1 or x2 xor x3", "no agreed order"),
        ("1 if x1 > 0", "needs an 'else'"),
        ("x1 % 2", "only follows a number"),
        ("sin x1", "brackets after a function"),
        ("1 000", "Put an operator"),
        ("sinh(x1)", "Choose from"),
        ("sigmod(x1)", "Did you mean 'sigmoid'"),
    ],
)
def test_what_has_two_meanings_or_none_is_refused_with_the_reason(text, reason):
    with pytest.raises(ScenarioError, match=reason):
        parse(text)


def test_a_formula_brings_its_dimension_unless_one_is_given():
    assert Scenario(domain="cube", target="x1 & x20").space == Cube(20)
    assert Scenario(target="x3 > 0").resolved().dim == 3
    for settings in ({"dim": 2, "target": "x3 > 0"}, {"target": "x11 > 0"}):
        with pytest.raises(ScenarioError, match="unknown variable"):
            Scenario(**settings)


@pytest.mark.parametrize(
    ("text", "typeset"),
    [
        ("2(x_1 + 1)^2", r"2 \cdot (x_{1} + 1)^{2}"),
        ("1 - (x - y)", "1 - (x_{1} - x_{2})"),
        ("-x^2 + (-y)^2", "-x_{1}^{2} + (-x_{2})^{2}"),
        ("x1 && !x2 || x3", r"(x_{1} \land \lnot x_{2}) \lor x_{3}"),
        ("(x/2)^eta >= 1e-9", r"(\dfrac{x_{1}}{2})^{\eta} \ge 1 \cdot 10^{-9}"),
        ("90% if |x| < 1 else 0", r"0.9\text{ if }\lvert x_{1} \rvert < 1\text{, else }0"),
    ],
)
def test_the_typeset_form_has_the_brackets_that_its_meaning_needs(text, typeset):
    assert latex(parse(text)).replace(r"\allowbreak ", "") == typeset


def test_every_preset_is_typeset_as_valid_mathematics():
    for preset in (*presets_for("ball").values(), *presets_for("cube").values()):
        text = latex(parse(preset.formula)).replace(r"\allowbreak", "")
        for name, synonym in {"lor": "vee", "land": "wedge", "lnot": "neg", "lvert": "vert", "rvert": "vert"}.items():
            text = text.replace(f"\\{name}", f"\\{synonym}")
        assert MathTextParser("path").parse(f"${text}$").width > 0
