"""A page's settings. They come from its address, are changed by its controls, and are written back."""

from collections.abc import Mapping
from typing import Any

from reliable_core.page.state.key_controls import KEY_CONTROLS
from reliable_core.page.state.parameters import LOCK_OPTIONS, Parameters
from reliable_core.page.state.visit_state import VisitState
from reliable_core.problem.domains import Cube
from reliable_core.problem.formula.syntax import parse
from reliable_core.problem.presets import presets_for
from reliable_core.scenario import KEYS
from reliable_core.scenario.keys import Key, as_text
from reliable_core.utils.errors import ScenarioError, quote_value, suggestion


class Settings:
    """Holds what the user chose. It is always valid: a bad change is refused with a message, and the rest stays.

    `chosen` has the values that were set, which the address shows. `scenario` is made from those, and `resolved` is the
    same with every default filled in. `problems` are the messages about the latest change.
    """

    def __init__(self, parameters: Parameters, state: VisitState | None = None) -> None:
        self.parameters = parameters
        self.state = state or VisitState()
        self.chosen: dict[str, Any] = {}
        self.problems: list[str] = []
        self.refused: dict[str, Any] = {}  # so that a bad formula stays in its box, to be mended
        self.implied: Mapping[str, Any] = {}  # what the visitor's bare address meant, which it need not spell out
        self._accept({})

    def __getitem__(self, name: str) -> Any:
        """Return the value in force, which is the default if none was chosen."""
        if name in KEYS:
            return getattr(self.resolved, name)
        if (key := self.parameters.stand_ins.get(name)) and self.locked(key) and name not in self._locks():
            return self.parameters.keys[name].read(as_text(self[key]))
        return self.chosen.get(name, self.parameters.keys[name].default)

    def label(self, name: str) -> str:
        """Return what the page calls a setting."""
        label = self.parameters.labels.get(name) or (
            KEY_CONTROLS[name].label if name in KEYS else self.parameters.keys[name].help
        )
        return label if isinstance(label, str) else label(self.resolved)

    def names_in(self, option: str) -> set[str]:
        """Return the names of the settings that the option `hide` or `lock` lists."""
        return set(self[option].lower().replace("-", "_").replace(",", " ").split())

    def hidden(self, name: str) -> bool:
        return self._is_among(name, self.names_in("hide"))

    def locked(self, name: str) -> bool:
        """Return whether the link has fixed this setting, by locking it or by hiding it."""
        return self._is_among(name, self._locks())

    def _is_among(self, name: str, names: set[str]) -> bool:
        among = name in names or self.parameters.stand_ins.get(name) in names
        return among and name not in self.parameters.never_locked

    def _locks(self) -> set[str]:
        """Return the names that are locked or hidden.

        A formula is the same noise function only on the same space and with the same η, so its lock covers those too.
        """
        names = self.names_in("lock") | self.names_in("hide")
        return names | {"domain", "dim", "eta"} if "target" in names else names

    def address(self) -> dict[str, str]:
        """Return the chosen values as the parameters of the page's address."""
        return {} if self.chosen == self.implied else {name: as_text(value) for name, value in self.chosen.items()}

    def resolved_values(self) -> dict[str, Any]:
        """Return the value in force of every key of the scenario, and of every option of the page."""
        return self.resolved.to_dict() | {option.name: self[option.name] for option in self.parameters.options}

    def load(self, given: Mapping[str, Any]) -> None:
        """Start again from a link's or a file's settings, leaving out only those that cannot be used."""
        self.problems, self.refused, chosen = [], {}, {}
        pinned = self.pinned_values()
        for spelt, value in given.items():
            try:
                key = self._key(spelt)
                if value is not None and not (value == "" and key.name in KEYS):
                    chosen[key.name] = key.read(value)
            except ScenarioError as error:
                self.problems.append(f"In the link: {error}")
        while True:
            try:
                self._accept(chosen | pinned)
                return
            except ScenarioError as error:
                self.problems.append(self.error_message(error))
                if pinned:  # what does not go with a locked key is refused whole
                    return
                culprit = self._culprit(error, chosen)
                self.refused[culprit] = chosen.pop(culprit)

    def change(self, **changes: Any) -> None:
        """Set some keys together. None brings back a key's default.

        A formula that was refused waits in its box, and is taken as soon as another change lets it run.
        """
        waiting = None if {"target", "domain"} & changes.keys() else self.refused.get("target")
        self.problems, self.refused = [], {}
        self._try(changes)
        if waiting is not None:
            self._try({"target": waiting})

    def accepts(self, changes: Mapping[str, Any]) -> bool:
        """Return whether `change` would take these changes."""
        try:
            self.parameters.scenario(self._changed(changes))
        except ScenarioError:
            return False
        return True

    def offer(self, changes: Mapping[str, Any]) -> bool:
        """Take these changes together if they run here, and otherwise silently none. Return whether they were taken."""
        if accepted := self.accepts(changes):
            self._accept(self._changed(changes))
        return accepted

    def restrict(self, hide: set[str], lock: set[str]) -> None:
        """Hide and lock these settings too, at their current values."""
        for option, names in (("hide", hide), ("lock", lock)):
            if names - self.names_in(option):
                self.chosen[option] = ",".join(sorted(names | self.names_in(option)))

    def locked_here(self) -> dict[str, Any]:
        """Return the value in force of each of this page's settings that the link has hidden or locked."""
        names = sorted(filter(self.locked, self._locks() & self.parameters.keys.keys() - set(LOCK_OPTIONS)))
        return {name: self[name] for name in names if self[name] is not None}

    def pinned_values(self) -> dict[str, Any]:
        """Return what neither a file nor a change to another key may move: the locked values, and the locks."""
        return self.locked_here() | {name: self[name] for name in LOCK_OPTIONS if self[name]}

    def error_message(self, error: ScenarioError) -> str:
        """Return the error's message, with each key called what this page calls it.

        A remedy that would change a key which the page or the link has fixed cannot be followed, and is left out.
        """

        def name(key: str) -> str:
            has_a_control = key in self.parameters.keys and key not in ("format", *LOCK_OPTIONS)
            return self.label(key).partition(" for f(x)")[0] if has_a_control else key

        free = [key for key in error.or_set if key not in self.parameters.fixed and not self.locked(key)]
        return error.message(error.key and name(error.key), [f"{name(key)} to “{error.or_set[key]}”" for key in free])

    def _try(self, changes: Mapping[str, Any]) -> None:
        """Apply the changes, or else record why they were refused."""
        try:
            self._accept(self._changed(changes))
        except ScenarioError as error:
            self.problems.append(f"{self.error_message(error)} The settings are as they were.")
            self.refused |= changes

    def _changed(self, changes: Mapping[str, Any]) -> dict[str, Any]:
        """Return what would be chosen after these changes, without the keys that they reset."""
        keys, changes = (
            self.parameters.keys,
            {**self._dimension_for_formula(changes), **self._same_target(changes), **changes},
        )
        moved = [name for name in changes if changes[name] != self[name]]
        stale = {other for name in moved if name in KEYS for other in KEY_CONTROLS[name].resets}
        stale |= {option.name for option in self.parameters.options if set(option.reset_by) & set(moved)}
        chosen = (
            {name: value for name, value in self.chosen.items() if name not in stale} | changes | self.pinned_values()
        )
        return {name: keys[name].read(value) for name, value in chosen.items() if value is not None}

    def _same_target(self, changes: Mapping[str, Any]) -> dict[str, Any]:
        """Return the change that keeps the noise function on a new domain, if it runs there and neither is the cube."""
        domains = {self["domain"], changes.get("domain", self["domain"])}
        if len(domains) == 1 or Cube.name in domains or "target" in changes or "target" not in self.chosen:
            return {}
        kept = {"target": self.chosen["target"]}
        return kept if self.accepts({**changes, **kept}) else {}

    def _dimension_for_formula(self, changes: Mapping[str, Any]) -> dict[str, int]:
        """Return the change that keeps the dimension for a new formula, or raises it if the formula needs more."""
        target, preset = changes.get("target"), self.scenario.preset
        if not isinstance(target, str) or "domain" in changes or target.strip().lower() in presets_for(self["domain"]):
            return {}
        if "dim" not in self.chosen and not (preset and preset.dim):
            return {}
        needed = min(parse(KEYS["target"].read(target)).min_dim, self.scenario.space.max_dim)
        return {"dim": max(self["dim"], needed)}

    def _key(self, spelt: str) -> Key:
        name = spelt.strip().lower().replace("-", "_")
        if name not in self.parameters.keys:
            raise ScenarioError(f"Unknown key {quote_value(spelt)}.", suggestion(name, self.parameters.keys))
        return self.parameters.keys[name]

    def _accept(self, chosen: dict[str, Any]) -> None:
        self.scenario = self.parameters.scenario(chosen)
        self.resolved = self.scenario.resolved()
        # The address gets each key's canonical spelling.
        self.chosen = {
            name: getattr(self.scenario, name) if name in KEYS else value
            for name, value in chosen.items()
            if name not in self.parameters.fixed
        }

    def _culprit(self, error: ScenarioError, chosen: dict[str, Any]) -> str:
        """Return the chosen key to drop: the one that the error names, or else one without which the rest runs."""
        if error.key in chosen:
            return error.key
        suspects = [name for name in reversed(KEYS) if name in chosen]
        return next((name for name in suspects if self._runs({**chosen, name: None})), suspects[0])

    def _runs(self, chosen: Mapping[str, Any]) -> bool:
        try:
            self.parameters.scenario({name: value for name, value in chosen.items() if value is not None})
        except ScenarioError:
            return False
        return True
