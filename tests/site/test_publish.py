"""The command, its folder and its runtime."""

import json
import os
import shutil
import subprocess
import sys
import textwrap
from dataclasses import replace

import pytest
from click.testing import CliRunner

from reliable_core.cli import command
from reliable_core.lessons.order import COURSE
from reliable_core.site import runtime
from reliable_core.site.folder import MANIFEST, replace_site
from reliable_core.utils.archives import files_in
from reliable_core.utils.errors import ScenarioError
from reliable_core.utils.locations import APP_FOLDER


def test_each_lesson_has_its_page_and_each_library_its_licence(published):
    for lesson in COURSE.values():
        assert (published / lesson.path / "index.html").is_file()
    licences = files_in(published / "licences")
    notice = licences.pop("index.txt").decode()
    assert all(name in notice for name in licences)
    assert licences.pop("chardet.txt").strip().endswith(b"THIS SOFTWARE.")  # the whole of 0BSD is two paragraphs
    assert all(len(text) > 1000 for text in licences.values())
    assert {"numpy.txt", "MPL-2.0.txt", "plotly.txt", "katex.txt", "reliable-lab.txt"} <= licences.keys()
    assert b"SIL OPEN FONT LICENSE" in licences["OFL-1.1.txt"] and "Khan Academy" in notice
    assert f"CPython {runtime.PYTHON}" in notice and "Python Software Foundation" in notice
    bundled = licences["bundled.txt"].decode()
    assert f"markdown-it {runtime.MARKDOWN.version} " in bundled, "Run `python -m scripts.notices`."
    assert all(name in bundled for name in ("entities", "linkify-it", "mdurl", "punycode.js", "maplibre-gl", "regl"))
    assert set(files_in(published)) == {MANIFEST, *json.loads((published / MANIFEST).read_text())["reliable-lab"]}


def test_the_wheel_in_the_site_installs_the_whole_app(published, tmp_path):
    (wheel,) = published.glob("*.whl")
    install = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-index", "--no-compile", wheel]
    subprocess.run([*install, "--target", tmp_path], check=True)
    check = "from reliable_core.utils.locations import *; assert APP_FOLDER.name == '_app' and asset_text('logo.svg')"
    subprocess.run([sys.executable, "-c", check], cwd=tmp_path, check=True)
    assert (tmp_path / "reliable_core/_app/pages/rules.py").is_file() and list(tmp_path.glob("*/reliable-lab*"))


def test_publishing_again_replaces_only_what_was_published(tmp_path):
    replace_site(tmp_path, {"index.html": b"old", "lab-1/a/b.js": b""})
    (tmp_path / "lab-1" / ".DS_Store").write_bytes(b"")
    replace_site(tmp_path, {"index.html": b"new", "lab-2/b.js": b""})
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["b.js", "index.html", "lab-2", MANIFEST]
    assert (tmp_path / "index.html").read_bytes() == b"new"


@pytest.mark.parametrize("stranger", ["notes.txt", "lab-1/notes.txt", ".git/HEAD", "empty/", "link"])
def test_a_folder_that_holds_anything_else_is_refused_untouched(tmp_path, stranger):
    replace_site(folder := tmp_path / "site", {"index.html": b"old", "lab-1/b.js": b""})
    (folder / stranger).parent.mkdir(exist_ok=True)
    if stranger == "link":
        (folder / stranger).symlink_to(tmp_path, target_is_directory=True)
    elif stranger.endswith("/"):
        (folder / stranger).mkdir()
    else:
        (folder / stranger).write_text("mine")
    result = CliRunner().invoke(command, ["publish", str(folder)])
    assert result.exit_code == 2 and stranger.split("/")[0] in result.output and "Nothing was changed" in result.output
    assert (folder / "index.html").read_bytes() == b"old" and os.path.lexists(folder / stranger)
    assert "--force" in result.output
    replace_site(folder, {"index.html": b"new"}, force=True)
    assert (folder / "index.html").read_bytes() == b"new" and os.path.lexists(folder / stranger)


