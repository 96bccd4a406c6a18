"""Compiles the modules that the site imports when it starts, so that a student's browser need not.

Bytecode suits only the version of Python that wrote it, so Pyodide itself compiles it, under Node.js. Compiling every
module would add megabytes to a first visit, so the others stay as source.
"""

import shutil
import subprocess
import tempfile
from pathlib import Path

from reliable_core.site import runtime
from reliable_core.utils.archives import Files, fingerprint, from_zip, to_zip
from reliable_core.utils.errors import ScenarioError
from reliable_core.utils.files import write_file
from reliable_core.utils.locations import asset_text
from reliable_core.utils.progress import tick

_MAX_SECONDS = 600


def compile_startup(runtime_files: Files, packages: Files) -> Files:
    """Return the bytecode of each module that a visit imports, by its source's path in the packages or Python's zip.

    It is cached. If it is not in the cache and there is no Node.js, there is none, and the site starts more slowly.
    """
    needed = {name: content for name, content in runtime_files.items() if name.startswith("py")}
    needed |= {"compile.js": asset_text("js/publishing/compile.js").encode(), "package.json": b'{"type": "module"}'}
    cached = runtime.cache_folder() / f"bytecode-{fingerprint(needed | packages)}.zip"
    if not cached.is_file():
        if (node := shutil.which("node")) is None:
            return {}
        tick("Compiling the site’s Python")
        compiled = _run_compiler(node, needed | {"packages.zip": to_zip(packages)})
        for outdated in set(cached.parent.glob("bytecode-*.zip")) - {cached}:
            outdated.unlink(missing_ok=True)
        write_file("folder", cached, compiled)
        return from_zip(compiled)
    return from_zip(cached.read_bytes())


def _run_compiler(node: str, files: Files) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        for name, content in files.items():
            Path(folder, name).write_bytes(content)
        done = subprocess.run(
            [node, "compile.js"], cwd=folder, capture_output=True, text=True, errors="replace", timeout=_MAX_SECONDS
        )
        if done.returncode:
            raise ScenarioError(
                f"Node.js could not run Pyodide ({done.stderr.strip()[-300:]}). Nothing was published.",
                "Install Node.js 18 or later, and try again.",
            )
        return Path(folder, "bytecode.zip").read_bytes()


def with_bytecode(files: Files, bytecode: Files) -> Files:
    """Return the files with each source that has been compiled replaced by its bytecode."""
    return dict((f"{path}c", bytecode[path]) if path in bytecode else (path, files[path]) for path in files)
