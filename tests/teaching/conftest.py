import pytest
from click.testing import CliRunner

from reliable_core.cli import command
from reliable_core.teaching.course.served import COURSE_VARIABLE
from tests.courses import PLAIN_COURSE


@pytest.fixture
def served(monkeypatch, tmp_path):
    """Serve this text as the course, or else the sample of format 1."""

    def serve(text=None):
        (file := tmp_path / "served.toml").write_text(
            text or PLAIN_COURSE.read_text(encoding="utf-8"), encoding="utf-8"
        )
        monkeypatch.setenv(COURSE_VARIABLE, str(file))

    return serve


@pytest.fixture
def lab():
    return lambda *words: CliRunner().invoke(command, list(map(str, words)))
