"""No cache may grow with what visitors ask for."""

import ast
import gc
import weakref
from contextlib import suppress
from pathlib import Path

import reliable_core
from reliable_core.cache import shared_cache

# Functions with arguments that `functools.cache` may keep for ever, since only the package's own files supply them.
FIXED = {"asset_text", "prepared", "thumbnail", "presets_for", "_unit_grid"}


def test_every_cache_of_open_ended_arguments_has_a_bound():
    unbounded = set()
    for path in Path(reliable_core.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.FunctionDef) and ast.unparse(node.args):
                for text in map(ast.unparse, node.decorator_list):
                    streamlits = text.startswith("st.cache") and "max_entries" not in text
                    if streamlits or text in ("cache", "functools.cache") or ("cache" in text and "None" in text):
                        unbounded.add(node.name)
    assert unbounded <= FIXED


def test_a_shared_cache_lets_go_of_old_keys_and_results_and_of_failures():
    class Thing:
        pass

    alive = weakref.WeakSet()

    @shared_cache(10)
    def make(key, fail):
        alive.update([key, result := Thing()])
        return 1 / 0 if fail else result

    for number in range(2_000):
        with suppress(ZeroDivisionError):
            make(Thing(), number % 3 == 0)
    gc.collect()
    assert len(alive) == 2 * 10
