"""The manual is true: its links and paths lead somewhere, its examples run, and its tables match the code."""

import re
from pathlib import Path

import pytest

from reliable_core.problem.presets import presets_for
from reliable_core.scenario import KEYS

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def read(path):
    return (ROOT / path).read_text(encoding="utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", read(page)):
        name, _, anchor = link.partition("#")
        file = page.parent / name if name else page
        assert file.exists(), link
        if anchor:
            headings = re.findall(r"^#+ (.+)", read(file), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings], link


@pytest.mark.parametrize("page", ["docs/paper.md", "docs/architecture.md"])
def test_the_code_is_where_the_docs_say(page):
    for path in re.findall(r"`(\w[\w/]*(?:\.py|/))`", read(page)):
        assert (ROOT / "reliable_core" / path).exists() or (ROOT / path).exists(), path


def test_the_python_examples_run(capsys):
    exec("\n".join(re.findall(r"```python\n(.+?)```", read("docs/python.md"), re.DOTALL)), {})
    printed = capsys.readouterr().out
    assert re.findall(r"verdict: (\w+)", printed) == ["holds", "holds", "fails", "holds", "holds"]
    assert "'refused'" not in printed and "examples keep" in printed


def test_the_example_of_scores_runs(capsys):
    exec(re.findall(r"```python\n(.+?)```", read("docs/scores.md"), re.DOTALL)[0], {})
    assert re.search(r"at most 1% of new negatives .+\n\[0 1\]", capsys.readouterr().out)


def test_every_key_is_described():
    assert all(f"`{key}`" in read("docs/scenarios.md") for key in KEYS)


def test_presets_are_as_they_were_published():
    rows = re.findall(r"^\| `([\w-]+)`[^|]* \| `(.+)` \| (\d+) \|$", read("docs/formulas.md"), re.MULTILINE)
    presets = [*presets_for("ball").values(), *presets_for("cube").values()]
    assert rows == [(preset.name, preset.formula.replace("|", r"\|"), str(preset.terms)) for preset in presets]
