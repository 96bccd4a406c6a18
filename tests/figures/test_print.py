import io
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import combinations
from shutil import which
from xml.etree import ElementTree

import matplotlib.style
import numpy as np
import pytest
from hypothesis import given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st
from matplotlib.colors import to_hex
from PIL import Image
from pypdf import PdfReader

from reliable_core.figures.palette import COLOUR
from reliable_core.figures.printing.layout import figure_of, lay_out, matplotlib_settings, render
from reliable_core.figures.printing.marks import rectangle
from reliable_core.figures.printing.text import text_width, wrap_text
from reliable_core.figures.printing.typeset import to_latex, to_mathtext
from reliable_core.figures.scene import Area, Axis, Bars, Cells, Line, Panel, Points, Scene, Surface
from reliable_core.figures.style import Style
from reliable_core.utils.errors import ScenarioError
from tests.figures.scenes import AWKWARD, every_mark

BARE = Axis(limits=(0, 4), visible=False)


def bare(*marks):
    return Scene([Panel(marks, x=BARE, y=BARE, equal=True)], "")


def greys(scene, **style):
    return np.array(Image.open(io.BytesIO(render(scene, Style.of(**style), "png"))).convert("L"), dtype=int)


def at(pixels, x, y):
    """The pixel at a point of a bare panel with no legend."""
    return pixels[int(pixels.shape[1] * (4 - y) / 4), int(pixels.shape[1] * x / 4)]


def test_a_pdf_is_vectors_with_embedded_fonts_and_users_text_intact():
    content = render(every_mark(), Style.of("two-column", title=AWKWARD), "pdf")
    (page,) = PdfReader(io.BytesIO(content)).pages
    assert page.mediabox.width == 6.75 * 72 and len(content) < 10**6
    assert b"/Subtype /Image" not in content and not page.images
    for font in page["/Resources"]["/Font"].values():
        assert font["/Subtype"] == "/Type0" and "/FontFile2" in font["/DescendantFonts"][0]["/FontDescriptor"]
    text = page.extract_text()
    assert text.count(AWKWARD) == 2 and "(a) Curves" in text and "(d) Space" in text
    assert "pointed" not in text and "₊" not in text


def test_an_svg_is_well_formed_vectors_under_a_megabyte():
    content = render(every_mark(), Style.of("one-column", title="a -- b --> <c>"), "svg")
    root = ElementTree.fromstring(content)
    assert root.get("width") == "234pt" and len(content) < 10**6
    assert not [element for element in root.iter() if element.tag.endswith("}image")]


@pytest.mark.parametrize(("width", "points"), [("one-column", 8.5), ("two-column", 9), ("slide", 18)])
def test_no_text_is_clipped_or_overlaps_and_type_has_its_true_size(width, points):
    scene = every_mark()
    crowded = Panel([Bars(range(40), range(40))], x=Axis(ticks={i: str(1000 * i) for i in range(40)}))
    scene = replace(scene, panels=[*scene.panels[:3], crowded])
    style = Style.of(width, title=f"{AWKWARD} {'w' * 120}")
    with matplotlib.style.context(["default", matplotlib_settings(style)]):
        figure = lay_out(scene, style)
        figure.draw_without_rendering()
        texts = [text for axes in (*figure.artists, *figure.axes) for text in axes.texts]
        for axis in (axis for axes in figure.axes if axes.axison for axis in (axes.xaxis, axes.yaxis)):
            low, high = axis.get_view_interval()
            texts += [axis.label, *(tick.label1 for tick in axis.get_major_ticks() if low <= tick.get_loc() <= high)]
        boxes = [(text.get_text(), text.get_window_extent().padded(-1)) for text in texts if text.get_text()]
    assert min(axes.get_position().height for axes in figure.axes) * 72 * figure.get_figheight() >= points
    assert [text.get_size() for text in texts if text.get_text() == "(a) Curves"] == [points]
    assert [name for name, box in boxes if figure.bbox.count_contains(box.corners()) < 4] == []
    assert [(a, b) for (a, one), (b, other) in combinations(boxes, 2) if one.overlaps(other)] == []


@pytest.mark.parametrize(("width", "panels"), [("one-column", 1), ("one-column", 2), ("slide", 2)])
def test_a_height_that_the_labels_fill_is_refused_and_the_one_suggested_works(width, panels):
    """Versions of Matplotlib space their lines differently, so only the least height is refused by all of them."""
    wordy = Panel([Bars(range(4), range(4))], x=Axis("long label " * 12), y=Axis("tall " * 12))
    scene, suggested = Scene([wordy] * panels, ""), {}
    for height in (1, 1.5, 2):
        try:
            figure = figure_of(scene, Style.of(width, height=height))
        except ScenarioError as refusal:
            suggested[height] = float(re.search(r"no room\. Try ([\d.]+),", str(refusal))[1])
            figure = figure_of(scene, Style.of(width, height=suggested[height]))
        assert figure.get_figheight() == pytest.approx(suggested.get(height, height))
        assert all(axes.get_position(original=True).height > 0 for axes in figure.axes)
    assert 1 in suggested and max(suggested.values()) <= 4


