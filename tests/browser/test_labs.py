"""A student gets a lab's notebook from its lesson. The site's test does the same there."""

import io
import zipfile

from reliable_core.exercises.labs import FIGURE_2
from reliable_core.teaching.notebooks import starter_notebooks
from reliable_core.utils.wheel import wheel_name


def open_the_lab(user):
    with user.rerun():
        user.page.get_by_text("Lab: write Figure 2 yourself").click()
    name, content = user.download("Download the notebook")
    assert name == FIGURE_2.file_name
    return content


def test_a_lesson_gives_its_notebook_and_the_library(app):
    assert open_the_lab(app.open("/rules")) == starter_notebooks()[FIGURE_2.file_name]
    name, content = app.download("Download the library")
    assert name == wheel_name() and "reliable_core/labs/__init__.py" in zipfile.ZipFile(io.BytesIO(content)).namelist()
