"""Scores of sequences under each class's Markov chain (Yousef et al. 2017, section 2.10)."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crossmir.features.kmers import word_counts
from crossmir.jit import inlined, kernel
from crossmir.sequences.encoding import Packed

ORDERS = (1, 4)
PSEUDOCOUNT = 0.001
MARKOV_NAMES = tuple(f"MC{sign}({order})" for order in ORDERS for sign in "+-")

_NOBODY = -1
_Chain = tuple[NDArray[np.uint32], NDArray[np.uint32]]
"""A class's count of each word and of each context."""


class _Words(NamedTuple):
    """The distinct words of each sequence, end to end. A word is a context and the base that follows it."""

    starts: NDArray[np.int64]
    words: NDArray[np.uint16]
    counts: NDArray[np.int32]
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

    def scores(
        self, positives: NDArray[np.integer], negatives: NDArray[np.integer], rows: NDArray[np.integer]
    ) -> NDArray[np.float64]:
        """Return ``[row, MARKOV_NAMES]`` for chains trained on the sets of rows given for the two classes.

        A training row is left out of its class's chain. Its partner, the row of the same rank in the other
        class, is left out of the other chain: otherwise the smaller chain would give the class away.
        """
        every_row = np.arange(self._size)  # NumPy checks the bounds, which kernels do not
        scored, classes = every_row[rows], (every_row[positives], every_row[negatives])
        table = np.empty((len(ORDERS), 2, len(scored)))
        for side, (members, others) in enumerate((classes, classes[::-1])):
            left_out = np.full(self._size, _NOBODY)
            left_out[others] = members[np.arange(len(others)) % len(members)]
            left_out[members] = members
            for (order, words), scores in zip(self._words.items(), table[:, side], strict=True):
                chain = np.zeros(4 ** (order + 1), np.uint32), np.zeros(4**order, np.uint32)
                _score(words, chain, np.flatnonzero(left_out == every_row), scored, left_out, scores)
        return table.reshape(len(MARKOV_NAMES), -1).T


def _list_words(packed: Packed, order: int) -> _Words:
    table, bases = word_counts(packed, order + 1), word_counts(packed, 1)
    rows, words = np.divmod(np.flatnonzero(table != 0), table.shape[1])
    counts = table[rows, words]
    weights = counts / np.bincount(rows, counts)[rows] * counts
    base_logs = np.log2(bases[rows, words % 4] / bases.sum(axis=1)[rows])
    reachable = np.arange(np.bincount(words // 4, counts).max(initial=0) + 1)
    return _Words(
        starts=np.searchsorted(rows, np.arange(len(table) + 1)),
        words=words.astype(np.uint16),
        counts=counts,
        weights=weights,
        baselines=np.bincount(rows, weights * base_logs, len(table)).astype(np.float64),
        word_logs=np.log2(reachable + PSEUDOCOUNT),
        context_logs=np.log2(reachable + 4 * PSEUDOCOUNT),
    )


@inlined
def _entries(listed: _Words, row: int) -> range:
    # Unsigned indices spare the test for negative ones.
    return range(np.uint64(listed.starts[row]), np.uint64(listed.starts[row + 1]))


@inlined
def _count(listed: _Words, chain: _Chain, row: int, times: int) -> None:
    for i in _entries(listed, row):
        word, change = listed.words[i], times * listed.counts[i]
        chain[0][word] += change
        chain[1][word >> 2] += change


@kernel
def _score(
    listed: _Words, chain: _Chain, members: NDArray, rows: NDArray, left_out: NDArray, scores: NDArray
) -> None:
    """Count the members into an empty chain, and score each row without the member that it leaves out."""
    for member in members:
        _count(listed, chain, member, 1)
    seen, context_seen = chain
    for k, row in enumerate(rows):
        if left_out[row] != _NOBODY:
            _count(listed, chain, left_out[row], -1)
        score = -listed.baselines[row]
        for i in _entries(listed, row):
            word = listed.words[i]
            log_transition = listed.word_logs[seen[word]] - listed.context_logs[context_seen[word >> 2]]
            score += listed.weights[i] * log_transition
        scores[k] = score
        if left_out[row] != _NOBODY:
            _count(listed, chain, left_out[row], 1)
