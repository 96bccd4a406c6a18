"""An author's choices, from Python, the command and the Export menu."""

import csv
import io
import re
import runpy
import shutil
import subprocess
from pathlib import Path

import pytest
from click.testing import CliRunner
from pypdf import PdfReader

from reliable_core import Scenario, ScenarioError, save_figure, sweep, to_matplotlib
from reliable_core.cli import command
from reliable_core.experiments.sweep.rows import to_csv
from reliable_core.experiments.sweep.stored import read_rows, varied_keys
from reliable_core.figures.export.files import file_bytes
from reliable_core.figures.style import Style
from reliable_core.lessons.catalogue import read_picture
from reliable_core.page.description.blocks import Download, Figure, Note, Preview
from reliable_core.page.menus.toolbar import toolbar
from reliable_core.runs import pipeline
from tests.reader import STEPS, Reader

SMALL = Scenario(samples=200)
EXAMPLE = Path(__file__).parents[2] / "docs" / "paper-example"
needs_latex = pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")


@pytest.fixture(scope="module")
def rows():
    return sweep(Scenario(task="sandwich", samples=200), {"tau": [0.02, 0, 0.04], "degree": [1, 2]}, 2)


def lab(*words):
    result = CliRunner().invoke(command, list(map(str, words)))
    assert result.exit_code == 0, result.output


def complaints_of_latex(name):
    for _ in range(2):
        subprocess.run(["pdflatex", "-interaction=nonstopmode", name], capture_output=True)
    return re.findall(r"(?m)^(?:!|Overfull|LaTeX Warning: Float too large).*", Path(f"{name}.log").read_text("latin-1"))


@pytest.mark.parametrize(("font", "embedded"), [("serif", "STIXGeneral"), ("sans", "DejaVuSans"), ("cm", "cmr10")])
def test_the_panels_the_size_and_the_font_are_those_asked_for_and_are_made_again(tmp_path, font, embedded):
    first, again = tmp_path / "a.pdf", tmp_path / "b.pdf"
    style = {"panels": "cb", "width": 5.5, "height": 2.2, "font": font, "xlabel": "$x<1$", "xlim": (0, 1)}
    save_figure(SMALL, first, "figure-1", **style)
    (page,) = PdfReader(first).pages
    assert (page.mediabox.width, page.mediabox.height) == pytest.approx((5.5 * 72, 2.2 * 72))
    text, fonts = page.extract_text(), str([one["/BaseFont"] for one in page["/Resources"]["/Font"].values()])
    assert "(b) No false alarms" in text and "Fewest" not in text and "$x<1$" in text
    assert embedded.lower() in fonts.lower()
    lab("run", first, "--figure", again)
    assert again.read_bytes() == first.read_bytes()


def test_a_matplotlib_figure_has_its_panels_as_axes(rows):
    figure = to_matplotlib(rows, show="abstain", xlabel=r"$\tau_+$", ylim=(0, 1), math=True)
    (axes,) = figure.axes
    assert axes.get_ylim() == (0, 1) and axes.get_xlabel() == r"$\tau_+$" and axes.xaxis.label.get_parse_math()
    medians = [sum(row["abstain"] for row in rows[first : first + 2]) / 2 for first in (4, 0, 8)]
    assert list(axes.lines[0].get_xdata()) == [0, 0.02, 0.04] and list(axes.lines[0].get_ydata()) == pytest.approx(
        medians
    )
    assert all(row["tau_plus"] == row["tau_minus"] for row in rows)


def test_a_sweep_is_drawn_again_from_its_file_without_a_run(tmp_path, monkeypatch):
    out, first, again = (tmp_path / name for name in ("rows.csv", "a.pdf", "b.pdf"))
    vary = {"loss": ["hinge", "absolute"], "tau": [0, 0.02]}  # each loss brings its own degree
    sweep(Scenario(task="sandwich", samples=100), vary, 2, out=out, figure=first, show="error,abstain")
    monkeypatch.setattr(pipeline, "true_rates", None)
    lab("plot", out, "--show", "error,abstain", "--figure", again, "--figure", tmp_path / "numbers.csv")
    assert again.read_bytes() == first.read_bytes()
    numbers = csv.DictReader((tmp_path / "numbers.csv").read_text("utf-8-sig").splitlines())
    assert {row["panel"] for row in numbers} == {"a: error", "b: abstain"}
    with pytest.raises(ScenarioError, match="is being read"):
        save_figure(out, out)


