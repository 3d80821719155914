"""Growing and applying the unpruned Gini trees of a random forest (Breiman 2001), for two classes."""

from dataclasses import dataclass

import numpy as np

from crossmir.errors import DataError
from crossmir.jit import inlined, kernel
from crossmir.learners.split_search import (
    LANES,
    MAX_WEIGHT,
    NO_CUT,
    SCORED_LANES,
    WEIGHT_BITS,
    empty_keys,
    fill_lanes,
    key_type,
    score_cuts,
    sort_lanes,
)

MAX_ROWS = 2**23 - 1  # cuts are scored in single precision, which holds such counts exactly

# Only splits are stored. A reference to a node is a split's index, or ~vote (-1 or -2) for a leaf.
_SPLIT = np.dtype([("feature", "u4"), ("threshold", "f4"), ("left", "i4"), ("right", "i4")])
_WEIGHT_MASK = 2**WEIGHT_BITS - 1
_SIGN_BIT = 2 ** (WEIGHT_BITS - 1)
_ROWS_AT_ONCE = 256  # these stay in the processor's cache while every tree is applied to them


@dataclass(frozen=True)
class Trees:
    """Trees in the order grown: tree t starts at ``roots[t]`` and owns ``splits[ends[t - 1] : ends[t]]``."""

    splits: np.ndarray
    roots: np.ndarray
    ends: np.ndarray

    def __len__(self) -> int:
        return len(self.roots)

    def first(self, count: int) -> Trees:
        """Return the forest of the first trees alone."""
        return Trees(self.splits[: self.ends[count - 1]].copy(), self.roots[:count], self.ends[:count])

    def votes(self, X: np.ndarray) -> np.ndarray:
        """Return whether each tree votes for the second class, trees by rows, for float32 rows."""
        votes = np.empty((len(self), len(X)), bool)
        _vote(self.splits, self.roots, X, votes)
        return votes

    def features(self, tree: int) -> np.ndarray:
        """Return the features that one tree splits on."""
        return np.unique(self.splits["feature"][self.ends[tree - 1] if tree else 0 : self.ends[tree]])

    def permuted_votes(
        self, tree: int, X: np.ndarray, features: np.ndarray, donors: np.ndarray
    ) -> np.ndarray:
        """Return one tree's votes, features by rows, when row r takes feature f from row ``donors[f, r]``."""
        votes = np.empty(donors.shape, bool)
        _vote_permuted(self.splits, self.roots[tree], X, features, donors, votes)
        return votes


def bootstrap(rng: np.random.Generator, trees: int, rows: int) -> np.ndarray:
    """Return how often each tree draws each row. Fewer trees from the same seed get the same draws."""
    counts = np.zeros((trees, rows), np.int8)
    _tally(rng.integers(rows, size=counts.shape, dtype=np.uint32), counts)
    return counts


class RankedData:
    """Float32 training data with each value replaced by its rank, so that no tree compares floats."""

    def __init__(self, X: np.ndarray, positive: np.ndarray) -> None:
        if len(X) > MAX_ROWS:
            raise DataError(f"A forest takes at most {MAX_ROWS:,} rows, not {len(X):,}; train on a sample.")
        columns = np.ascontiguousarray(X.T)
        self._signs = np.where(positive, 1, -1).astype(np.int8)
        self._levels = np.empty_like(columns)
        self._ranks = np.empty(X.shape, key_type(len(X)))
        _rank(columns, np.argsort(columns, axis=1), self._ranks, self._levels)

    def grow(self, counts: np.ndarray, max_features: int, rng: np.random.Generator) -> Trees:
        """Grow a tree on each bootstrap sample, trying ``max_features`` random features at each node."""
        trees, rows = counts.shape
        splits = np.empty(np.count_nonzero(counts), _SPLIT)
        roots, ends = np.empty((2, trees), np.int32)
        features = np.arange(len(self._levels), dtype=np.uint32)
        state = rng.integers(2**63, size=1, dtype=np.uint64)
        weights, keys = counts * self._signs, empty_keys(rows)
        _grow(self._ranks, self._levels, weights, features, max_features, state, keys, splits, roots, ends)
        return Trees(splits, roots, ends).first(trees)


