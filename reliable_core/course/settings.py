"""A page's settings. They come from its address, are changed by its controls, and are written back."""

from collections.abc import Mapping
from typing import Any

from reliable_core.course.parameters import Parameters
from reliable_core.errors import ScenarioError, quoted, suggestion
from reliable_core.scenario import KEYS
from reliable_core.scenario.keys import Key, as_text


class Settings:
    """What the user chose. It is always valid: a bad change is refused with a message, and the rest stays."""

    def __init__(self, parameters: Parameters, private: dict[str, Any] | None = None) -> None:
        self.parameters = parameters
        self.private = {} if private is None else private  # what lasts for the visit, and stays out of the address
        self.chosen: dict[str, Any] = {}
        self.problems: list[str] = []
        self.refused: dict[str, Any] = {}  # so that a bad formula stays in its box, to be mended
        self._accept({})

    def __getitem__(self, name: str) -> Any:
        """The value in force, with defaults filled in."""
        if name in KEYS:
            return getattr(self.resolved, name)
        return self.chosen.get(name, self.parameters.keys[name].default)

    def label(self, name: str) -> str:
        """What the page calls a setting."""
        label = KEYS[name].label if name in KEYS else self.parameters.keys[name].help
        return label if isinstance(label, str) else label(self.resolved)

    def listed(self, option: str) -> set[str]:
        """The names in `hide` or `lock`."""
        return set(self[option].lower().replace("-", "_").replace(",", " ").split())

    def hidden(self, name: str) -> bool:
        return name in self.listed("hide")

    def locked(self, name: str) -> bool:
        return name in self.listed("lock") or self.hidden(name)

    def address(self) -> dict[str, str]:
        return {name: as_text(value) for name, value in self.chosen.items()}

    def spelt_out(self) -> dict[str, Any]:
        """Every key, resolved, and every option of the page."""
        return self.resolved.to_dict() | {option.name: self[option.name] for option in self.parameters.options}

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
        moved = (KEYS[name] for name in changes if name in KEYS and changes[name] != self[name])
        stale = {name for key in moved for name in key.resets}
        chosen = {name: value for name, value in self.chosen.items() if name not in stale} | changes | self._pinned()
        self.problems, self.refused = [], {}
        try:
            keys = self.parameters.keys
            self._accept({name: keys[name].read(value) for name, value in chosen.items() if value is not None})
        except ScenarioError as error:
            self.problems, self.refused = [f"{error} The settings are as they were."], changes

    def offer(self, values: Mapping[str, Any]) -> None:
        """Take these values together if they run here, and otherwise silently none of them."""
        if self._runs(self.chosen | dict(values)):
            self._accept(self.chosen | dict(values))

    def _pinned(self) -> dict[str, Any]:
        """What the link hid or locked. Neither a file nor a change to another key may move it."""
        names = (self.listed("hide") | self.listed("lock")) & self.parameters.keys.keys()
        views = [name for name in ("hide", "lock") if self[name]]
        return {name: self[name] for name in (*sorted(names), *views) if self[name] is not None}

    def _key(self, spelt: str) -> Key:
        name = spelt.strip().lower().replace("-", "_")
        if name not in self.parameters.keys:
            raise ScenarioError(f"Unknown key {quoted(spelt)}. {suggestion(name, self.parameters.keys)}")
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
        """The key that the error names, or if that is a default, one without which the rest will run."""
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
