"""Which theorems belong to which lesson. Their statements and proofs are in assets/course/theorems.md."""

from collections.abc import Callable
from dataclasses import dataclass

from reliable_core.course import conditions
from reliable_core.course.conditions import Condition, Options
from reliable_core.locations import asset_text
from reliable_core.scenario import Scenario


@dataclass(frozen=True)
class Theorem:
    name: str  # its heading in theorems.md
    conditions: Callable[[Scenario, Options], list[Condition]]

    @property
    def text(self) -> tuple[str, str]:
        """The statement and the proof, in Markdown."""
        section = asset_text("course/theorems.md").split(f"\n## {self.name}\n")[1].split("\n## ")[0]
        statement, proof = section.split("**Proof.**")
        return statement.strip(), proof.strip()


_LEMMA_2 = Theorem("Lemma 2", conditions.one_sided)
_THEOREM_3 = Theorem("Theorem 3", conditions.two_sided)

THEOREMS = {
    "": (Theorem("Corollaries 4.4 and 4.6", conditions.erm_of_halfspaces), _LEMMA_2, _THEOREM_3),
    "agnostic": (
        Theorem("Lemma 4.2", conditions.representative),
        Theorem("Lemma 4.5 (Hoeffding)", conditions.hoeffding),
        Theorem("Corollaries 4.4 and 4.6", conditions.finite_class),
    ),
    "one-sided": (Theorem("Lemma 1", conditions.relabelling), _LEMMA_2),
    "rules": (
        Theorem("Lemmas 3 and 4", conditions.conditional),
        Theorem("Lemmas 5 and 6", conditions.covering),
        Theorem("Theorems 1 and 2", conditions.disjunctions),
        Theorem("Corollary 1", conditions.from_queries),
    ),
    "abstain": (_THEOREM_3,),
    "sandwich": (Theorem("Lemma 8", conditions.feasible), Theorem("Theorem 4", conditions.tolerant)),
}
