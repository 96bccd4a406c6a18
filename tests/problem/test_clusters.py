import numpy as np
import pytest

from reliable_core import Scenario, ScenarioError
from reliable_core.problem.domains import Clusters

CLUSTERS = Clusters(2)


def test_draws_and_both_quadratures_have_the_mixture_s_moments():
    mean = CLUSTERS.shares @ CLUSTERS.centres
    seconds = CLUSTERS.shapes @ CLUSTERS.shapes.mT + CLUSTERS.centres[:, :, None] * CLUSTERS.centres[:, None]
    drawn = CLUSTERS.draw(np.random.default_rng(0), 2**16)
    for points in (drawn, CLUSTERS.quadrature(2**14), CLUSTERS.held_out(2**14)):
        assert points.mean(axis=0) == pytest.approx(mean, abs=0.006)
        assert points.T @ points / len(points) == pytest.approx(np.tensordot(CLUSTERS.shares, seconds, 1), abs=0.004)
        assert np.mean(np.hypot(*points.T) < CLUSTERS.view_radius) > 0.99
    assert (CLUSTERS.draw(np.random.default_rng(0), 10) == drawn[:10]).all()
    assert not np.isin(CLUSTERS.held_out(2**14)[:, 0], CLUSTERS.quadrature(2**14)[:, 0]).any()


@pytest.mark.parametrize("dim", [1, 3])
def test_they_lie_only_in_the_plane(dim):
    with pytest.raises(ScenarioError, match="lie in the plane"):
        Scenario(domain="clusters", dim=dim)
