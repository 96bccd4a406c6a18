import os
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest
from hatchling.builders.wheel import WheelBuilder
from packaging.requirements import Requirement

from reliable_core.app.serving.scripts import declare_scripts
from reliable_core.utils.locations import asset_text
from tests.browser.driver import server
from tests.lowest import pins
from tests.visitor import play, visit

ROOT = Path(__file__).parent.parent


@pytest.mark.slow
def test_the_wheel_serves_the_app_from_any_folder(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    zipfile.ZipFile(wheel).extractall(site := tmp_path / "site")
    installed = os.environ | {"PYTHONPATH": str(site)}
    where = "from reliable_core.utils.locations import APP_FOLDER; print(APP_FOLDER)"
    found = subprocess.check_output([sys.executable, "-c", where], cwd=tmp_path, env=installed, text=True)
    assert Path(found.strip()).is_relative_to(site.resolve())
    with server(env=installed) as (url, _):
        answer = play(visit(url, "/rules"))
        script = build_opener(ProxyHandler({})).open(f"{url}/{declare_scripts()['folder']}app/main.js").read()
    assert script.decode() == asset_text("js/app/main.js")
    assert answer.pictures and "The promise held" in answer.text


def test_requirements_txt_installs_the_project_and_keeps_no_list_of_its_own():
    lines = (ROOT / "requirements.txt").read_text(encoding="utf-8").splitlines()
    assert [line for line in lines if not line.startswith("#")] == ["-e ."]


def test_every_dependency_has_a_lower_bound_to_test():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    declared = project["dependencies"] + project["optional-dependencies"]["cluster"]
    assert list(pins()) == [line.partition(",")[0].replace(">=", "==") for line in declared]


@pytest.mark.parametrize(("name", "version"), [("numpy", "2.1.3"), ("pandas", "2.2.3"), ("matplotlib", "3.10.0")])
def test_the_bounds_admit_colabs_versions(name, version):
    """A running notebook has these imported already, and breaks if installing the project upgrades one."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    (requirement,) = (one for one in map(Requirement, project["dependencies"]) if one.name == name)
    assert version in requirement.specifier
