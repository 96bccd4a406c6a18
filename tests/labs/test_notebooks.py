"""The starter notebooks: the command that writes them, and how they run untouched, filled in and under nbgrader."""

import ast
import io
import json
import os
import subprocess
import sys
import zipfile
from base64 import b64decode
from pathlib import Path

import nbformat
import pytest
from click.testing import CliRunner
from nbformat.v4 import new_code_cell, new_notebook
from PIL import Image

from reliable_core.cli import command
from reliable_core.exercises.labs import FIGURE_2, FIGURE_3, LABS, LEMMA_2
from reliable_core.lessons.order import COURSE
from reliable_core.page.description.blocks import LabNotebook
from reliable_core.teaching.notebooks import starter_notebooks
from reliable_core.utils.wheel import wheel_name
from tests.labs.notebooks import STUB, executed, solved, starter
from tests.labs.students import SOLUTIONS
from tests.reader import Reader

EACH_LAB = pytest.mark.parametrize("lab", LABS, ids=[lab.name for lab in LABS])


@pytest.fixture(autouse=True)
def inline_charts(monkeypatch):
    monkeypatch.delenv("MPLBACKEND", raising=False)  # a kernel would use that in place of its own


def write_labs(folder):
    return CliRunner().invoke(command, ["labs", str(folder)])


def errors_of(cell):
    return [output for output in cell.get("outputs", []) if output.output_type == "error"]


def test_the_command_writes_the_notebooks_and_never_replaces_one(tmp_path):
    folder = tmp_path / "course" / "labs"
    assert write_labs(folder).exit_code == 0
    assert {path.name for path in folder.iterdir()} == {wheel_name(), *(lab.file_name for lab in LABS)}
    begun, lost, linked = (folder / lab.file_name for lab in LABS)
    begun.write_text("my work")
    lost.unlink()
    linked.unlink()
    linked.symlink_to(tmp_path / "on a drive that is not there")
    again = write_labs(folder)
    assert again.exit_code == 0 and f"Kept {begun}" in again.output and f"Wrote {lost}" in again.output
    assert (
        begun.read_text() == "my work" and lost.read_bytes() == starter_notebooks()[lost.name] and not linked.exists()
    )


def test_a_file_in_place_of_the_folder_is_refused(tmp_path):
    (file := tmp_path / "labs").write_text("mine")
    result = write_labs(file)
    assert result.exit_code == 2 and "Cannot make the folder" in result.output and file.read_text() == "mine"


@EACH_LAB
def test_a_starter_is_a_valid_notebook_with_two_functions_to_write(lab):
    notebook = starter(lab)
    nbformat.validate(notebook)
    assert sum(STUB in cell.source for cell in notebook.cells) == 2
    assert sum(cell.source == "*Your answer:*" for cell in notebook.cells) == 3
    assert not any("```" in cell.source or "{setup}" in cell.source for cell in notebook.cells)
    assert json.dumps(notebook).count(wheel_name()) == 1  # the site puts its own address in that one place


@pytest.mark.parametrize(("path", "lab"), [("one-sided", LEMMA_2), ("rules", FIGURE_2), ("sandwich", FIGURE_3)])
def test_a_lesson_points_to_its_lab(path, lab):
    reader = Reader(f"/{path}")
    reader.click(f"Lab: write {lab.algorithm} yourself")
    assert [block.file_name for block in reader.all(LabNotebook)] == [lab.file_name]
    title = next(lesson.title for lesson in COURSE.values() if lesson.path == path)
    assert f"**{title}**" in starter(lab).cells[0].source


