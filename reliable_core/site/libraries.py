"""Gathers the site's copy of other people's work: Pyodide, the Python libraries, scripts, fonts and licences."""

import json
import tarfile
import zipfile
from collections.abc import Iterator, Mapping
from fnmatch import fnmatch
from importlib.metadata import distribution
from importlib.resources import files

from reliable_core.site import runtime
from reliable_core.utils.archives import Files
from reliable_core.utils.locations import asset_text

# Hosts agree on the type of .js, and not on that of .mjs.
_SCRIPTS: Mapping[runtime.Package, Mapping[str, str]] = {
    runtime.PYODIDE: {
        "pyodide.mjs": "pyodide.js",
        "pyodide.asm.mjs": "pyodide.asm.js",
        "pyodide.asm.wasm": "pyodide.asm.wasm",
        "python_stdlib.zip": "python_stdlib.zip",
        "pyodide-lock.json": "pyodide-lock.json",
    },
    runtime.KATEX: {"dist/katex.min.js": "katex.js", "dist/katex.min.css": "katex.css", "dist/fonts/*.woff2": "fonts/"},
    runtime.MARKDOWN: {"dist/browser/markdown-it.umd.min.js": "markdown-it.js"},
    runtime.FONT: {"WOFF2/VF/SourceSans3VF-*.ttf.woff2": "fonts/"},
}
_UNUSED = (
    *("*/tests/*", "*/_examples/*", "*/include/*", "*.pyi", "*.pxd", "*.a", "*_tests.*.so"),
    *("numpy/f2py/*", "numpy/fft/*", "numpy/testing/*", "contourpy/util/*"),
)
_NOTICE = """This site carries the following, less some unused files. The licences are in this folder.

Pyodide {pyodide}: MPL-2.0.txt. Its source is at https://github.com/pyodide/pyodide.
CPython {python}, within Pyodide: Python-2.0.1.txt
    Copyright (c) 2001 Python Software Foundation; All Rights Reserved.
    Copyright (c) 2000 BeOpen.com. Copyright (c) 1995-2001 Corporation for National Research Initiatives.
    Copyright (c) 1991-1995 Stichting Mathematisch Centrum, Amsterdam.
    Pyodide's changes to it are the patches in Pyodide's source. The notices of the libraries that CPython
    incorporates are at https://docs.python.org/{python}/license.html.
KaTeX's fonts: OFL-1.1.txt
    Copyright (c) 2009-2010 Design Science, Inc. Copyright (c) 2014-2018 Khan Academy.
    Each font's own name, such as KaTeX_Main, is a Reserved Font Name.
plotly.js, and the packages that it and markdown-it bundle: bundled.txt, and the comments at the end of plotly.js
{others}
"""


def runtime_files() -> Files:
    """Return Pyodide, and the scripts and fonts that the pages load."""
    found = {name: content for package, names in _SCRIPTS.items() for name, content in _from_npm(package, names)}
    return found | {"plotly.js": (files("plotly") / "package_data" / "plotly.min.js").read_bytes()}


def python_libraries() -> Files:
    """Return the files of NumPy and the other libraries, as they lie in site-packages."""
    return {
        name: content
        for wheel in runtime.WHEELS
        for name, content in _from_wheel(wheel)
        if ".dist-info/" not in name and not any(fnmatch(name, pattern) for pattern in _UNUSED)
    }


def licences() -> Files:
    """Return the licence of everything that the site carries, with an index of them."""
    found: Files = {}
    for package in (runtime.KATEX, runtime.MARKDOWN, runtime.FONT):
        found |= _from_npm(package, {"LICENSE*": f"{package.name}.txt"})
    for wheel in runtime.WHEELS:
        texts = (content for name, content in _from_wheel(wheel) if fnmatch(name, "*.dist-info/*[LC][IO][CP][EY]*"))
        found[f"{wheel.name}.txt"] = b"\n\n".join(texts)
    others = [f"{package.name} {package.version}: {package.name}.txt" for package in (*_SCRIPTS, *runtime.WHEELS)][1:]
    spdx = {f"licenses/{name}.json": f"{name}.txt" for name in ("MPL-2.0", "Python-2.0.1", "OFL-1.1")}
    found |= {name: json.loads(entry)["licenseText"].encode() for name, entry in _from_npm(runtime.LICENCES, spdx)}
    for name in ("plotly", "reliable-lab"):
        found[f"{name}.txt"] = _own_licence(name)
        others.append(f"{name} {distribution(name).version}: {name}.txt")
    notice = _NOTICE.format(pyodide=runtime.PYODIDE.version, python=runtime.PYTHON, others="\n".join(others))
    return found | {"bundled.txt": asset_text("notices/bundled.txt").encode(), "index.txt": notice.encode()}


def _own_licence(installed: str) -> bytes:
    paths = distribution(installed).files or ()
    return b"\n\n".join(path.read_binary() for path in paths if fnmatch(path.as_posix(), "*.dist-info/*LICENSE*"))


def _from_npm(package: runtime.Package, wanted: Mapping[str, str]) -> Iterator[tuple[str, bytes]]:
    """Yield the package's files that match each pattern, under its given name, or in it if that ends in a slash."""
    with tarfile.open(runtime.fetch(package)) as archive:
        for member in archive:
            for pattern, name in wanted.items():
                if fnmatch(member.name, f"package/{pattern}") and (file := archive.extractfile(member)):
                    yield name + member.name.rpartition("/")[2] if name.endswith("/") else name, file.read()


def _from_wheel(package: runtime.Package) -> Iterator[tuple[str, bytes]]:
    with zipfile.ZipFile(runtime.fetch(package)) as archive:
        yield from ((name, archive.read(name)) for name in archive.namelist() if not name.endswith("/"))
