"""Packs the part of this package that runs in the browser."""

import json
from collections.abc import Mapping
from functools import cache
from typing import Any

from reliable_core.figures.views.thumbnails import thumbnail
from reliable_core.learners.sandwich.limits import solver_names
from reliable_core.numerics import with_numpy, with_scipy
from reliable_core.page.prose.texts import read_text, text_names
from reliable_core.problem.domains import Domain
from reliable_core.problem.presets import presets_for
from reliable_core.utils.archives import Files, files_in, in_folder
from reliable_core.utils.js_modules import modules_needed_by
from reliable_core.utils.locations import ASSETS
from reliable_core.utils.wheel import package_files

INSTALLED_ONLY = ("data",)  # the lessons that need pandas

_NOT_FOR_A_BROWSER = (
    "cli/",
    "app/",
    "labs/",
    "teaching/marking/",
    "teaching/paper/",
    *(f"lessons/{folder}/" for folder in INSTALLED_ONLY),
)
_MAX_SOBOL_POINTS = 2**18


def browser_files(course: Mapping[str, Any] | None) -> Files:
    """Return the code, the assets and the course that Python needs in the browser, as they lie in site-packages."""
    code = {name: content for name, content in package_files().items() if not name.startswith(_NOT_FOR_A_BROWSER)}
    assets = files_in(ASSETS, "css/*") | files_in(ASSETS, "course/*") | script_files("slide/main.js")
    assets |= {
        f"prepared/{name}.json": json.dumps(data).encode()
        for name, data in (_precomputed_data() | {"course": course}).items()
    }
    return in_folder("reliable_core", code | in_folder("_app/assets", assets))


def script_files(entry: str) -> Files:
    """Return a module of assets/js and all that it imports, by their paths in assets."""
    return {f"js/{path}": source.encode() for path, source in modules_needed_by(entry).items()}


@cache
def _precomputed_data() -> dict[str, Any]:
    """Return what `locations.load_precomputed` reads. None of it depends on a student's settings."""
    dims = range(1, Domain.max_dim + 3)  # a point of the ball is made from two more normals
    return {
        "sobol": {dim: with_numpy.sobol_seeds(with_scipy.sobol_points(_MAX_SOBOL_POINTS, dim)) for dim in dims},
        "solvers": solver_names(),
        "texts": {name: read_text(name) for name in text_names()},
        "thumbnails": {
            preset.formula: thumbnail(preset, domain == "cube")
            for domain in ("ball", "cube")
            for preset in presets_for(domain).values()
        },
    }
