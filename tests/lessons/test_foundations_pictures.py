"""The pictures of the agnostic and one-sided lessons."""

import json

import numpy as np
import pytest

from reliable_core import Scenario, ScenarioError
from reliable_core.figures.screen import to_screen
from reliable_core.lessons.catalogue import catalogue, picture_named

PAC = [name for name in catalogue() if name.startswith("pac-")]
ONE_SIDED = [
    *("flipped-labels", "scaled-target", "identity-3", "retreat", "twins"),
    *("coins-and-weights", "coins-tally", "neyman-pearson", "move-or-turn"),
]


def drawn(name, scenario, **options):
    scene = picture_named(name, scenario, {k: v for k, v in options.items() if k in catalogue()[name].options}).scene()
    json.dumps(to_screen(scene), allow_nan=False)
    assert "nan" not in scene.description
    return scene


def mark(scene, name, panel=0):
    return next(mark for mark in scene.panels[panel].marks if mark.name == name)


@pytest.mark.parametrize("name", PAC)
def test_pac_pictures_survive_the_ends_of_their_ranges(name):
    drawn(name, Scenario(samples=1, epsilon=0.5, delta=0.5), size=2, guessers=1, predict="class")
    drawn(name, Scenario(samples=10_000, epsilon=0.001, delta=0.0001, tau_plus=1), size=3, guessers=10**9)


def test_crosses_are_just_the_hypotheses_outside_the_tube():
    scene = drawn("pac-tube", Scenario(samples=30, epsilon=0.05))
    truth = mark(scene, "true risk")
    inside, outside = (
        np.abs(dots.y - np.interp(dots.x, truth.x, truth.y))
        for dots in (mark(scene, "sample risk"), mark(scene, "outside"))
    )
    assert inside.max() - 1e-9 <= 0.05 < outside.min()
    assert len(inside) + len(outside) == 101
    assert f"{len(outside)} of 101" in scene.description


def test_the_bounds_lie_above_the_exact_chance():
    scene = drawn("pac-union", Scenario(samples=500, epsilon=0.1))
    exact, union, hoeffding = (
        mark(scene, name, 1).y
        for name in ("exact chance", "union bound, with each exact chance", "union bound, with Hoeffding’s")
    )
    assert (exact <= union + 1e-12).all()
    assert (union <= hoeffding).all()


@pytest.mark.parametrize("name", ONE_SIDED)
def test_one_sided_pictures_set_their_own_task_and_refuse_the_cube(name):
    scenario = Scenario(target="ring", samples=100)
    assert drawn(name, scenario.replace(task="sandwich")).description == drawn(name, scenario).description
    with pytest.raises(ScenarioError, match="domain"):
        drawn(name, Scenario(domain="cube"))


def test_the_region_where_plus_is_likelier_retreats_with_epsilon():
    for epsilon in (0.5, 0.02):
        scene = drawn("flipped-labels", Scenario(target="ramp", epsilon=epsilon))
        edge = min(ring[:, 0].min() for ring in mark(scene, "+ is likelier", 1).rings)
        assert edge == pytest.approx(0.6 * 2 / (2 + epsilon) - 0.3, abs=0.02)
