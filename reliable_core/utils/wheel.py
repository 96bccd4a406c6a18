"""Packs the installed package as a wheel. The project is on no index, so students install it from that file."""

import hashlib
from base64 import urlsafe_b64encode
from importlib.metadata import distribution

from reliable_core.utils.archives import Files, files_in, in_folder, to_zip
from reliable_core.utils.locations import APP_FOLDER, PACKAGE

# The example course has answers, and a teacher may have set it.
_NOT_IN_THE_WHEEL = ("assets/screenshots", "assets/samples", "assets/examples")
_ENDING = "-py3-none-any.whl"


def package_files() -> Files:
    """Return the package's own files, without those of the app."""
    return {name: content for name, content in files_in(PACKAGE).items() if not name.startswith("_app/")}


def wheel_name() -> str:
    """Return the wheel's file name, from which pip reads its version."""
    return f"reliable_lab-{distribution('reliable-lab').version}{_ENDING}"


def wheel() -> bytes:
    """Return the content of the wheel."""
    installed, stem = distribution("reliable-lab"), wheel_name().removesuffix(_ENDING)
    app: Files = {}
    for part in ("streamlit_app.py", "pages/*.py", ".streamlit/config.toml", "assets/**/*"):
        app |= files_in(APP_FOLDER, part)
    app = {name: content for name, content in app.items() if not name.startswith(_NOT_IN_THE_WHEEL)}
    about = {
        name: (installed.read_text(name) or "").encode()
        for name in ("METADATA", "entry_points.txt", "licenses/LICENSE")
    }
    about["WHEEL"] = b"Wheel-Version: 1.0\nGenerator: reliable-lab\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
    files = in_folder("reliable_core", package_files() | in_folder("_app", app)) | in_folder(f"{stem}.dist-info", about)
    record = f"{stem}.dist-info/RECORD"
    lines = [f"{name},sha256={_digest(content)},{len(content)}\n" for name, content in files.items()]
    return to_zip(files | {record: "".join([*lines, f"{record},,\n"]).encode()})


def _digest(content: bytes) -> str:
    return urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
