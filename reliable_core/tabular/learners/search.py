"""The black box for tables is a beam search for the conjunction with the best score.

    score = positives − price · negatives − length_cost · length

Sets of rows are bit sets, the positive rows' words first. Candidate 2i is split i's first condition, and 2i + 1 its
second, whose counts follow by subtraction.
"""

import numpy as np

from reliable_core.tabular.learners.conditions import Rule, Split

MAX_BEAM_WIDTH = 24
WORDS_PER_DEPTH = 16_000_000  # a large table narrows the beam, to read about this many words at each depth
FIRST_PRICE = 0.05  # what a negative costs a rule that has only begun, as later conditions can still remove it


class BeamSearch:
    """This searches for one rule at a time, among conjunctions of up to `depth` of the splits' conditions."""

    def __init__(
        self, points: np.ndarray, splits: list[Split], depth: int, length_cost: float, denials: bool = True
    ) -> None:
        """Work out which points meet each split. Without `denials`, no condition of the form `≠` is used."""
        self._allowed = np.array([denials or condition.relation != "≠" for split in splits for condition in split])
        self._splits, self._depth, self.length_cost = splits, depth, length_cost
        self._meets = np.array([first(points) for first, _ in splits], dtype=bool).reshape(len(splits), len(points))

    def best(self, positive: np.ndarray, negative: np.ndarray, price: float) -> Rule | None:
        """Return the best rule found on the rows in these two masks, or None if none scores above zero."""
        if not (self._splits and positive.any()):
            return None
        halves = [_pack_bits(self._meets.compress(rows, axis=1)) for rows in (positive, negative)]
        sets, border = np.hstack(halves), halves[0].shape[1]
        everything = np.hstack([_pack_bits(np.ones((1, rows.sum()), dtype=bool))[0] for rows in (positive, negative)])
        width = int(np.clip(WORDS_PER_DEPTH // sets.size, 4, MAX_BEAM_WIDTH))
        by_word = np.ascontiguousarray(sets.T)

        beam: list[tuple[tuple[int, ...], np.ndarray]] = [((), everything)]
        best: tuple[int, ...] = ()
        best_score = 0.0
        for length in range(1, self._depth + 1):
            covers = np.array([cover for _, cover in beam])
            ones, _ = _count_rows(covers[:, :border], by_word[:border])
            zeros, zeros_before = _count_rows(covers[:, border:], by_word[border:])
            useful = ((zeros < zeros_before) & self._allowed).ravel()
            ones, zeros = ones.ravel(), zeros.ravel()

            scores = np.where(useful, ones - price * zeros - self.length_cost * length, -np.inf)
            if scores.max() > best_score:
                parent, candidate = divmod(int(scores.argmax()), 2 * len(sets))
                best, best_score = (*beam[parent][0], candidate), scores.max()

            hopeful = np.flatnonzero(useful & (zeros > 0) & (ones - self.length_cost * (length + 1) > best_score))
            if length == self._depth or not len(hopeful):
                break
            # A negative's price rises with the rule's length, from FIRST_PRICE to the full one.
            progress = length / self._depth
            promise = ones[hopeful] - price**progress * min(FIRST_PRICE, price) ** (1 - progress) * zeros[hopeful]
            beam = _extend(beam, sets, hopeful[_top_places(promise, 8 * width)], width)

        return self._pruned_rule(best, sets, everything, border, price) if best else None

    def _pruned_rule(
        self, chosen: tuple[int, ...], sets: np.ndarray, rows: np.ndarray, border: int, price: float
    ) -> Rule:
        """Return the rule of the chosen candidates, without any condition that later ones have made needless."""

        def score(candidates: list[int]) -> float:
            counts = np.bitwise_count(np.bitwise_and.reduce([rows, *(_candidate_rows(sets, c) for c in candidates)]))
            return int(counts[:border].sum()) - price * int(counts[border:].sum()) - self.length_cost * len(candidates)

        kept = list(chosen)
        for candidate in chosen:
            if (rest := [c for c in kept if c != candidate]) and score(rest) >= score(kept):
                kept = rest
        return Rule(tuple(self._splits[c // 2][c % 2] for c in sorted(kept)))


def _pack_bits(bits: np.ndarray) -> np.ndarray:
    """Return each row of a boolean matrix as a bit set, in words of 64 bits."""
    packed = np.packbits(bits, axis=1)
    return np.ascontiguousarray(np.pad(packed, ((0, 0), (0, -packed.shape[1] % 8)))).view(np.uint64)


def _candidate_rows(sets: np.ndarray, candidate: int) -> np.ndarray:
    """Return the bit set of the rows that meet a candidate."""
    return ~sets[candidate // 2] if candidate % 2 else sets[candidate // 2]


def _count_rows(covers: np.ndarray, by_word: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return how many of each cover's rows meet each candidate, and how many rows each cover has.

    A cover is the bit set of the rows that a rule in the beam catches.
    The shapes are (covers, candidates) and (covers, 1).
    """
    totals = np.bitwise_count(covers).sum(axis=1, dtype=np.int64)[:, None]
    first = np.empty((len(covers), by_word.shape[1]), dtype=np.int64)
    for i, cover in enumerate(covers):
        words = np.flatnonzero(cover)  # a long rule has few negatives left, so most of its words are empty
        shared = by_word[words]
        shared &= cover[words, None]
        first[i] = np.bitwise_count(shared).sum(axis=0, dtype=np.uint32)
    return np.stack([first, totals - first], axis=2).reshape(len(covers), -1), totals


def _top_places(values: np.ndarray, count: int) -> np.ndarray:
    """Return the places of the `count` largest values and their ties, the largest first and of equals the earliest."""
    places = np.arange(len(values))
    if len(values) > count:
        places = np.flatnonzero(values >= np.partition(values, -count)[-count])
    return places[np.argsort(-values[places], kind="stable")]


def _extend(
    beam: list[tuple[tuple[int, ...], np.ndarray]], sets: np.ndarray, ranked: np.ndarray, width: int
) -> list[tuple[tuple[int, ...], np.ndarray]]:
    """Return the next beam: the first `width` of the ranked extensions that differ in the rows that they cover."""
    distinct: dict[bytes, tuple[tuple[int, ...], np.ndarray]] = {}
    for place in ranked:
        parent, candidate = divmod(int(place), 2 * len(sets))
        cover = beam[parent][1] & _candidate_rows(sets, candidate)
        distinct.setdefault(cover.tobytes(), ((*beam[parent][0], candidate), cover))
        if len(distinct) == width:
            break
    return list(distinct.values())
