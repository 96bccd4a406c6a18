"""The main path and its proofs, on the published site."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.test_path import click_through_a_proof, follow_the_path, go_back_and_forth, read_the_folds
from tests.browser.test_printing import assert_prints_whole
from tests.lessons.test_path import PATH


@pytest.mark.full
def test_next_leads_along_the_whole_path(site):
    follow_the_path(site.follow("/?step=spam"), len(PATH))


@pytest.mark.slow
def test_the_browsers_back_returns_to_the_step_before(site):
    go_back_and_forth(site.follow("/?step=spam"))


@pytest.mark.slow
def test_a_lecture_takes_a_click_for_each_line_of_a_proof(site):
    click_through_a_proof(site.follow("/lecture?lecture=proofs&stop=2"))


@pytest.mark.chromium
@pytest.mark.skipif(not shutil.which("pdftoppm"), reason="It needs pdftoppm.")
def test_a_lesson_prints_whole(visitor):
    assert_prints_whole(visitor.open("/"), "A4")  # in the shared tab, other tests leave folds open


def test_the_picture_never_covers_the_folds(site):
    read_the_folds(site.follow("/one-sided?step=flip"))


def test_the_lecture_notes_are_linked_and_lead_back_to_the_live_picture(visitor):
    visitor.open("/rules/").page.get_by_role("link", name="Lecture notes", exact=True).click()
    visitor.page.locator("#sandwich").get_by_role("link", name="Open the live picture").nth(1).click()
    expect(visitor.page.locator(".st-key-lab-step-polynomials .js-plotly-plot").first).to_be_visible()