def test_the_wheel_has_the_labs_and_no_solution(tmp_path):
    write_labs(tmp_path)
    with zipfile.ZipFile(tmp_path / wheel_name()) as archive:
        names, everything = (
            archive.namelist(),
            b"\n".join(map(archive.read, archive.namelist())).decode(errors="ignore"),
        )
    assert "reliable_core/labs/checks/positive.py" in names and "reliable_core/_app/assets/labs/setup.md" in names
    for file in SOLUTIONS.glob("*.py"):
        text = file.read_text(encoding="utf-8")
        for function in (node for node in ast.parse(text).body if isinstance(node, ast.FunctionDef)):
            longest = max(text.splitlines()[function.lineno : function.end_lineno], key=len).strip()
            assert longest not in everything


@pytest.mark.slow
@EACH_LAB
def test_a_notebook_runs_with_the_solutions_filled_in(lab, tmp_path):
    outputs = [output for cell in executed(solved(lab), tmp_path).cells for output in cell.get("outputs", [])]
    assert not [output.text for output in outputs if output.get("name") == "stderr"]
    *_, mine = (output.data["text/html"] for output in outputs if output.output_type == "execute_result")
    assert "<img" in mine and "Approach:   mine" in mine and "The promise held" in mine
    assert "image/png" in outputs[-1].data  # the experiment's chart


@pytest.mark.slow
@EACH_LAB
def test_the_check_fails_on_the_untouched_starter(lab, tmp_path):
    cells = executed(starter(lab), tmp_path, allow_errors=True).cells
    first_stub = next(place for place, cell in enumerate(cells) if STUB in cell.source)
    assert not any(map(errors_of, cells[: first_stub + 1]))
    warm_up, check = (cell for cell in cells if cell.id.startswith("test"))
    assert [error.ename for error in errors_of(warm_up)] == ["NotImplementedError"]
    (error,) = errors_of(check)
    assert check.source.startswith("check_") and error.ename == "AssertionError" and "not written yet" in error.evalue


@pytest.mark.slow
def test_a_figure_displays_in_a_fresh_kernel(tmp_path):
    source = "from reliable_core import Scenario, to_matplotlib\nto_matplotlib(Scenario(), width=3)"
    ((output,),) = (cell.outputs for cell in executed(new_notebook(cells=[new_code_cell(source)]), tmp_path).cells)
    image = Image.open(io.BytesIO(b64decode(output.data["image/png"])))
    assert image.width == 2 * output.metadata["image/png"]["width"] and image.convert("L").getextrema()[0] < 100


@pytest.mark.full
def test_nbgrader_gives_the_checks_points_to_right_code_only(tmp_path, monkeypatch):
    """These are the steps of docs/labs.md."""
    from nbgrader.api import Gradebook

    def save(notebook, folder):
        (tmp_path / folder / "lab1").mkdir(parents=True)
        nbformat.write(notebook, tmp_path / folder / "lab1" / LEMMA_2.file_name)

    def nbgrader(step):
        subprocess.run([sys.executable, "-m", "nbgrader", step, "lab1"], cwd=tmp_path, check=True)

    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)  # nbgrader runs alembic
    config = "c.CourseDirectory.course_id = 'reliable'\nc.ExecutePreprocessor.timeout = 900\n"
    (tmp_path / "nbgrader_config.py").write_text(config)
    save(solved(LEMMA_2, wrap="    ### BEGIN SOLUTION\n{}\n    ### END SOLUTION"), "source")
    nbgrader("generate_assignment")
    released = nbformat.read(tmp_path / "release" / "lab1" / LEMMA_2.file_name, as_version=4)
    assert sum(STUB in cell.source for cell in released.cells) == 2
    for student, q in (("right", "1 / 2 + epsilon / 4"), ("wrong", "0.75")):
        for cell, done in zip(released.cells, solved(LEMMA_2).cells, strict=True):
            if cell.id.startswith("solution"):
                cell.source = done.source.replace("1 / 2 + epsilon / 4", q)
        save(released, f"submitted/{student}")
    nbgrader("autograde")
    with Gradebook(f"sqlite:///{tmp_path / 'gradebook.db'}") as gradebook:
        assert [gradebook.find_submission("lab1", student).code_score for student in ("right", "wrong")] == [2, 1]
