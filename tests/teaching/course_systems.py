"""Packs uploads as Canvas, Moodle and Blackboard do, and writes the gradebooks that they export.

`uploads` is always {Uploader: {file name: content}}. An uploader's files are in the order in which they were uploaded.
"""

import csv
import io
import re
import zipfile
import zlib
from pathlib import Path
from typing import NamedTuple

MOODLE_LAYOUTS = {"folders": "file/", "old folders": "file_/", "flat": "file_"}
MOODLE_WORDS = {
    "en": (
        "Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,"
        "Last modified (submission),Last modified (grade),Feedback comments",
        "Participant ",
        "Submitted for grading",
        "Yes",
        ".",
    ),
    "de": (
        "ID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Bestwertung,Bewertung kann geändert werden,"
        "Zuletzt geändert (Abgabe),Zuletzt geändert (Bewertung),Feedback als Kommentar",
        "Teilnehmer/in",
        "Zur Bewertung abgegeben",
        "Ja",
        ",",
    ),
}


class Uploader(NamedTuple):
    """A student as the course's system knows them. Only Canvas's file names say who was `late`."""

    id: int
    first: str
    last: str
    late: bool = False

    @property
    def login(self):
        return f"u{self.id}"


def zip_of(files):
    """Return a zip of {name: text or bytes}, in which every file has the same date."""
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name, (2026, 3, 2, 10, 0, 0)), data)
    return content.getvalue()


def canvas_zip(uploads, anonymous=False):
    """Return the zip of "Download Submissions". A file keeps its attachment's number when others join the zip."""
    files = {}
    for who, own in uploads.items():
        name = [] if anonymous else [re.sub(r"\W", "", f"{who.last}{who.first}".lower())]
        number = f"anon_{zlib.crc32(who.login.encode()) % 16**4:04x}Q" if anonymous else str(who.id)
        prefix = "_".join([*name, *["LATE"] * who.late, number])
        files |= {f"{prefix}_{who.id * 100 + place}_{file}": own[file] for place, file in enumerate(own)}
    return zip_of(files)


def moodle_zip(uploads, layout="folders"):
    """Return the zip of "Download all submissions", in one of the MOODLE_LAYOUTS."""
    files = {}
    for who, own in uploads.items():
        prefix = f"{who.first} {who.last}".replace("_", " ") + f"_{who.id}_assignsubmission_{MOODLE_LAYOUTS[layout]}"
        files |= {prefix + file: content for file, content in own.items()}
    return zip_of(files)


def blackboard_zip(uploads, title):
    """Return the zip of an assignment's files. Each is an attempt of its own, and has a receipt."""
    files = {}
    for who, own in uploads.items():
        for minute, (file, content) in enumerate(own.items()):
            prefix = f"{title}_{who.login}_attempt_2026-03-02-10-{minute:02}-00"
            files |= {f"{prefix}.txt": f"Name: {who.first} {who.last} ({who.login})\n", f"{prefix}_{file}": content}
    return zip_of(files)


def canvas_gradebook(students, assignments, grades=None):
    """Return the export for {title: points}. Their numbers start at 501, and the last has the `grades` by ID."""
    titles = [f"{title} ({number})" for number, title in enumerate(assignments, 501)]
    rows = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", *titles, "Current Score"],
        [*[""] * 5, *["Manual Posting"] * len(titles), ""],
        ["    Points Possible", *[""] * 4, *(f"{points:.2f}" for points in assignments.values()), "(read only)"],
    ]
    for who in students:
        cells = [*[""] * (len(titles) - 1), (grades or {}).get(who.id, "")]
        rows.append([f"{who.last}, {who.first}", who.id, f"{who.id:07}", who.login, "Section 1", *cells, ""])
    return _csv(rows).encode()


def moodle_worksheet(students, maximum, grades=None, language="en"):
    """Return the offline grading worksheet, in one of the languages of MOODLE_WORDS, with the `grades` by ID."""
    header, participant, status, yes, decimal_mark = MOODLE_WORDS[language]
    rows, most = [header.split(",")], f"{maximum:.2f}".replace(".", decimal_mark)
    for who in students:
        person = [f"{participant}{who.id}", f"{who.first} {who.last}", f"{who.login}@example.org"]
        rows.append([*person, status, (grades or {}).get(who.id, ""), most, yes, "2 March 2026, 10:00", "-", ""])
    return _csv(rows).encode("utf-8-sig")


def blackboard_gradebook(students, title, points):
    """Return a download of the Grade Center, which `mark` does not fill."""
    header = ["Last Name", "First Name", "Username", "Student ID", f"{title} [Total Pts: {points:g}] |501"]
    return _csv([header, *([who.last, who.first, who.login, f"{who.id:07}", ""] for who in students)]).encode()


def read_csv(path, separator=","):
    """Return the rows of a file of marks, or of a filled gradebook, each as a dict."""
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, delimiter=separator))


def grades_in(path, column):
    """Return {ID: cell} for one column of a Canvas gradebook or a Moodle worksheet."""
    ids = ((row.get("Identifier") or row["ID"], row) for row in read_csv(path))
    return {int(re.sub(r"\D", "", number)): row[column] for number, row in ids if number}


def type_in_marks(path, cells, separator=",", encoding="utf-8-sig"):
    """Type {uploader's ID: {column: text}} in each one's last row, and save the marks as a spreadsheet would."""
    rows = read_csv(path)
    for number, typed in cells.items():
        [row for row in rows if row["uploader id"] == str(number)][-1].update(typed)
    text = _csv([list(rows[0]), *(row.values() for row in rows)], separator)
    Path(path).write_bytes(text.encode(encoding, errors="replace"))


def _csv(rows, separator=","):
    csv.writer(file := io.StringIO(), delimiter=separator, lineterminator="\n").writerows(rows)
    return file.getvalue()
