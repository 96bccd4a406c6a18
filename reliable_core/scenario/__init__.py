"""The settings of one run: their limits, their defaults, and their JSON and URL forms."""

from reliable_core.scenario.record import Scenario

__all__ = ["Scenario"]
