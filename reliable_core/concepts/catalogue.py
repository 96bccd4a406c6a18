"""The classes that the key `concepts` can name."""

from reliable_core.concepts.boxes import BOXES
from reliable_core.concepts.halfspaces import HALFSPACES
from reliable_core.concepts.monomials import MONOMIALS

CLASSES = {concepts.name: concepts for concepts in (HALFSPACES, MONOMIALS, BOXES)}
