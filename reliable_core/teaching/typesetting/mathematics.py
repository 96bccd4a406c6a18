"""Typesets one formula, as MathML by math-core. A browser's Python lacks that, so the site leaves it to KaTeX."""

import re
import sys
from html import escape
from itertools import accumulate, pairwise

from reliable_core.teaching.typesetting.formulas import Piece
from reliable_core.utils.errors import ScenarioError

# math-core recurses, and a formula nested some hundreds deep would end the whole server.
MAX_LENGTH, MAX_DEPTH = 2_000, 30

_DEFINITION = re.compile(r"\\(?:[gex]?def|let|[a-z]*command|Declare[A-Za-z]+)(?![A-Za-z])")
_RELATION = re.compile(r'<mo(?: stretchy="false")?>(?:[=≤≥≈⇒⟹⟺]|&[lg]t;)</mo>')
_TAGS = (
    "math menclose mfrac mi mmultiscripts mn mo mover mpadded mphantom mprescripts mroot mrow mspace msqrt mstyle "
    "msub msubsup msup mtable mtd mtext mtr munder munderover span"
)
_ATTRIBUTES = (
    "accent accentunder class columnspan depth display displaystyle form height largeop linethickness lspace "
    "mathvariant maxsize minsize movablelimits notation rspace scriptlevel stretchy style symmetric voffset width"
)
_STYLES = (
    "border-bottom border-left border-right border-top color font-size font-style font-variant-caps font-weight "
    "justify-items margin-left padding-bottom padding-left padding-right padding-top text-align width"
)


def formula_html(formula: Piece) -> str:
    """Return the typeset formula. One that cannot be typeset is shown as it was written, with the reason."""
    try:
        return typeset(formula)
    except ScenarioError as error:
        return f'<code class="lab-untypeset" title="{escape(str(error))}">{escape(formula.source)}</code>'


def typeset(formula: Piece) -> str:
    """Return the formula as HTML, or raise ScenarioError with the reason that it cannot be typeset."""
    _check_size(formula.latex)
    if sys.platform == "emscripten":  # assets/js/components/typeset.js finishes it
        return f'<span class="lab-tex" data-kind="{formula.kind}">{escape(formula.latex)}</span>'
    import nh3
    from math_core import LatexError, LatexToMathML

    converter = LatexToMathML(fancy_error=False, allow_unreliable_rendering=True)
    try:
        mathml = converter.convert_with_local_state(formula.latex, displaystyle=formula.kind == "display")
    except (LatexError, UnicodeError) as error:
        remedy = r"To number a line, end it with \qquad (1)." if r"\tag" in formula.latex else ""
        raise ScenarioError(re.sub(r"^\d+: ", "", str(error)), remedy) from None
    return nh3.clean(
        _in_links(mathml) if formula.kind == "display" else mathml,
        tags={*_TAGS.split()},
        attributes={"*": {*_ATTRIBUTES.split()}},
        filter_style_properties={*_STYLES.split()},
    )


def _in_links(mathml: str) -> str:
    """Put each link of a chain such as a ≤ b = c in a row of its own, so that a long chain can wrap between them."""
    tags = list(re.finditer(r"<(/?)\w[^>]*?(/?)>", mathml))
    depths = accumulate((-1 if tag[1] else 0 if tag[2] else 1 for tag in tags), initial=0)
    breaks = [
        tag.start()
        for tag, depth in zip(tags, depths, strict=False)
        if depth == 1 and _RELATION.match(mathml, tag.start())
    ]
    if not breaks:
        return mathml
    cuts = [tags[0].end(), *breaks, tags[-1].start()]
    links = "".join(f'<mrow class="lab-link">{mathml[start:end]}</mrow>' for start, end in pairwise(cuts))
    return f"{tags[0][0]}{links}{tags[-1][0]}"


def _check_size(latex: str) -> None:
    if len(latex) > MAX_LENGTH:
        raise ScenarioError(f"It has over {MAX_LENGTH:,} characters.", "Split it.")
    steps = ({"{": 1, "}": -1}.get(sign, 0) for sign in re.findall(r"\\.|[{}]", latex))
    if max(accumulate(steps), default=0) > MAX_DEPTH:
        raise ScenarioError(f"Its braces are nested over {MAX_DEPTH} deep.")
    if found := _DEFINITION.search(latex):
        raise ScenarioError(f"A formula cannot define a command, as {found[0]} does.", "Write it out.")
    if re.search(r"(?<!\\)%", latex.replace("\\\\", "")):
        raise ScenarioError("LaTeX would drop all that follows its %.", r"Write \% for a percentage.")