@kernel
def _tally(draws: np.ndarray, counts: np.ndarray) -> None:
    for tree in range(len(draws)):
        for k in range(draws.shape[1]):
            counts[tree, draws[tree, k]] += 1


@kernel
def _rank(columns: np.ndarray, order: np.ndarray, ranks: np.ndarray, levels: np.ndarray) -> None:
    """Rank the distinct values of each column; ``levels[feature, rank]`` is the value."""
    for feature in range(len(columns)):
        rank, previous = -1, np.float32(np.nan)
        for k in range(columns.shape[1]):
            row = order[feature, k]
            value = columns[feature, row]
            rank += value != previous
            ranks[row, feature], levels[feature, rank], previous = rank, value, value


@inlined
def _random_below(state: np.ndarray, limit: int) -> int:
    """Draw from the high half of Knuth's 64-bit linear congruential generator."""
    state[0] = state[0] * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return int(state[0] >> np.uint64(32)) * limit >> 32


@inlined
def _find_cut(
    ranks: np.ndarray,
    cases: np.ndarray,
    weight: int,
    balance: int,
    features: np.ndarray,
    max_features: int,
    state: np.ndarray,
    keys: np.ndarray,
    best: np.ndarray,
) -> tuple[int, int, int]:
    """Return the feature to split on (NO_CUT if the cases are identical) and the ranks beside the cut."""
    top_score, feature, below, above = NO_CUT, NO_CUT, 0, 0
    tried = 0
    # If every feature drawn is constant here, draw on, one at a time, as scikit-learn does.
    while tried < max_features or (feature == NO_CUT and tried < len(features)):
        lanes = max(min(max_features - tried, LANES), 1)
        for k in range(tried, tried + lanes):
            here, there = np.uint64(k), np.uint64(k + _random_below(state, len(features) - k))
            features[here], features[there] = features[there], features[here]
        fill_lanes(keys, ranks, cases, features[tried : tried + lanes])
        sort_lanes(keys, len(cases))
        for lane in range(0, lanes, SCORED_LANES):
            score_cuts(keys, len(cases), weight, balance, best, lane)

        winner, score = 0, NO_CUT
        for lane in range(lanes):
            winner = lane if best[0, lane] > score else winner
            score = max(score, best[0, lane])
        if score > top_score:
            top_score, feature, last = score, features[tried + winner], best[1, winner]
            below, above = keys[last, winner] // 2**WEIGHT_BITS, keys[last + 1, winner] // 2**WEIGHT_BITS
        tried += lanes
    return feature, below, above


@inlined
def _partition(ranks: np.ndarray, cases: np.ndarray, feature: int, below: int) -> tuple[int, int, int]:
    """Move the cases up to a rank to the front, branch-free; return their number, weight and balance."""
    size = weight = balance = 0
    for k in range(len(cases)):
        case = cases[k]
        left = ranks[np.uint64(case >> WEIGHT_BITS), np.uint64(feature)] <= below
        cases[k] = cases[np.uint64(size)]
        cases[np.uint64(size)] = case
        signed = (((case & _WEIGHT_MASK) ^ _SIGN_BIT) - _SIGN_BIT) * left
        size += left
        weight += abs(signed)
        balance += signed
    return size, weight, balance