def test_a_files_rows_count_once_and_a_damaged_one_is_named(rows, tmp_path):
    header, *lines = to_csv(rows).splitlines()
    (file := tmp_path / "rows.csv").write_text("\n".join([f"{header},notes", f"{lines[0]},odd", *lines, lines[1][:30]]))
    assert len(read_rows(file)) == len(rows)
    for damaged in (lines[0].replace(",0.1,", ",n/a,"), re.sub(r",[^,]+(,\w+,)$", r",\1", lines[0])):
        file.write_text("\n".join([header, damaged, *lines[1:]]))
        with pytest.raises(ScenarioError, match="in line 2"):
            read_rows(file)


def test_long_values_that_are_alike_keep_apart(rows):
    named = [
        row | {"learner": f"DecisionTreeClassifier(max_depth={row['degree']}, min_samples_leaf=5)"} for row in rows
    ]
    ticks = to_matplotlib(named, show="abstain", by="learner").axes[0].get_xticklabels()
    assert [re.findall(r"\d", tick.get_text()) for tick in ticks] == [["1"], ["2"]]
    with pytest.raises(ScenarioError, match="names or ranks"):
        to_matplotlib(named, by="learner", xlim=(0, 1))


def test_a_dropped_figure_is_made_again_with_its_style(tmp_path):
    style = {
        "width": 3,
        "height": 2.2,
        "font": "cm",
        "math": True,
        "xlabel": r"$x \le 1$",
        "xlim": (0, 1),
        "panels": "b",
    }
    save_figure(SMALL, file := tmp_path / "a.pdf", "figure-1", without="points", **style)
    reader = Reader("/playground").set("Open a scenario", (file.read_bytes(), "a.pdf"))
    assert export_menu(reader)[1][1].content() == file.read_bytes()


def test_the_axis_can_be_chosen(rows):
    assert list(varied_keys(rows)) == ["tau", "degree"] and list(varied_keys(rows, "degree")) == ["degree", "tau"]


@pytest.mark.parametrize(
    ("style", "said"),
    [
        ({"panels": "d"}, "no panel 'd'. Choose from a: Fewest errors"),
        ({"panels": 2}, "not letters"),
        ({"width": 100}, "from 1.5 to 20"),
        ({"height": 1, "width": 2}, r"no room. Try \d"),
        ({"font": "times"}, "Choose from serif"),
        ({"xlim": (1, 1)}, "two ends"),
        ({"title": r"$\nosuch$", "math": True}, "cannot set"),
        ({"figsize": (1, 2)}, "no argument 'figsize'"),
        ({"show": "abstain"}, "for a sweep's rows"),
    ],
)
def test_a_bad_choice_is_named(style, said):
    with pytest.raises(ScenarioError, match=said):
        to_matplotlib(SMALL, "figure-1", **style)


@pytest.mark.parametrize("width", ["auto", "one-column"])
def test_five_panels_leave_a_page_room_for_their_caption(rows, width):
    figure = to_matplotlib(rows, width=width)
    assert len(figure.axes) == 5 and figure.get_figheight() * 72 <= 401


def export_menu(reader):
    view = toolbar(reader.lesson, reader.settings, reader.page.view.runs, reader.all(Figure))[0].view()
    return {control.label: control for control in view.controls}, list(view.results())


def test_the_menu_previews_each_choice_and_names_each_file_after_it():
    reader = Reader("/playground?step=compare&samples=200")
    controls, (before, first, *_) = export_menu(reader)
    controls["Panels"].set(["b"])
    controls["Width, inches"].set("2.5")
    _, (preview, pdf, *others) = export_menu(reader)
    assert isinstance(preview, Preview) and preview != before and pdf.file_name != first.file_name
    assert PdfReader(io.BytesIO(pdf.content())).pages[0].mediabox.width == 180
    assert read_picture(first.content(), "a").name == "side-by-side"
    latex = next(block for block in others if isinstance(block, Download) and block.label == "LaTeX")
    assert f"{{{pdf.file_name}}}" in latex.content().decode()
    controls["x range: low, high"].set("3")
    assert export_menu(reader)[1] == [Note("x range: '3' is not a range. Give its two ends, such as 0, 0.5.", "fails")]


