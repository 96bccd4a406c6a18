"""Writes our own main path as lecture notes, from the same texts and the same runs as the screens."""

from collections.abc import Iterator
from html import escape

from reliable_core.lessons.order import COURSE
from reliable_core.page.lesson import Lesson
from reliable_core.page.prose.glossary import glossary_text
from reliable_core.page.prose.texts import read_text
from reliable_core.teaching.paper.document import document
from reliable_core.teaching.paper.steps import LinkTo, printed_step
from reliable_core.teaching.typesetting.texts import to_html
from reliable_core.utils.progress import progress_stage

_TITLE = "Reliable classification: lecture notes"
_INTRODUCTION = """
<p>These notes explain the algorithms of “Reliable Agnostic Learning”, by Adam Kalai, Varun Kanade and Yishay Mansour,
and why they work. They are the main path of Reliable Lab. Every number was computed in the run that is pictured beside
it. Where the text asks you to drag a line or move a slider, follow the link under the picture, which opens that same
run. The <a href="#glossary">glossary</a> has every term and symbol.</p>
"""


def lecture_notes(link_to: LinkTo) -> bytes:
    """Return the file."""
    lessons = {folder: lesson for folder, lesson in COURSE.items() if lesson.main_path}
    contents = "".join(
        f'<li><a href="#{folder}"><b>{escape(lesson.title)}.</b> {escape(lesson.question)}</a></li>'
        for folder, lesson in lessons.items()
    )
    chapters = (
        f'<section id="{folder}" class="lab-chapter"><h2>{number}. {escape(lesson.question)}</h2>'
        f"{''.join(_steps(number, folder, lesson, link_to))}</section>"
        for number, (folder, lesson) in enumerate(lessons.items(), 1)
    )
    return document(_TITLE, f"<h1>{_TITLE}</h1>{_INTRODUCTION}<ol>{contents}</ol>{''.join(chapters)}{_glossary()}")


def _steps(chapter: int, folder: str, lesson: Lesson, link_to: LinkTo) -> Iterator[str]:
    for number, step in enumerate(lesson.main_path, 1):
        with progress_stage(f"Writing the notes on {lesson.title} · {step.title}"):
            printed = printed_step(lesson, {"step": step.name}, link_to, with_our_text=True)
        opening = read_text(f"{folder}/{step.name}")[""]
        yield (
            f'<section><header><h3>{chapter}.{number} {opening.title}</h3><div class="lab-lead">{opening.lead}</div>'
            f"</header>{printed}</section>"
        )


def _glossary() -> str:
    tables = to_html("## " + glossary_text().partition("\n## ")[2], markdown=True, top_heading=3)
    return (
        f'<section id="glossary" class="lab-chapter"><h2>Glossary</h2><div class="lab-typeset">{tables}</div></section>'
    )