@kernel
def _grow(
    ranks: np.ndarray,
    levels: np.ndarray,
    weights: np.ndarray,
    features: np.ndarray,
    max_features: int,
    state: np.ndarray,
    keys: np.ndarray,
    splits: np.ndarray,
    roots: np.ndarray,
    ends: np.ndarray,
) -> None:
    """Grow a tree for each row of signed weights, depth first."""
    rows = len(ranks)
    cases = np.empty(rows + 1, np.int32)  # laid out like keys, with the row in place of the rank
    best = np.empty((2, LANES), np.int32)
    pending = np.empty((rows, 4), np.int64)  # right children: parent, end of their cases, weight, balance
    count = 0
    for tree in range(len(weights)):
        start = end = weight = balance = depth = 0
        for row in range(rows):
            signed = weights[tree, row]
            weight += abs(signed)
            balance += signed
            while abs(signed) > MAX_WEIGHT:
                part = MAX_WEIGHT if signed > 0 else -MAX_WEIGHT
                cases[end] = row << WEIGHT_BITS | part & _WEIGHT_MASK
                end += 1
                signed -= part
            cases[end] = row << WEIGHT_BITS | signed & _WEIGHT_MASK
            end += signed != 0
        parent, is_right = -1, False
        while True:
            here = cases[start:end]
            feature, below, above = NO_CUT, 0, 0
            if abs(balance) < weight:
                feature, below, above = _find_cut(
                    ranks, here, weight, balance, features, max_features, state, keys, best
                )
            node = count
            if feature == NO_CUT:
                node = ~int(balance > 0 if balance else _random_below(state, 2) > 0)
            if parent < 0:
                roots[tree] = node
            elif is_right:
                splits[parent].right = node
            else:
                splits[parent].left = node

            if feature != NO_CUT:
                low, high = levels[feature, below], levels[feature, above]
                middle = np.float32(low / 2 + high / 2)
                splits[node].feature, splits[node].threshold = feature, middle if middle < high else low
                size, left_weight, left_balance = _partition(ranks, here, feature, below)
                pending[depth, 0], pending[depth, 1] = node, end
                pending[depth, 2], pending[depth, 3] = weight - left_weight, balance - left_balance
                parent, is_right, end, weight, balance = node, False, start + size, left_weight, left_balance
                depth += 1
                count += 1
            elif depth:
                depth -= 1
                parent, is_right, start, end = pending[depth, 0], True, end, pending[depth, 1]
                weight, balance = pending[depth, 2], pending[depth, 3]
            else:
                break
        ends[tree] = count


@inlined
def _child(split: np.void, value: float) -> int:
    return split["left"] + (split["right"] - split["left"]) * (value > split["threshold"])


@kernel
def _vote(splits: np.ndarray, roots: np.ndarray, X: np.ndarray, votes: np.ndarray) -> None:
    """Move all rows down a tree a level at a time, so the processor overlaps them and guesses no branch."""
    rows = np.empty(_ROWS_AT_ONCE, np.uint32)
    nodes = np.empty(_ROWS_AT_ONCE, np.uint32)
    for start in range(0, len(X), _ROWS_AT_ONCE):
        for tree in range(len(roots)):
            size = min(_ROWS_AT_ONCE, len(X) - start)
            for k in range(size):
                rows[k], nodes[k] = start + k, roots[tree]
                votes[tree, np.uint64(start + k)] = ~roots[tree] == 1
            while size and roots[tree] >= 0:
                remaining = 0
                for k in range(size):
                    row, split = rows[k], splits[nodes[k]]
                    node = _child(split, X[row, split.feature])
                    votes[tree, row] = ~node == 1
                    rows[np.uint64(remaining)], nodes[np.uint64(remaining)] = row, node
                    remaining += node >= 0
                size = remaining


@kernel
def _vote_permuted(
    splits: np.ndarray, root: int, X: np.ndarray, features: np.ndarray, donors: np.ndarray, votes: np.ndarray
) -> None:
    for f in range(len(features)):
        for row in range(len(X)):
            node = root
            while node >= 0:
                split = splits[node]
                node = _child(
                    split, X[donors[f, row] if split.feature == features[f] else row, split.feature]
                )
            votes[f, row] = ~node == 1
