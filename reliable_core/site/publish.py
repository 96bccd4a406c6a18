"""Builds the site: a page and an opening picture for each lesson, our own code, and the libraries.

All but the pages stand in two folders that are named after their contents. So a browser may keep those for ever, and a
page never meets the code of another edition.
"""

import json
from collections.abc import Mapping
from functools import cache
from html import escape
from pathlib import Path
from string import Template
from typing import Any

from reliable_core.lessons.order import COURSE
from reliable_core.page.components import STYLE_SHEETS
from reliable_core.page.lesson import Lesson
from reliable_core.site import own_code, runtime
from reliable_core.site.bytecode import compile_startup, with_bytecode
from reliable_core.site.folder import check_folder, replace_site
from reliable_core.site.libraries import licences, python_libraries, runtime_files
from reliable_core.site.renderer import Message
from reliable_core.site.session import Session
from reliable_core.teaching.course.file import course_from
from reliable_core.teaching.course.stops import link_to
from reliable_core.teaching.notebooks import starter_notebooks
from reliable_core.teaching.pages import PAGES, in_the_menu
from reliable_core.teaching.paper.notes import lecture_notes
from reliable_core.utils.archives import Files, fingerprint, from_zip, in_folder, to_pack, to_zip
from reliable_core.utils.locations import asset_text, style_sheets
from reliable_core.utils.progress import progress_stage, tick
from reliable_core.utils.wheel import wheel, wheel_name

_MAIN_SCRIPT = "site/main.js"
_EARLY_STEP = "try"  # it is drawn in advance like the main path, so that it can be dragged before Python is ready


def publish(folder: Path, course: Mapping[str, Any] | None = None, force: bool = False) -> None:
    """Build the site in this folder. `course` is what `tables_for_students` returns, so it holds no answers."""
    check_folder(folder, force)
    for package in runtime.PACKAGES:
        runtime.fetch(package)
    tick("Building the site")
    theirs, ours = _with_python(runtime_files(), _our_files(), course)
    runtime_folder, lab_folder = f"runtime-{fingerprint(theirs)}", f"lab-{fingerprint(ours)}"
    files = in_folder(runtime_folder, theirs) | in_folder(lab_folder, ours)
    about = {
        "lessons": [
            {name: getattr(page, name) for name in ("path", "title", "question")}
            | {"listed": in_the_menu(page, course_from(course, "course") if course else None)}
            for page in PAGES.values()
        ],
        "runtime": runtime_folder,
        "wheel": wheel_name(),
        "files": list(files),
    }
    for lesson in PAGES.values():
        files[f"{lesson.path}/index.html".lstrip("/")] = _page(lesson, lab_folder, about).encode()
    files |= {"offline.js": asset_text("js/site/workers/offline.js").encode(), ".nojekyll": b""}
    files |= {wheel_name(): wheel(), "notes.html": _notes()} | in_folder("labs", starter_notebooks())
    replace_site(folder, files | in_folder("licences", licences()), force)


def _with_python(theirs: Files, ours: Files, course: Mapping[str, Any] | None) -> tuple[Files, Files]:
    """Add the Python libraries to the runtime's files and our package to ours, with what a visit imports compiled."""
    libraries = python_libraries()
    bytecode = compile_startup(theirs, libraries | own_code.browser_files(None))
    compiled = {
        "python_stdlib.zip": to_zip(with_bytecode(from_zip(theirs["python_stdlib.zip"]), bytecode)),
        "libraries.pack": to_pack(with_bytecode(libraries, bytecode)),
    }
    package = to_pack(with_bytecode(own_code.browser_files(course), bytecode))
    return theirs | compiled, ours | {"reliable_core.pack": package}


@cache
def _notes() -> bytes:
    """Return our lecture notes, with links that lead to the lessons beside them."""
    return lecture_notes(lambda path, address: "." + link_to(f"{path}/".lstrip("/"), address))


def _our_files() -> Files:
    files = own_code.script_files(_MAIN_SCRIPT) | own_code.script_files("site/workers/python.js")
    for lesson in PAGES.values():
        files[f"openings/{lesson.path or 'start'}.json"] = opening(lesson).encode()
        early = [step.name for step in lesson.main_path[1:]] + [_EARLY_STEP]
        for step in sorted(lesson.steps.keys() & early):
            files[f"openings/{lesson.path or 'start'}-{step}.json"] = opening(lesson, step=step).encode()
    files["logo.svg"] = asset_text("logo.svg").encode()
    files["presenter.css"] = style_sheets("presenter.css").encode()
    files["site.css"] = style_sheets(*STYLE_SHEETS, "site.css").encode()
    return files


def opening(lesson: Lesson, **address: str) -> str:
    """Return, as JSON, the messages that draw a lesson at this address, and the settings for which they are true."""
    if lesson not in COURSE.values():  # it depends on what the browser has kept
        return json.dumps({"settings": {}, "messages": []})
    session = Session([one for folder, one in COURSE.items() if folder not in own_code.INSTALLED_ONLY])
    messages: list[Message] = []
    session.take([{"do": "go", "path": lesson.path, "address": address}])
    with progress_stage(f"Drawing the opening pictures of {lesson.title}"):
        session.draw(messages.append)
    settings = lesson.link(session.settings) if session.settings else {}
    shown = {"settings": settings, "unnamedStep": lesson.parameters.keys["step"].default, "messages": messages}
    return json.dumps(shown, separators=(",", ":"), ensure_ascii=False)


def _page(lesson: Lesson, lab_folder: str, about: Message) -> str:
    """Return the HTML of a lesson's page."""
    root = "../" if lesson.path else "./"
    # Without these links, a browser would learn of each module only from the one that imports it.
    modules = own_code.script_files(_MAIN_SCRIPT)
    preloads = (f'<link rel="modulepreload" href="{root}{lab_folder}/{path}">' for path in modules)
    return Template(asset_text("site_page.html")).substitute(
        title=escape(lesson.title),
        question=escape(lesson.question),
        root=root,
        lab=root + lab_folder,
        runtime=root + about["runtime"],
        edition=f"{lab_folder} {about['runtime']}",
        preloads="\n".join(preloads),
        support=asset_text("js/page/browser_support.js"),
        checks=asset_text("js/site/startup_checks.js"),
        opening=lesson.path or "start",
        about=json.dumps(about, ensure_ascii=False).replace("<", r"\u003c"),
    )
