"""The settings of one run: their limits, their defaults, and their JSON and URL forms."""

from reliable_core.scenario.record import KEYS, Resolved, Scenario, key_named, keys_in_use

__all__ = ["KEYS", "Resolved", "Scenario", "key_named", "keys_in_use"]