def test_a_list_cannot_name_files_outside_the_folder(tmp_path):
    (tmp_path / "mine.txt").write_text("mine")
    (folder := tmp_path / "site").mkdir()
    (folder / MANIFEST).write_text(json.dumps({"reliable-lab": ["../mine.txt", str(tmp_path / "mine.txt")]}))
    replace_site(folder, {"index.html": b""})
    assert (tmp_path / "mine.txt").exists()


def run_the_workflows_publishing(folder, secret="", private=False):
    """Run the shell of that step, with a stand-in for the command that prints the course that it is given."""
    workflow = (APP_FOLDER / ".github/workflows/pages.yml").read_text()
    script = textwrap.dedent(workflow.partition("        run: |\n")[2].partition("      - uses:")[0])
    stand_in = (
        'reliable-lab() { cat "${4:-/dev/null}" > given; echo "a fault, quoting $(cat given)"; ! grep -q bad given; }\n'
    )
    variables = {
        "PATH": os.environ["PATH"],
        "RUNNER_TEMP": str(folder),
        "COURSE": secret,
        "PRIVATE": str(private).lower(),
    }
    return subprocess.run(["bash", "-ec", stand_in + script], cwd=folder, env=variables, capture_output=True, text=True)


@pytest.mark.skipif(not shutil.which("bash"), reason="it needs bash on PATH")
def test_the_workflow_keeps_answers_out_of_a_public_repository_and_its_log(tmp_path):
    for course, status in (('answer = "$42"', 0), ('bad answer = "$42"', 1)):
        done = run_the_workflows_publishing(tmp_path, course)
        assert (done.returncode, (tmp_path / "given").read_text().strip()) == (status, course)
        assert "42" not in done.stdout + done.stderr
    (tmp_path / "course.toml").write_text("committed")
    assert run_the_workflows_publishing(tmp_path).returncode == 1
    assert run_the_workflows_publishing(tmp_path, private=True).returncode == 0
    assert (tmp_path / "given").read_text() == "committed"


def test_a_file_is_no_folder(tmp_path):
    (tmp_path / "site").write_text("")
    assert "is a file" in CliRunner().invoke(command, ["publish", str(tmp_path / "site")]).output


def stand_in_for_npm(monkeypatch, tmp_path, code):
    """`code` has the download's folder as `folder`."""
    monkeypatch.setenv("RELIABLE_LAB_CACHE", str(tmp_path / "cache"))
    start = "import pathlib, sys; folder = pathlib.Path(sys.argv[1]); "
    monkeypatch.setattr(runtime, "_command", lambda _, folder: [sys.executable, "-c", start + code, str(folder)])


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("sys.exit('npm error code ENOTFOUND')", r"ENOTFOUND.*needs a network"),
        ("(folder / 'a.tgz').write_text('changed')", "its SHA-256 differs"),
    ],
)
def test_a_download_that_fails_or_differs_is_not_kept(monkeypatch, tmp_path, code, message):
    stand_in_for_npm(monkeypatch, tmp_path, code)
    with pytest.raises(ScenarioError, match=message):
        runtime.fetch(runtime.PYODIDE)
    assert list((tmp_path / "cache").iterdir()) == []


def test_the_runtime_is_fetched_once_and_again_if_it_is_damaged(monkeypatch, tmp_path):
    package = replace(runtime.PYODIDE, sha256="2c26b46b68ffc68ff99b453c1d30413413422d706483bfa0f98a5e886266e7ae")
    stand_in_for_npm(monkeypatch, tmp_path, "(folder / 'a.tgz').write_text('foo')")
    runtime.fetch(package).write_text("damaged")
    assert runtime.fetch(package).read_text() == "foo"
    stand_in_for_npm(monkeypatch, tmp_path, "sys.exit('no network')")
    assert runtime.fetch(package).read_text() == "foo"


def test_without_npm_it_says_what_to_install_and_writes_nothing(monkeypatch, tmp_path):
    monkeypatch.setenv("RELIABLE_LAB_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(shutil, "which", lambda _: None)
    result = CliRunner().invoke(command, ["publish", str(tmp_path / "site")])
    assert result.exit_code == 2 and "Install Node.js" in result.output and not (tmp_path / "site").exists()
