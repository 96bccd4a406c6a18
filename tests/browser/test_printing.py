"""What Chromium's Print makes of a lesson and of a handout. The site's test does the same for a lesson."""

import io
import shutil
import subprocess

import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image
from pypdf import PdfReader

from reliable_core.cli import command
from tests.courses import MARKDOWN_COURSE

pytestmark = [pytest.mark.chromium, pytest.mark.skipif(not shutil.which("pdftoppm"), reason="It needs pdftoppm.")]


def printed(page, paper):
    """Return the text of each page without its spaces, and each page's pixels."""
    pdf = page.pdf(format=paper)
    texts = ["".join(sheet.extract_text().split()) for sheet in PdfReader(io.BytesIO(pdf)).pages]
    images = []
    for number in map(str, range(1, len(texts) + 1)):
        words = ["pdftoppm", "-png", "-r", "50", "-f", number, "-l", number]
        png = subprocess.run(words, input=pdf, capture_output=True, check=True).stdout
        images.append(np.asarray(Image.open(io.BytesIO(png)).convert("RGB"), dtype=int))
    for image in images:
        assert (image[:, :20] == 255).all() and (image[:, -20:] == 255).all() and (image == 255).mean() > 0.5
    return texts, images


def assert_prints_whole(user, paper):
    """The user must be on the first step, whose disc is shaded all over by the line that they may drag."""
    (text,), (image,) = printed(user.page, paper)
    assert "Aspam" in text and "whywecantrustthem" in text and "Gofurther" not in text and "Export" not in text
    assert "".join(user.text("[data-testid=stSidebar]").split())[:40] not in text
    is_shaded = (np.ptp(image, axis=2) > 15) & (image.min(axis=2) > 170)
    rows, columns = (np.flatnonzero(is_shaded.sum(axis=axis) > 40) for axis in (1, 0))
    rows = max(np.split(rows, np.flatnonzero(np.diff(rows) > 1) + 1), key=len)  # the legend is shaded too
    assert len(rows) == pytest.approx(len(columns), rel=0.04) and len(rows) > 150
    disc = is_shaded[rows[0] : rows[-1], columns[0] : columns[-1]]
    assert disc.mean() == pytest.approx(np.pi / 4, abs=0.07)


@pytest.mark.parametrize(("paper", "width"), [("A4", 1366), ("Letter", 1920)])
def test_a_lesson_prints_its_whole_disc_and_text_and_no_sidebar(app, paper, width):
    app.page.set_viewport_size({"width": width, "height": width * 9 // 16})
    assert_prints_whole(app.open("/"), paper)


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_a_handout_prints_within_the_margins_and_asks_for_nothing(app, tmp_path, paper):
    file = tmp_path / "solutions.html"
    CliRunner().invoke(command, ["handout", str(MARKDOWN_COURSE), "--solutions", "--out", str(file)])
    app.page.goto(file.as_uri())
    texts, _ = printed(app.page, paper)
    assert app.requests == [file.as_uri()] and all("Question" in text for text in texts)
    assert [text.count("Question") for text in texts] == [
        text.replace("Solutions", "").count("Solution") for text in texts
    ]