@needs_latex
@pytest.mark.slow
def test_the_example_paper_builds_with_no_overfull_box_or_oversized_float(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(EXAMPLE, tmp_path / "paper"))
    runpy.run_path("figures.py")
    assert complaints_of_latex("paper") == [] and r"x_{2}^{2}" in Path("three-tasks.tex").read_text()
    assert "Figure 3" in PdfReader("paper.pdf").pages[-1].extract_text()


@needs_latex
@pytest.mark.full
@pytest.mark.parametrize("link", STEPS)
def test_every_default_figure_fits_an_article_with_its_caption(tmp_path, monkeypatch, link):
    monkeypatch.chdir(tmp_path)
    for figure in Reader(link).all(Figure):
        for kind in ("pdf", "tex"):
            Path(f"figure.{kind}").write_bytes(file_bytes(figure.source, kind, Style()))
        for columns in ("onecolumn", "twocolumn"):
            start = rf"\documentclass[{columns}]{{article}}\usepackage{{graphicx}}\begin{{document}}"
            Path("paper.tex").write_text(start + r"Text. \input{figure}\end{document}")
            assert complaints_of_latex("paper") == []


@pytest.mark.parametrize(
    ("width", "inches"),
    [
        ("89mm", 89 / 25.4),
        ("8.5 cm", 8.5 / 2.54),
        ("252pt", 252 / 72.27),
        ("3.3 inches", 3.3),
        ("3.3in", 3.3),
        ("21pc", 3.487),
    ],
)
def test_a_width_may_be_given_as_journals_state_it(width, inches):
    assert Style.of(width=width).width == Style.of(height=width.upper()).height == pytest.approx(inches, abs=1e-3)


def test_the_menus_size_and_its_typed_width_are_one_choice():
    reader = Reader("/playground?samples=200")
    export_menu(reader)[0]["Width, inches"].set("89mm")
    size = export_menu(reader)[0]["Size"]
    assert size.texts[size.values.index(size.value)] == "As typed"
    size.set("two-column")
    controls, (_, pdf, *_) = export_menu(reader)
    assert controls["Width, inches"].value == ""
    assert PdfReader(io.BytesIO(pdf.content())).pages[0].mediabox.width == 486


@pytest.mark.parametrize("font", ["cm", "serif", "sans"])
def test_letters_beside_mathematics_are_printed_as_they_are(tmp_path, caplog, font):
    title = r"Précision für Łódź, Ёж $\tau=0$"
    save_figure(SMALL, tmp_path / "a.pdf", font=font, math=True, title=title, xlabel=title, width=6)
    text = "".join(PdfReader(tmp_path / "a.pdf").pages[0].extract_text().split())
    assert text.count("PrécisionfürŁódź,Ёж") == 2 and "glyph" not in caplog.text


@pytest.mark.parametrize("title", [r"Rate $\leq 5%$", r"$\input{x}$"])
@pytest.mark.parametrize("kind", ["pdf", "tex", "py"])
def test_mathematics_that_the_figure_refuses_reaches_no_other_file(tmp_path, kind, title):
    with pytest.raises(ScenarioError, match="cannot set"):
        save_figure(SMALL, tmp_path / f"g.{kind}", math=True, title=title)


@needs_latex
def test_text_inside_a_formula_stays_text_in_latex(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for kind in ("pdf", "tex"):
        save_figure(SMALL, f"g.{kind}", math=True, title=r"\$5 at $x \text{5% \input x} é \leq 5\%$")
    Path("p.tex").write_text(r"\documentclass{article}\usepackage{graphicx}\begin{document}\input{g}\end{document}")
    assert (
        complaints_of_latex("p") == [] and "5%" in PdfReader("p.pdf").pages[0].extract_text().partition("Figure 1")[2]
    )


def test_a_side_by_side_figure_opens_with_both_scenarios():
    made = Reader("/playground?step=compare&samples=200&versus=task=full;seed=3")
    opened = Reader("/playground")
    opened.set("Open a scenario", (file_bytes(made.all(Figure)[0].source, "svg", Style()), "two.svg"))
    assert [run.scenario.resolved() for run in opened.page.view.runs] == [
        run.scenario.resolved() for run in made.page.view.runs
    ]
