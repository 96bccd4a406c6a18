"""A teacher's Markdown and a student's answer become HTML that says what they wrote, and does nothing else."""

from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reliable_core.teaching.questions.placeholders import fill_in_markdown
from reliable_core.teaching.typesetting.formulas import formulas_in, pieces_of
from reliable_core.teaching.typesetting.texts import (
    answer_html,
    escape_markdown,
    faulty_formulas,
    shown_as_written,
    to_html,
    to_line,
)
from tests.reader import text_of

HOSTILE = [
    "<script>alert(1)</script><img src=//elsewhere.test/a onerror=alert(1)>",
    "![a](https://elsewhere.test/a.png) [b](javascript:alert(1)) <javascript:alert(1)> [c](data:text/html,a)",
    '[a](https://elsewhere.test/$x$ "$y$")\n\n``` $z$\n$w$\n```\n\n[b]: https://elsewhere.test/$x$',
    r"$\text{<img src=a onerror=alert(1)>}$ $\href{javascript:alert(1)}{a}$ $\includegraphics{//elsewhere.test}$",
    r"$\style{background:url(//elsewhere.test)}{a}$ $\color{red;background:url(//elsewhere.test)}a$ $\oops\" x=\"$",
    r"$$\begin{align}a\label{root}\end{align}\eqref{root}$$ &#xFDD0;0&#xFDD0; " "\ufdd09\ufdd0",
]
SIGNS = st.lists(
    st.sampled_from(
        [*"$`\\*_[](){}<>#|&~-+=!:. \r\n\t'\"a1", "$$", "\n\n", "```", r"\frac", "&lt;", "http://a", "1. "]
    ),
    max_size=14,
).map("".join)


class Elements(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.found = []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.found.append((tag, dict(attributes)))


def assert_inert(html):
    """Nothing in it runs, is fetched, or can take the place of one of the page's own elements."""
    prose = "div span p a em strong code pre br hr ul ol li blockquote table thead tbody tr th td h2 h3 h4 h5 h6"
    for tag, attributes in Elements(html).found:
        assert tag in prose.split() or (tag.startswith("m") and tag not in ("meta", "marquee", "mglyph", "maction"))
        assert not [name for name in attributes if name.startswith(("on", "src", "xlink")) or name in ("id", "x")]
        assert "url" not in attributes.get("style", "")
        if "href" in attributes:
            assert tag == "a" and attributes["href"].startswith(("http://", "https://", "mailto:"))
            assert "<" not in attributes["href"] and "noopener" in attributes["rel"]


@pytest.mark.parametrize("text", HOSTILE)
def test_hostile_text_runs_nothing_and_fetches_nothing(text):
    for html in (to_html(text, True), to_line(text, True), to_html(text, False), answer_html(text)):
        assert_inert(html)


@given(SIGNS)
def test_any_text_is_inert_and_is_split_without_loss(text):
    assert "".join(piece.source for piece in pieces_of(text)) == text
    assert_inert(html := to_html(text, True))
    assert "\ufdd0" not in html


@given(SIGNS)
def test_escaped_text_shows_as_it_was_written(text):
    html = to_html(escape_markdown(text), True)
    assert text_of(html).split() == text.split()
    assert {tag for tag, _ in Elements(html).found} <= {"p", "br"}


@pytest.mark.parametrize(
    ("text", "formulas"),
    [
        (r"$\frac{a}{b}$, $ x $ and $$y$$", [r"\frac{a}{b}", " x ", "y"]),
        (r"\(a\) and \[b\]", ["a", "b"]),
        ("$5 or $6", []),
        ("5$ or 6$", []),
        (r"\$a\$ and `$b$`, but $c\$$", [r"c\$"]),
        ("$a\n\nb$", []),
        ("> $$a\n> + b$$\n\n$$c\n> d$$", ["a\n + b", "c\n> d"]),
    ],
)
def test_formulas_are_told_from_prices_and_code(text, formulas):
    assert [formula.latex for formula in formulas_in(text)] == formulas


def test_markdown_leaves_a_formula_alone():
    html = to_html("| $|a|$ | **b** |\n|---|---|\n\n$x_1 * y_2 * z$\n$$a\n- b\n=\nc$$", True)
    tags = [tag for tag, _ in Elements(html).found]
    assert [tags.count(tag) for tag in ("th", "strong", "msub", "math", "em", "li", "h2")] == [2, 1, 2, 3, 0, 0, 0]


def test_a_fraction_is_a_fraction_and_plain_text_stays_plain():
    assert to_line(r"$\frac{\epsilon}{2}$", True) == "<math><mfrac><mi>ϵ</mi><mn>2</mn></mfrac></math>"
    assert to_line(r"*$\frac{\epsilon}{2}$*", False) == r"*$\frac{\epsilon}{2}$*"


def test_an_answer_has_mathematics_and_no_markdown():
    html = answer_html("*a* <b>\n# $x^2$")
    assert "*a* &lt;b&gt;\n# <math>" in html and "<msup>" in html


@pytest.mark.parametrize(
    ("latex", "reason"),
    [
        (r"\fraction{1}{2}", r"\fraction"),
        (r"\frac{1}", "argument"),
        (r"\frac{1}{2", "}"),
        (r"\begin{alined}a\end{alined}", "alined"),
        ("x = 5% + y", r"\%"),
        (r"\newcommand{\a}{x}\a", "define"),
        ("{" * 900 + "}" * 900, "nested"),
        (r"\sqrt" * 4000 + " x", "2,000"),
        ("\ud800", "encode"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_formula_that_cannot_be_typeset_is_named_and_shown_as_written(latex, reason):
    (fault,) = faulty_formulas(f"So $x$ and ${latex}$.")
    assert latex[:50] in fault and reason in fault.partition("typeset.")[2]
    assert f"${latex}$" in text_of(to_html(f"${latex}$", True))


@pytest.mark.parametrize(
    ("text", "is_named"),
    [("$$a^2 = b\n\n+ c$$", True), ("Take $x^2 D.", True), ("$5 or $6", False), ("5 $ or \\$x", False), ("$x$", False)],
)
def test_a_formula_with_no_end_is_named(text, is_named):
    assert any("has no end" in note for note in shown_as_written(text)) == is_named


def test_a_chain_can_wrap_only_between_its_links():
    html = to_html(r"$$\Pr[a = b] \le \frac{c = d}{2} < \left(e = f\right)$$", markdown=True)
    assert [link.count("=</mo>") for link in html.split('<mrow class="lab-link">')[1:]] == [1, 1, 1]


def test_a_value_does_not_join_the_number_before_it():
    assert fill_in_markdown("$2{eta} + x{eta}$", {"eta": 0.1}) == "$2(0.1) + x{0.1}$"
