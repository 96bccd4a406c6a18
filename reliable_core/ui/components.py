"""Mounts the browser components in assets/components."""

from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit.components.v1 import declare_component

from reliable_core.locations import asset_text


def mount(
    name: str, key: str, data: dict[str, Any] | bytes, needs: tuple[str, ...] = (), **callbacks: Callable[[], None]
) -> Any:
    """Show assets/components/`name`.js, after the scripts that it `needs`. It stays mounted while its key does."""
    script = "\n".join(asset_text(f"components/{part}.js") for part in (*needs, name))
    component = st.components.v2.component(f"lab_{name}", js=script, isolate_styles=False)
    return component(key=key, data=data, **callbacks)  # type: ignore[arg-type]


def plotly_url() -> str:
    """Serve plotly.js from the installed package. The address is relative, so it works under any path prefix."""
    package = find_spec("plotly")
    assert package is not None and package.origin is not None
    served = declare_component("plotly", path=Path(package.origin).parent / "package_data")
    return f"component/{served.name}/plotly.min.js"
