"""reliable-lab, with no command: serve the app."""

import socket

from reliable_core.errors import ScenarioError
from reliable_core.locations import APP_FOLDER


def serve(host: str, port: int | None, headless: bool) -> None:
    _check_address(host, port)
    from streamlit.web import cli

    flags = [f"--server.address={host}", f"--server.headless={headless}"] + [f"--server.port={port}"] * bool(port)
    # Streamlit reads .streamlit/config.toml beside the script, so the current folder does not matter.
    cli.main(["run", str(APP_FOLDER / "streamlit_app.py"), *flags], prog_name="streamlit")


def _check_address(host: str, port: int | None) -> None:
    try:
        socket.create_server((host, port or 0), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except (OSError, TypeError) as error:
        raise ScenarioError(f"Cannot serve on {host!r}: {error}. Choose another --host or --port.") from None
