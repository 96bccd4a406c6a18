"""The methods that compete with the paper's, as the key `approach` names them."""

from collections.abc import Callable

from reliable_core.learners.hypotheses import Hypothesis
from reliable_core.problem.oracles import Oracle
from reliable_core.scenario import Resolved

Method = Callable[[Oracle, float, float], Hypothesis]

RIVALS: dict[str, Callable[[Resolved], Method]] = {}
