"""What a lesson's address may hold, and the scenario that it makes of that."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from reliable_core.errors import ScenarioError
from reliable_core.pipeline import check
from reliable_core.problem.domains import DOMAINS
from reliable_core.scenario import KEYS, Scenario
from reliable_core.scenario.keys import Key, Option

_OF_EVERY_PAGE = (
    Option("hide", "text", "The controls to hide, separated by commas.", default=""),
    Option("lock", "text", "The controls to lock, separated by commas.", default=""),
    Option("present", "flag", "Presenter mode", default=False),
)


@dataclass(frozen=True)
class Parameters:
    defaults: Mapping[str, Any] = field(default_factory=dict)  # where the page opens
    by_domain: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)  # more defaults, for one domain
    # More defaults, for a formula of the user's own on the cube, which has no preset to give it any.
    for_formulas: Mapping[str, Any] = field(default_factory=dict)
    fixed: Mapping[str, Any] = field(default_factory=dict)  # keys that the page sets itself; a link's are ignored
    domains: tuple[str, ...] = tuple(DOMAINS)
    options: tuple[Option, ...] = ()  # the page's own parameters, which live in the address too
    reads: tuple[str, ...] = ()  # for a page that runs no scenario, the few keys of one that it does use

    @cached_property
    def keys(self) -> dict[str, Key]:
        return {**KEYS, **{option.name: option for option in (*self.options, *_OF_EVERY_PAGE)}}

    def scenario(self, chosen: Mapping[str, Any]) -> Scenario:
        """The unresolved scenario, checked."""
        values = {**self.defaults, **{name: chosen[name] for name in chosen if name in KEYS}, **self.fixed}
        domain = values.setdefault("domain", self.domains[0])
        if domain not in self.domains:
            choices = " or ".join(self.domains)
            raise ScenarioError(
                f"domain: this lesson has no {domain!r}. Choose {choices}, or the playground.", "domain"
            )
        scenario = Scenario(**{**self.by_domain.get(domain, {}), **values})
        if scenario.preset is None and scenario.on_cube:
            scenario = scenario.replace(**{key: value for key, value in self.for_formulas.items() if key not in values})
        check(scenario)
        return scenario