@pytest.mark.parametrize("floor", [True, False])
def test_a_solid_panel_stays_on_the_sheet_whichever_axes_it_shows(floor):
    panel = Panel([Line([0, 1], [0, 1], [0, 1])], x=Axis("x1", visible=floor), y=Axis(visible=floor), z=Axis("p(x)"))
    pixels = greys(Scene([panel], ""))
    assert pixels.min() < 50 and min(edge.min() for edge in (pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1])) == 255


def test_a_ring_that_runs_backwards_is_a_hole():
    pixels = greys(bare(Area([rectangle(0, 0, 4, 4), rectangle(1, 1, 3, 3)[::-1]])))
    assert at(pixels, 0.5, 2) < 50 and at(pixels, 2, 2) == 255


def test_greyscale_tells_the_answers_apart_and_keeps_chances_in_order():
    tints = [Area([rectangle(x, 2, x + 2, 4)], ink=ink, opacity=0.2) for x, ink in ((0, "negative"), (2, "positive"))]
    scene = bare(*tints, Cells(np.array([[0, 0.3, 0.7, 1], [np.nan] * 4])))
    pixels = greys(scene, greyscale=True)
    assert at(pixels, 1, 3) - at(pixels, 3, 3) > 40
    assert np.diff([at(pixels, x + 0.5, 0.5) for x in range(4)]).max() < -25 and at(pixels, 2, 1.5) == 255
    colours = np.array(Image.open(io.BytesIO(render(scene, Style.of(greyscale=True), "png"))).convert("RGB"))
    assert np.ptp(colours, axis=2).max() == 0


def test_hatching_has_the_marks_colour_and_no_outline():
    svg = render(bare(Area([rectangle(1, 1, 3, 3)], hatched=True, ink="muted", opacity=0.5)), Style(), "svg").decode()
    assert re.search(
        rf"<pattern.*stroke: {to_hex(np.divide(COLOUR['muted'], 255))};[^>]*stroke-opacity: 0.5", svg, re.S
    )
    assert re.search(r'style="fill: url\(#\w+\)"', svg)


@pytest.mark.skipif(not which("pdftoppm"), reason="needs pdftoppm")
def test_hatching_shows_in_a_pdf():
    content = render(bare(Area([rectangle(0, 0, 4, 4)], hatched=True)), Style(), "pdf")
    image = subprocess.run(["pdftoppm", "-r", "200", "-gray", "-"], input=content, capture_output=True, check=True)
    assert np.ptp(np.array(Image.open(io.BytesIO(image.stdout)))[100:200, 100:200]) > 80


@pytest.mark.parametrize("layer", ["points", "learned", "optimum"])
def test_a_layer_that_is_left_out_leaves_no_trace(layer):
    kept, dropped = Line([0, 4], [0, 4], name="kept"), Points([1], [3], name="dropped", layer=layer)
    assert render(bare(kept, dropped), Style.of(without=layer), "svg") == render(bare(kept), Style(), "svg")
    assert render(bare(kept, dropped), Style(), "svg") != render(bare(kept), Style(), "svg")


def test_threads_and_the_users_matplotlib_settings_change_nothing():
    jobs = [(bare(Line([0, 4], [i, 4], name=f"h₊ {i}")), Style.of(greyscale=i % 2), "pdf") for i in range(4)]
    alone = [render(*job) for job in jobs]
    with matplotlib.rc_context({"font.size": 30, "pdf.fonttype": 3, "savefig.bbox": "tight"}):
        with ThreadPoolExecutor(4) as pool:
            assert list(pool.map(lambda job: render(*job), jobs)) == alone
        assert matplotlib.rcParams["font.size"] == 30


def test_empty_marks_are_drawn_as_nothing():
    nothing = np.full((3, 3), np.nan)
    flat = Panel([Area([]), Bars([], []), Points([], []), Line([np.nan], [np.nan]), Cells(nothing)])
    scene = Scene([flat, Panel([Surface(nothing, nothing, nothing), Points([], [], [])], z=Axis())], "")
    assert "(b)" in PdfReader(io.BytesIO(render(scene, Style(), "pdf"))).pages[0].extract_text()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("false₊", "false$_{{+}}$"),
        ("τ₋", r"$\tau_{{-}}$"),
        ("h₊", "$h_{{+}}$"),
        ("f′", r"$f^{\prime}$"),
        ("ĥ", r"$\hat{h}$"),
        ("2⁶⁴", "2$^{64}$"),
        ("x12 ≤ 5%", r"$x_{12}$ $\leq$ 5\%"),
        ("(b) a max1 it's x-ray age_x1", r"(b) a max1 it's x-ray age\_x1"),
        ("é 中", r"\'{e} [U+4E2D]"),
    ],
)
def test_mathematics_is_set_as_mathematics(text, expected):
    assert to_latex(text) == expected


@hypothesis_settings(max_examples=60, derandomize=True, deadline=None)
@given(st.text("afx1 $\\%_^{}#&<₊₋⁶′ετℓ≤\u0302\n\t", max_size=30))
def test_any_text_can_be_set_and_wrapped(text):
    assert to_latex(text).isascii() and ("$" not in text or to_mathtext(text) is None)
    with matplotlib.style.context(["default", matplotlib_settings(Style("one-column"))]):
        lines = wrap_text(text, 40, 9).split("\n")
        assert max(text_width(line, 9) for line in lines) <= 40
    assert "".join("".join(lines).split()) == "".join(text.split())
