from pathlib import Path
from urllib.parse import urlencode

from reliable_core.course.blocks import Download, Numbers
from reliable_core.course.controls import Choice
from reliable_core.lessons.data.pictures import QUESTION
from tests.reader import Reader

TABLES = Path(__file__).parents[1] / "tabular" / "tables"


def test_the_example_opens_filled_and_follows_the_tolerance():
    reader = Reader("/data")
    assert "top_left = x and top_middle = x and top_right = x" in reader.text
    assert "at most 3% of all new rows" in reader.text
    before = reader.plots
    reader.set("False positives", 0.001).click("The theorem")
    assert reader.verdicts == ["Not certified"] and reader.plots != before
    assert "not met. Even with no mistakes, passing takes 2,995 of them. There are 239." in reader.text
    assert "3 of 3" in Reader("/data?step=splits&trials=2&method=sandwich").numbers


def test_a_link_keeps_an_examples_question_and_axes():
    reader = Reader("/data?step=regions")
    for choice in reader.all(Choice):
        if choice.name in {option.name for option in QUESTION}:
            reader.set(choice.label, next(value for value in choice.values if value != choice.value))
    assert len(reader.settings.chosen) > 2
    assert Reader(f"/data?{urlencode(reader.lesson.link(reader.settings))}").plots == reader.plots


def upload(name):
    return (TABLES / name).read_bytes(), name


def test_too_few_rows_are_counted_as_the_page_splits_them():
    assert "(1,196 rows in all)" in Reader("/data?false_positive=0.01").text


def test_a_column_can_be_brought_back_or_made_the_group_and_removing_the_file_removes_its_table():
    reader = Reader("/data?step=columns").set("Upload your own", upload("customer-number.csv"))
    assert "Customer number left out it looks like an identifier" in reader.text and reader.numbers == ["3", "400"]
    assert "Customer number > " in reader.click("number").click("Answers").text
    assert reader.click("Columns").click("group").all(Numbers)[0].numbers[1][:2] == ("groups", "400")
    assert "Customer" not in reader.link
    assert "x_wins" in reader.set("Upload your own", None).text and "Customer" not in reader.text


def test_an_examples_kinds_travel_in_its_link():
    reader = Reader("/data?step=columns").set("Column", "middle_middle")
    assert reader.control("Read it as").values == ["category", "left out", "group"]
    reader.click("left out").click("Answers")
    assert "middle_middle =" not in reader.text and Reader(reader.link).plots == reader.plots
    damaged = Reader("/data?kinds=corner=group")
    assert "no column 'corner'" in damaged.errors[0] and damaged.plots


def test_a_sheet_is_chosen_and_a_table_with_no_column_left_can_be_mended():
    reader = Reader("/data?step=columns").set("Upload your own", upload("codebook.xlsx"))
    assert "330 rows" in reader.text and "25 rows" in reader.set("Sheet", "Codebook").text
    reader.set("Or paste", ("id,y\n" + "".join(f"{i},{i % 2}\n" for i in range(40)), ""))
    assert "no column is left" in reader.click("Answers").errors[0]
    assert reader.click("Columns").click("number").click("Answers").errors == []


def test_new_rows_are_answered_by_the_fit_or_by_a_saved_model():
    reader = Reader("/data").set("Upload your own", upload("one-cut.csv")).click("Use it on new rows")
    saved = next(one for one in reader.all(Download) if one.file_name == "model.json").content()
    reader.set("New rows", (b"dose\n7\n2\n", "new.csv"))
    expected = "dose,prediction,rule,line\r\n7,yes,dose > 5,2\r\n2,no,,3\r\n".encode("utf-8-sig")
    assert reader.all(Download)[-1].content() == expected
    assert "which the table lacks" in reader.click("Tic-tac-toe").text
    assert "not JSON" in reader.set("A saved model", (b"\x80pickle", "model.pkl")).text
    assert reader.set("A saved model", (saved, "model.json")).all(Download)[-1].content() == expected
