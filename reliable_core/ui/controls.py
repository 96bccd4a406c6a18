"""The controls of a page. Each shows a setting and changes it, unless the link has hidden or locked it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
import streamlit as st

from reliable_core.scenario.keys import as_text
from reliable_core.ui.components import mount
from reliable_core.ui.settings import Settings

LABELS = {
    "domain": "Domain",
    "dim": "Dimensions",
    "target": "Formula for f(x) = Pr[y = 1 | x]",
    "eta": "Noise level η",
    "task": "Task",
    "terms": "Terms s",
    "learner": "Agnostic learner",
    "labels": "Labels",
    "epsilon": "Slack ε",
    "delta": "Chance of failure δ",
    "tau_plus": "False positives allowed τ₊",
    "tau_minus": "False negatives allowed τ₋",
    "loss": "Loss",
    "degree": "Degree d",
    "solver": "Solver",
    "samples": "Samples m",
    "repeats": "Repeats T",
    "seed": "Seed",
    "as_printed": "Conditional learner as printed",
}


def linear(low: float, high: float, step: float) -> list[float]:
    """A slider's values, evenly spaced."""
    return [round(low + i * step, 10) for i in range(round((high - low) / step) + 1)]


def logarithmic(low: float, high: float) -> list[float]:
    """A slider's values: round numbers, each 2 to 10% above the last."""
    leads = [*range(10, 30), *range(30, 50, 2), *range(50, 100, 5)]
    powers = range(int(np.floor(np.log10(low))) - 1, int(np.ceil(np.log10(high))))
    return [value for power in powers for lead in leads if low <= (value := float(f"{lead}e{power}")) <= high]


def _shown(value: Any) -> str:
    return f"{value:,.10g}" if isinstance(value, int | float) else str(value)


def live_slider(
    key: str,
    label: str,
    values: Sequence[float],
    value: Any,
    moved: Callable[[Any], None],
    show: Callable[[Any], str] = _shown,
    disabled: bool = False,
) -> None:
    """A slider that calls `moved` while it is dragged. It rests on the stop nearest to `value`."""
    data = {
        "label": label,
        "values": list(values),
        "texts": [show(stop) for stop in values],
        "index": len(values) - 1 if isinstance(value, str) else int(np.abs(np.subtract(values, value)).argmin()),
        "text": show(value),
        "disabled": disabled,
        "answers": ((st.session_state.get(key) or {}).get("move") or {}).get("id"),
    }
    mount("slider", key, data, on_move_change=lambda: moved(st.session_state[key]["move"]["value"]))


class Controls:
    def __init__(self, settings: Settings, prefix: str = "") -> None:
        self.settings = settings
        self.prefix = prefix  # tells a second scenario's boxes and buttons from the first's

    def __getitem__(self, name: str) -> Any:
        return self.settings[name]

    def hidden(self, name: str) -> bool:
        return name in self.settings.listed("hide")

    def locked(self, name: str) -> bool:
        return name in self.settings.listed("lock") or self.hidden(name)

    def label(self, name: str) -> str:
        return LABELS.get(name) or self.settings.frame.keys[name].help

    def slider(
        self,
        name: str,
        values: Sequence[float],
        label: str = "",
        show: Callable[[Any], str] = _shown,
        value: Any = None,
        also: tuple[str, ...] = (),
    ) -> None:
        """A slider that acts while it is dragged. It sets the keys in `also` too.

        A link may hold a value between or beyond its stops. `value` is what to show, if not the setting itself.
        """
        if self.hidden(name):
            return
        live_slider(
            f"slider-{name}",
            label or self.label(name),
            values,
            self[name] if value is None else value,
            lambda new: self.settings.change(**dict.fromkeys((name, *also), new)),
            show,
            disabled=any(self.locked(key) for key in (name, *also)),
        )

    def choice(self, name: str, choices: Mapping[Any, str] | None = None, label: str = "", **style: Any) -> None:
        """A row of buttons, of which one is pressed. `choices` gives each value's text."""
        choices = choices or {word: word for word in self.settings.frame.keys[name].words}
        choices = {**choices, self[name]: choices.get(self[name], _shown(self[name]))}
        self._widget(
            st.segmented_control, name, label, options=list(choices), format_func=choices.get, required=True, **style
        )

    def select(self, name: str, choices: Sequence[Any], label: str = "") -> None:
        self._widget(st.selectbox, name, label, options=list(dict.fromkeys([*choices, self[name]])))

    def toggle(self, name: str, label: str = "") -> None:
        self._widget(st.toggle, name, label)

    def field(self, name: str, label: str = "") -> None:
        """A box to type any value in. Emptied, it brings back the default."""
        typed = as_text(self.settings.refused.get(name, self[name]))
        self._widget(st.text_input, name, label, typed, help=f"Takes {self.settings.frame.keys[name].allowed}.")

    def formula(self) -> None:
        typed = self.settings.refused.get("target", self.settings.scenario.formula)
        tips = "Use x1, x2, …, r, eta; + - * / ^; < >; & | ~; where, clip, flip, xor, sigmoid, abs, min, max."
        self._widget(st.text_area, "target", "", typed, height="content" if len(typed) < 250 else 160, help=tips)

    def button(self, label: str, key: str, changes: Mapping[str, Any], **style: Any) -> None:
        """A button that applies some changes."""
        disabled = any(self.locked(name) for name in changes)
        key = self.prefix + key
        st.button(label, key, on_click=self.settings.change, kwargs=dict(changes), disabled=disabled, **style)

    def _widget(self, widget: Callable[..., Any], name: str, label: str, value: Any = None, **arguments: Any) -> None:
        if self.hidden(name):
            return
        key, value = f"{self.prefix}{widget.__name__}-{name}", self[name] if value is None else value
        # The state moves a control that is on screen. The default fills one that the browser mounts late, which would
        # otherwise come up empty and report that as the user's choice.
        if key not in st.session_state or st.session_state[key] != value:
            st.session_state[key] = value
        if widget == st.selectbox:
            arguments["index"] = arguments["options"].index(value)
        else:
            arguments["default" if widget == st.segmented_control else "value"] = value

        def changed() -> None:
            new = st.session_state[key]
            self.settings.change(**{name: None if new == "" else new})

        widget(label or self.label(name), key=key, on_change=changed, disabled=self.locked(name), **arguments)
