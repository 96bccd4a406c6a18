"""Taking a picture out of the app."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from reliable_core.ui.lesson import Lesson


def export_menu(page: "Lesson") -> None:
    pass
