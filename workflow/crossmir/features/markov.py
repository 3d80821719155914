"""Scores of sequences under each class's Markov chain (Yousef et al. 2017, section 2.10)."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from crossmir.features.kmers import word_counts
from crossmir.jit import kernel
from crossmir.sequences.encoding import Packed

ORDERS = (1, 4)
PSEUDOCOUNT = 0.001
MARKOV_NAMES = tuple(f"MC{sign}({order})" for order in ORDERS for sign in "+-")


class _Words(NamedTuple):
    """The distinct words of each sequence, end to end. A word is a context and the base that follows it."""

    starts: NDArray[np.int64]
    words: NDArray[np.uint16]
    counts: NDArray[np.int32]
    context_counts: NDArray[np.int32]
    weights: NDArray[np.float64]
    """The word's count times its frequency in the sequence."""
    baselines: NDArray[np.float64]
    """For each sequence, the sum of weight times log2 p(last base), which no chain changes."""
    word_logs: NDArray[np.float64]
    """log2(count + pseudocount), for every count that a chain can reach."""
    context_logs: NDArray[np.float64]


class MarkovScorer:
    """Counts the words of a comparison's hairpins once, then scores them for any split into classes.

    The score is the sum over positions of p(word) log2(P(base | context) / p(base)), where p is a frequency
    in the scored sequence and P = (N(word) + d) / (N(context) + 4 d) comes from the class (Eq. 7 and 8).
    """

    def __init__(self, packed: Packed) -> None:
        self._size = len(packed.starts) - 1
        self._words = {order: _list_words(packed, order) for order in ORDERS}

    def scores(self, positives: ArrayLike, negatives: ArrayLike, rows: ArrayLike) -> NDArray[np.float64]:
        """Return ``[row, MARKOV_NAMES]`` for chains trained on the sets of rows given for the two classes.

        A training row is left out of the chain that scores it.
        """
        scored = np.arange(self._size)[rows]  # NumPy checks the bounds, which kernels do not
        members = np.zeros((2, self._size), np.bool_)
        members[0, positives] = members[1, negatives] = True
        table = np.empty((len(ORDERS), 2, len(scored)))
        for (order, words), of_order in zip(self._words.items(), table, strict=True):
            for is_member, scores in zip(members, of_order, strict=True):
                totals = np.zeros(4 ** (order + 1), np.uint32)
                _add_counts(words.starts, words.words, words.counts, is_member, totals)
                context_totals = totals.reshape(-1, 4).sum(axis=1, dtype=np.uint32)
                _score(*words, totals, context_totals, is_member, scored, scores)
        return table.reshape(len(MARKOV_NAMES), -1).T


def _list_words(packed: Packed, order: int) -> _Words:
    table, bases = word_counts(packed, order + 1), word_counts(packed, 1)
    rows, words = np.divmod(np.flatnonzero(table != 0), table.shape[1])
    counts = table[rows, words]
    context_counts = table.reshape(-1, 4)[(rows * table.shape[1] + words) // 4].sum(axis=1, dtype=np.int32)
    weights = counts / np.bincount(rows, counts)[rows] * counts
    base_logs = np.log2(bases[rows, words % 4] / bases.sum(axis=1)[rows])
    reachable = np.arange(np.bincount(words // 4, counts).max(initial=0) + 1)
    return _Words(
        starts=np.searchsorted(rows, np.arange(len(table) + 1)),
        words=words.astype(np.uint16),
        counts=counts,
        context_counts=context_counts,
        weights=weights,
        baselines=np.bincount(rows, weights * base_logs, len(table)),
        word_logs=np.log2(reachable + PSEUDOCOUNT),
        context_logs=np.log2(reachable + 4 * PSEUDOCOUNT),
    )


@kernel
def _add_counts(
    starts: NDArray, words: NDArray, counts: NDArray, is_member: NDArray, totals: NDArray
) -> None:
    for row in range(len(is_member)):
        if is_member[row]:
            for i in range(np.uint64(starts[row]), np.uint64(starts[row + 1])):
                totals[words[i]] += counts[i]


@kernel
def _score(
    starts: NDArray,
    words: NDArray,
    counts: NDArray,
    context_counts: NDArray,
    weights: NDArray,
    baselines: NDArray,
    word_logs: NDArray,
    context_logs: NDArray,
    totals: NDArray,
    context_totals: NDArray,
    is_member: NDArray,
    rows: NDArray,
    scores: NDArray,
) -> None:
    # Unsigned indices spare the test for negative ones.
    for k in range(len(rows)):
        row = rows[k]
        score, own = -baselines[row], is_member[row]
        for i in range(np.uint64(starts[row]), np.uint64(starts[row + 1])):
            seen = np.uint64(totals[words[i]] - own * counts[i])
            context_seen = np.uint64(context_totals[words[i] >> 2] - own * context_counts[i])
            score += weights[i] * (word_logs[seen] - context_logs[context_seen])
        scores[k] = score
