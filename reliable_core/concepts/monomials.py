"""ANDs of bits and negated bits, on the cube."""

from reliable_core.judge.concept_class import ConceptClass
from reliable_core.judge.population import listing, relevant_bits
from reliable_core.judge.rules import RuleSearch
from reliable_core.judge.search import Search
from reliable_core.judge.wide_rules import WideRuleSearch
from reliable_core.learners.monomials import log_class_size, monomial_erm
from reliable_core.problem.domains import LISTED_BITS
from reliable_core.problem.targets import Target


def _search(target: Target) -> Search:
    everyone = listing(target)
    return WideRuleSearch(target) if everyone is None else RuleSearch(everyone, relevant_bits(target))


MONOMIALS = ConceptClass(
    "monomials",
    erm=monomial_erm,
    exact_up_to=LISTED_BITS,
    log_size=log_class_size,
    fits_slivers=False,
    search=_search,
)
