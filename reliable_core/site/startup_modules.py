"""Runs inside Pyodide while a site is published. It finds the modules that a visit imports, and compiles them."""

import importlib.util
import marshal
import site
import sys

from reliable_core.site.browser import answer
from reliable_core.teaching.pages import PAGES
from reliable_core.utils.archives import Files, to_zip

_UNCHECKED = (1).to_bytes(4, "little") + bytes(8)  # the rest of a .pyc header that names no source (PEP 552)


def bytecode_archive() -> bytes:
    """Open each page, and return a zip of every imported module's bytecode, as `compile_startup` describes it."""
    for page in PAGES.values():
        answer(f'[{{"do": "go", "path": "{page.path}", "address": {{}}}}]', lambda _: None, lambda: False)
    packages, compiled = f"{site.getsitepackages()[0]}/", Files()
    for module in list(sys.modules.values()):
        spec = getattr(module, "__spec__", None)
        if spec is None or not (path := spec.origin or "").endswith(".py") or spec.name == __name__:
            continue
        name = path.removeprefix(packages).rpartition(".zip/")[2]
        # Others' docstrings are left out, to save a download. Ours stay, since `dataclass` is slow to invent one.
        level = 0 if name.startswith("reliable_core/") else 2
        code = compile(spec.loader.get_source(spec.name), path, "exec", dont_inherit=True, optimize=level)
        compiled[name] = importlib.util.MAGIC_NUMBER + _UNCHECKED + marshal.dumps(code)
    return to_zip(compiled)
