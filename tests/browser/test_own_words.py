"""A teacher writes a slide with mathematics, and presents it. The site's test does the same."""

import tomllib

import pytest
from playwright.sync_api import expect

from tests.browser.test_presenter import FITS
from tests.teaching.test_typesetting import HOSTILE

FORMULAS = [
    r"\Pr_{S \sim D^m}\left[\left|\frac{1}{m}\sum_{i=1}^m Z_i - \mu\right| > \epsilon\right] \le 2e^{-2m\epsilon^2}",
    r"\begin{aligned} \operatorname{err}(h) &= \mathbb{E}[\mathbf{1}] \\ &\ne \boxed{\binom{n}{k}} \end{aligned}",
    r"\hat h \in \arg\min_{h \in \mathcal{H}} \begin{cases} \sqrt{x} & \text{if } \|w\| \ge 0 \\ 5\% \end{cases}",
    r" \le ".join([r"\sum_{c \in C} \Pr[\operatorname{err}(c) > \epsilon]"] * 9),
]
NO_FORMULA_IS_CUT = """() =>
    [...document.querySelectorAll('.lab-typeset-slide :is(math:not(.katex *), .katex-display)')]
    .every(formula => formula.scrollWidth <= formula.clientWidth + 2)"""
SLIDE = "# Hoeffding\n\n" + "\n\n".join(f"$${formula}$$" for formula in FORMULAS) + "\n\n- and\n" * 5
COURSE = (
    f"format = 2\ntitle = 'Week $\\eta$'\n[[stop]]\ntext = '''{SLIDE}'''\nnotes = '**Say** $\\sqrt{{2}}$'\n"
    + "".join(f"[[stop]]\nask = '''{text}'''\ntext = '''{text}'''\nnotes = '''{text}'''\n" for text in HOSTILE)
)


def write_and_present(user, folder):
    """The user must be on the list of stops."""
    page, dialogs = user.page, []
    page.on("dialog", lambda dialog: dialogs.append(dialog.message) or dialog.dismiss())
    (file := folder / "course.toml").write_text(COURSE, encoding="utf-8")
    user.choose_file(file)
    expect(page.locator("h1 math")).to_have_count(1)
    page.get_by_role("button", name="Add a slide of text").click()
    page.keyboard.type(typed := r"It's $\frac{\tau}{2}$, b. $\oops$")
    preview = page.locator(".lab-stops > li:last-child [data-preview=text]")
    expect(preview.locator("mfrac")).to_have_count(1)
    expect(preview.locator("code.lab-untypeset")).to_have_text(r"$\oops$")
    user.reload()
    assert tomllib.loads(user.download("Save the file")[1].decode())["stop"][-1] == {"text": typed}

    user.click("Play")
    expect(page.locator("h1")).to_have_text("Hoeffding")
    expect(page.locator(".lab-typeset-slide math[display=block]")).to_have_count(len(FORMULAS))
    page.wait_for_function(FITS)
    page.wait_for_function(NO_FORMULA_IS_CUT)
    with page.context.expect_page() as opened:
        page.keyboard.press("n")
    notes = opened.value
    expect(notes.locator("#notes strong")).to_have_text("Say")
    expect(notes.locator("#notes msqrt")).to_have_count(1)
    for window, blanks, restores in ((page, "b", "PageDown"), (notes, ".", "."), (page, ".", "Escape")):
        window.keyboard.press(blanks)
        expect(notes.locator("#next")).to_contain_text("The screen is blank")
        assert page.evaluate("document.elementFromPoint(innerWidth - 20, 10).className") == "lab-blank"
        window.keyboard.press(restores)
        expect(page.locator(".lab-blank")).to_be_hidden()
        expect(page.locator("h1")).to_have_text("Hoeffding")
    for number in range(2, len(HOSTILE) + 2):
        with user.rerun():
            page.keyboard.press("PageDown")
        expect(notes.locator("#place")).to_contain_text(f"Stop {number} of")
        assert page.locator(":is(h1, .lab-typeset) :is(img, script, [href^=javascript])").count() == 0
    notes.close()
    assert dialogs == [] and not [address for address in user.requests if "elsewhere" in address]


@pytest.mark.chromium
@pytest.mark.slow
def test_a_slide_is_written_previewed_and_presented(app, tmp_path):
    write_and_present(app.open("/lecture?step=edit"), tmp_path)
