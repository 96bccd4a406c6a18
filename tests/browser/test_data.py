import csv
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect
from streamlit.proto.BackMsg_pb2 import BackMsg

from reliable_core.tabular.reading.rows import MAX_BYTES
from tests.visitor import Visitor, play, visit

WORDS = ["=1+1", "<b>bold</b>", "**x**", "$a$", ":smile:", "[a](b)"]
COLUMN, LABEL = "**kind** <i>k</i>", "$y$ :red[z]"
TABLE = f"id,{COLUMN},size,{LABEL}\n" + "".join(
    f"{i},{WORDS[i % 6]},{i * 7 % 5},{'=[yes](b)' if i % 6 < 3 else '**no**'}\n" for i in range(900)
)
TABLES = Path(__file__).parents[1] / "tabular" / "tables"
SIDEBAR = '[data-testid="stSidebar"]'


def upload(app, content, name="**table**.csv"):
    app.page.locator("input[type=file]").set_input_files({"name": name, "mimeType": "text/csv", "buffer": content})


def choose_file(app, content, name):
    with app.page.expect_file_chooser() as chooser:
        app.page.locator(f"{SIDEBAR} [data-testid=stFileUploaderDropzone] button").click()
    chooser.value.set_files({"name": name, "mimeType": "text/csv", "buffer": content})


def choose(app, menu, option):
    with app.rerun():
        app.page.get_by_role("combobox", name=menu).click()
        app.page.get_by_role("option", name=option, exact=True).click()


def wait_for(app, text):
    app.page.get_by_text(text).first.wait_for()
    app.page.locator("[data-test-script-state=notRunning]").wait_for()


def download(app, label):
    name, content = app.download(label)
    return name, list(csv.reader(content.decode("utf-8-sig").splitlines()))


@pytest.mark.slow
def test_a_saved_model_answers_new_rows(app):
    app.open("/data")
    upload(app, (TABLES / "one-cut.csv").read_bytes())
    wait_for(app, "Say y = yes if")
    name, model = app.download("Save the model")
    app.click("Remove my table")
    assert "x_wins" in app.text()

    app.click("Use it on new rows")
    for place, content in ((1, model), (0, b"id,dose\n007,7.50\n008,2\n")):
        with app.rerun():
            box = app.page.get_by_test_id("stMain").locator("input[type=file]").nth(place)
            box.set_input_files({"name": name, "mimeType": "", "buffer": content})
    wait_for(app, "Of 2 rows")
    assert download(app, "Download answers")[1][1] == ["007", "7.50", "yes", "dose > 5", "2"]


def test_an_upload_stays_text_and_stays_with_its_visitor(app, url):
    app.open("/data?false_positive=0.04")
    expect(app.page.locator(".lab-rules li").last).to_be_in_viewport(ratio=0.99)
    upload(app, TABLE.encode())
    wait_for(app, f"Say {LABEL} = =[yes](b) if")
    assert f"{COLUMN} " in app.text(".lab-rules li")
    assert "Left out the column 'id'" in app.text(SIDEBAR) and "**table**.csv" in app.text(SIDEBAR)
    name, rows = download(app, "Download predictions")
    assert (name, len(rows), rows[1][1], rows[1][4]) == ("predictions.csv", 901, "'=1+1", "'=[yes](b)")
    app.click("The rows that a rule catches")
    assert COLUMN in app.text(".lab-table th")
    choose(app, "Positive value", "**no**")

    app.click("Exercises")
    app.click("Regions")
    assert set(WORDS) <= set(app.page.locator(".xtick text").all_text_contents())
    assert app.page.locator(".katex, a[href='b']").count() == 0
    assert sorted(app.address.split("?")[1].split("&")) == ["false_positive=0.04", "step=regions", "table=own"]

    other = play(visit(url, app.address.removeprefix(url)))
    assert "A link never holds a table" in other.text and "**kind**" not in other.text

    upload(app, b"%PDF-1.7", "paper.csv")
    wait_for(app, "this file is a PDF")
    app.click("Answers")
    assert f"Say {LABEL} = **no** if" in app.text() and "at most 4%" in app.text()
    app.click("Remove my table")
    assert "x_wins" in app.text() and "kind" not in app.text("body")

    app.fill("Or paste", "hue,shape,ripe\n" + "red,a,yes\ngreen,b,no\n" * 3)
    wait_for(app, "6 rows, 3 columns")


GRADES = "hush_vat,hush_sugar,hush_grade\n" + "".join(f"{i % 5},{i % 12},hush{i % 12 // 3}\n" for i in range(600))


@pytest.mark.full
@pytest.mark.chromium
def test_a_second_upload_keeps_the_choices_and_no_link_holds_them(app):
    app.open("/data?step=columns")
    choose_file(app, GRADES.encode(), "first.csv")
    wait_for(app, "first.csv: 600 rows")
    choose(app, "Positive value", "hush3")
    choose(app, "Also positive", "hush2")
    app.page.keyboard.press("Escape")
    app.click("left out")

    for content, name, said in ((GRADES + "1,0,hush0\n", "second.csv", "601 rows"), ("%PDF", "third.csv", "is a PDF")):
        choose_file(app, content.encode(), name)
        wait_for(app, said)
        assert "second.csv: 601 rows" in app.text(SIDEBAR) and "300 of 601 rows are positive" in app.text(SIDEBAR)
        assert "you chose that" in app.text()

    seen = []
    for button in ("Answers", "Add to my lecture", "Tic-tac-toe", "Yours", "Remove my table", "Add to my lecture"):
        app.click(button)
        app.click("Share")
        shared = app.page.locator("[class*=st-key-copy-link] input, [class*=st-key-copy-link] textarea").first
        expect(shared).to_have_value(re.compile("/data"))
        seen += [app.address, shared.input_value(), app.page.evaluate("JSON.stringify([localStorage, sessionStorage])")]
        app.click("Share")
    assert "table=own" in seen[-1] and "hush" not in " ".join(seen)


class Paster(Visitor):
    """It speaks to the server directly, since Streamlit's own page takes a minute to send so much."""

    async def paste(self, text):
        message = BackMsg()
        message.rerun_script.page_name = "data"
        message.rerun_script.widget_states.widgets.add(id="$$ID-0-None", string_value=text)
        async with self:
            await self._socket.send(message.SerializeToString())
            self._asked = 0
            return await self.answer()


def test_a_paste_past_our_limit_does_not_drop_the_connection(url):
    assert "x_wins" in play(Paster(url).paste("1" * (MAX_BYTES + 1))).text
