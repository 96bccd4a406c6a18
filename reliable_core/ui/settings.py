"""A page's settings. They come from its address, are changed by its controls, and are written back."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from reliable_core.errors import ScenarioError, quoted, suggestion
from reliable_core.figures.catalogue import Option
from reliable_core.pipeline import check
from reliable_core.problem.domains import DOMAINS
from reliable_core.scenario import Scenario
from reliable_core.scenario.keys import KEYS, Key, as_text

VIEW_OPTIONS = (
    Option("hide", "text", "The controls to hide, separated by commas.", default=""),
    Option("lock", "text", "The controls to lock, separated by commas.", default=""),
    Option("present", "flag", "Presenter mode", default=False),
)
# The keys that mean the same in every lesson, and so follow the user from one to the next.
_CARRIED = ("domain", "dim", "target", "eta", "epsilon", "delta", "seed")
# What no longer fits when a key changes, and goes back to its default.
_DEPENDENTS = {
    "domain": ("dim", "target", "terms", "learner", "degree", "samples", "as_printed"),
    "task": ("terms", "samples"),
    "dim": ("degree",),
    "loss": ("degree",),
}


@dataclass(frozen=True)
class Frame:
    """What a page does with the scenario."""

    path: str
    defaults: Mapping[str, Any] = field(default_factory=dict)  # where the page opens
    by_domain: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)  # more defaults, for one domain
    fixed: Mapping[str, Any] = field(default_factory=dict)  # keys that the page sets itself; a link's are ignored
    domains: tuple[str, ...] = tuple(DOMAINS)
    options: tuple[Option, ...] = ()  # the page's own parameters, which live in the address too
    # More defaults, for a formula of the user's own on the cube, which has no preset to give it any.
    for_formulas: Mapping[str, Any] = field(default_factory=dict)
    amend_link: Callable[["Settings"], Mapping[str, Any]] = lambda _: {}  # for a copied link; None leaves a key out
    reads: tuple[str, ...] = ()  # for a page that runs no scenario, the few keys of one that it does use

    @property
    def keys(self) -> dict[str, Key]:
        return KEYS | {option.name: option for option in (*self.options, *VIEW_OPTIONS)}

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
        if scenario.preset is None and domain == "cube":
            scenario = scenario.replace(**{key: value for key, value in self.for_formulas.items() if key not in values})
        check(scenario)
        return scenario


class Settings:
    """What the user chose. It is always valid: a bad change is refused with a message, and the rest stays."""

    def __init__(self, frame: Frame) -> None:
        self.frame = frame
        self.chosen: dict[str, Any] = {}
        self.problems: list[str] = []
        self.refused: dict[str, Any] = {}  # so that a bad formula stays in its box, to be mended
        self._accept({})

    @classmethod
    def of(cls, frame: Frame) -> "Settings":
        """This visitor's settings. The address is read on arrival at a page, and only written after that."""
        previous: Settings | None = st.session_state.get("lab-settings")
        if previous is not None and previous.frame.path == frame.path:
            return previous
        settings = st.session_state["lab-settings"] = cls(frame)
        if st.query_params or previous is None:
            settings.load(st.query_params.to_dict())
        else:
            settings._carry(st.session_state.get("lab-carried", {}))
        return settings

    def __getitem__(self, name: str) -> Any:
        """The value in force, with defaults filled in."""
        key = self.frame.keys[name]
        return self.chosen.get(name, key.default) if isinstance(key, Option) else getattr(self.resolved, name)

    def load(self, given: Mapping[str, Any]) -> None:
        """Start again from a link's or a file's settings, leaving out only those that cannot be used."""
        self.problems, self.refused, chosen = [], {}, {}
        pinned = self._pinned()
        for spelt, value in given.items():
            try:
                key = self._key(spelt)
                if value is not None and not (value == "" and key.name in KEYS):
                    chosen[key.name] = key.read(value)
            except ScenarioError as error:
                self.problems.append(str(error))
        while True:
            try:
                self._accept(chosen | pinned)
                return
            except ScenarioError as error:
                self.problems.append(str(error))
                if pinned:  # what does not go with a locked key is refused whole
                    return
                culprit = self._culprit(error, chosen)
                self.refused[culprit] = chosen.pop(culprit)

    def change(self, **changes: Any) -> None:
        """Set some keys together. None brings back a key's default."""
        stale = [key for name in changes if changes[name] != self[name] for key in _DEPENDENTS.get(name, ())]
        chosen = {name: value for name, value in self.chosen.items() if name not in stale} | changes | self._pinned()
        self.problems, self.refused = [], {}
        try:
            self._accept(
                {name: self.frame.keys[name].read(value) for name, value in chosen.items() if value is not None}
            )
        except ScenarioError as error:
            self.problems, self.refused = [f"{error} The settings are as they were."], changes

    def publish(self) -> None:
        """Bring the address up to date, and remember what should follow the user to another lesson."""
        address = {name: as_text(value) for name, value in self.chosen.items()}
        if st.query_params.to_dict() != address:
            st.query_params.from_dict(address)
        carried = st.session_state.setdefault("lab-carried", {})
        if "target" in self.chosen or "dim" in self.chosen or "domain" in self.chosen:
            carried.update(domain=self.scenario.domain, dim=None, target=None)
        carried.update({name: self.chosen[name] for name in _CARRIED if name in self.chosen})

    def link(self) -> dict[str, str]:
        """Every setting, resolved, so that a later change of defaults cannot change the picture."""
        options = {option.name: self[option.name] for option in self.frame.options}
        values = self.resolved.to_dict() | options | dict(self.frame.amend_link(self))
        return {name: as_text(value) for name, value in values.items() if value is not None}

    def listed(self, option: str) -> set[str]:
        """The names in `hide` or `lock`."""
        return set(self[option].lower().replace("-", "_").replace(",", " ").split())

    def _pinned(self) -> dict[str, Any]:
        """What the link hid or locked. Neither a file nor a change to another key may move it."""
        names = (self.listed("hide") | self.listed("lock")) & self.frame.keys.keys()
        views = [name for name in ("hide", "lock") if self[name]]
        return {name: self[name] for name in (*sorted(names), *views) if self[name] is not None}

    def _key(self, spelt: str) -> Key:
        name = spelt.strip().lower().replace("-", "_")
        if name not in self.frame.keys:
            raise ScenarioError(f"Unknown key {quoted(spelt)}. {suggestion(name, self.frame.keys)}")
        return self.frame.keys[name]

    def _accept(self, chosen: dict[str, Any]) -> None:
        self.scenario = self.frame.scenario(chosen)
        self.resolved = self.scenario.resolved()
        # The address gets each key's canonical spelling.
        self.chosen = {
            name: getattr(self.scenario, name) if name in KEYS else value
            for name, value in chosen.items()
            if name not in self.frame.fixed
        }

    def _culprit(self, error: ScenarioError, chosen: dict[str, Any]) -> str:
        """The key that the error names, or if that is a default, one without which the rest will run."""
        if error.key in chosen:
            return error.key
        suspects = [name for name in reversed(KEYS) if name in chosen]
        return next((name for name in suspects if self._runs({**chosen, name: None})), suspects[0])

    def _runs(self, chosen: Mapping[str, Any]) -> bool:
        try:
            self.frame.scenario({name: value for name, value in chosen.items() if value is not None})
        except ScenarioError:
            return False
        return True

    def _carry(self, carried: Mapping[str, Any]) -> None:
        problem = ("domain", "dim", "target")
        for names in (problem, *((name,) for name in _CARRIED if name not in problem)):
            wider = self.chosen | {name: carried[name] for name in names if carried.get(name) is not None}
            if self._runs(wider):
                self._accept(wider)
