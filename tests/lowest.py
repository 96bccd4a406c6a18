"""Prints each runtime dependency pinned at its lower bound, for `make test-lowest`.

uv's `--resolution lowest-direct` would quietly take a later version where two bounds conflict. Pins fail instead.
"""

import tomllib
from pathlib import Path

from packaging.requirements import Requirement


def pins():
    project = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    for requirement in map(Requirement, project["dependencies"] + project["optional-dependencies"]["cluster"]):
        (lowest,) = (bound.version for bound in requirement.specifier if bound.operator == ">=")
        yield f"{requirement.name}=={lowest}"


if __name__ == "__main__":
    print("\n".join(pins()))
