"""The programming labs, to which the lessons point. Each has its text in assets/labs."""

from typing import NamedTuple


class Lab(NamedTuple):
    """A notebook in which a student implements one of the paper's algorithms."""

    name: str  # of its text and of its notebook. A student's saved work has this name, so it never changes
    algorithm: str

    @property
    def file_name(self) -> str:
        return f"{self.name}.ipynb"


LEMMA_2 = Lab("1-lemma-2", "Lemma 2")
FIGURE_2 = Lab("2-figure-2", "Figure 2")
FIGURE_3 = Lab("3-figure-3", "Figure 3's linear program")
LABS = (LEMMA_2, FIGURE_2, FIGURE_3)
