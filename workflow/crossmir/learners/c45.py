"""C4.5 (Quinlan 1993, release 8) for numeric attributes, with the defaults and tolerances of Weka's J48."""

import math
from dataclasses import dataclass
from statistics import NormalDist
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from crossmir.jit import inlined, kernel
from crossmir.learners.base import BinaryLearner, Seed, stratified_folds

_CONFIDENCE = 0.25
_Z = NormalDist().inv_cdf(1 - _CONFIDENCE)
_MIN_CASES = 2
_MIN_GAP = 1e-5  # closer values are never separated
_TOLERANCE = 1e-6
_PRUNING_SLACK = 0.1 + _TOLERANCE  # the simpler tree wins unless it is this many errors worse


@dataclass(slots=True)
class Node:
    """A subtree, with the training cases that reach it. A leaf has no children."""

    cases: int
    positives: int
    attribute: int = -1
    threshold: float = math.nan
    children: tuple[Node, ...] = ()

    def route(self, X: np.ndarray, rows: np.ndarray) -> list[tuple[Node, np.ndarray]]:
        """Pair each child with its share of the rows; values up to the threshold go to the first."""
        left = X[rows, self.attribute] - self.threshold < _TOLERANCE
        return [(self.children[0], rows[left]), (self.children[1], rows[~left])]

    def leaves(self, X: np.ndarray, rows: np.ndarray) -> list[tuple[Node, np.ndarray]]:
        """Pair each leaf with the rows that end in it."""
        if not self.children:
            return [(self, rows)]
        return [leaf for child, share in self.route(X, rows) for leaf in child.leaves(X, share)]

    def positive_share(self, X: np.ndarray) -> np.ndarray:
        """Return for each row the share of positives among the training cases of its leaf."""
        share = np.empty(len(X))
        for leaf, rows in self.leaves(X, np.arange(len(X))):
            share[rows] = leaf.positives / leaf.cases
        return share


class C45Classifier(BinaryLearner):
    """A pruned C4.5 tree, the one that Weka's J48 builds by default. ``tree_`` is its root."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Grow the tree by gain ratio and prune it by estimated errors, with subtree raising."""
        self._fit(_Training(*self._training_data(X, y)))
        return self

    def _fit(self, training: _Training) -> None:
        self.tree_ = training.tree(np.ones(len(training.X), bool))

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        """Return the class shares in each row's leaf."""
        values = self._query_data(X)
        share = self.tree_.positive_share(values)
        return np.column_stack((1 - share, share))

    def predict(self, X: ArrayLike) -> np.ndarray:
        """Return the majority class of each row's leaf, the first class on ties."""
        winners = self.predict_proba(X).argmax(axis=1)
        return self.classes_[winners]


class ValidatedC45(C45Classifier):
    """C4.5 with ``validation_accuracy_``, from stratified 5-fold cross-validation on its training data."""

    def __init__(self, random_state: Seed = None) -> None:
        self.random_state = random_state

    def _fit(self, training: _Training) -> None:
        super()._fit(training)
        folds = stratified_folds(training.positive, self.random_state)
        calls = np.empty(len(folds), bool)
        for fold in np.unique(folds):
            held_out = folds == fold
            calls[held_out] = training.tree(~held_out).positive_share(training.X[held_out]) > 0.5
        self.validation_accuracy_ = float(np.mean(calls == training.positive))


class _Training:
    """Training data, sorted once by every attribute, from which trees are built."""

    def __init__(self, X: np.ndarray, positive: np.ndarray) -> None:
        self.X = X
        self.positive = positive
        self.columns = np.ascontiguousarray(X.T)
        self.order = np.argsort(self.columns, axis=1).astype(np.uint32)
        counts = np.arange(len(X) + 1)
        self.n_log_n = counts * np.log2(np.maximum(counts, 1))

    def tree(self, included: np.ndarray) -> Node:
        order, _ = _partition(self.order, included)
        root = self._grow(order, included)
        _collapse(root)
        self._prune(root, np.flatnonzero(included))
        return root

    def _grow(self, order: np.ndarray, included: np.ndarray) -> Node:
        node = Node(order.shape[1], int(np.count_nonzero(self.positive[order[0]])))
        if node.positives in (0, node.cases):
            return node
        attribute, size = _best_split(self.columns, self.positive, order, node.positives, self.n_log_n)
        if attribute < 0:
            return node
        column = self.columns[attribute]
        below, above = column[order[attribute, size - 1 : size + 1]]
        # The threshold is a value that occurs in training, in this node or elsewhere.
        left = (column - (below / 2 + above / 2) < _TOLERANCE) & (column < above)
        node.attribute, node.threshold = attribute, float(column[left & included].max())
        node.children = tuple(self._grow(side, included) for side in _partition(order, left))
        return node

    def _prune(self, node: Node, rows: np.ndarray) -> float:
        """Prune a subtree that these rows reach, and return its estimated errors."""
        node.cases, node.positives = self._counts(rows)
        as_leaf = _estimated_errors(node.cases, node.positives)
        if not node.children:
            return as_leaf
        as_tree = sum(self._prune(child, share) for child, share in node.route(self.X, rows))
        larger = max(reversed(node.children), key=lambda child: child.cases)
        raised = sum(_estimated_errors(*self._counts(share)) for _, share in larger.leaves(self.X, rows))
        if as_leaf < min(as_tree, raised) + _PRUNING_SLACK:
            node.children = ()
            return as_leaf
        if raised < as_tree + _PRUNING_SLACK:
            node.attribute, node.threshold = larger.attribute, larger.threshold
            node.children = larger.children
            return self._prune(node, rows)
        return as_tree

    def _counts(self, rows: np.ndarray) -> tuple[int, int]:
        return len(rows), int(np.count_nonzero(self.positive[rows]))


def _collapse(node: Node) -> int:
    """Turn subtrees that make no fewer training errors than a leaf into leaves; return the errors."""
    as_leaf = min(node.positives, node.cases - node.positives)
    if node.children and (as_tree := sum(map(_collapse, node.children))) < as_leaf:
        return as_tree
    node.children = ()
    return as_leaf


def _estimated_errors(cases: int, positives: int) -> float:
    """Return a leaf's cases times the upper confidence limit of its error rate.

    The limit is the exact binomial one for a pure leaf, otherwise Wilson's with continuity correction.
    """
    errors = min(positives, cases - positives)
    if errors == 0:
        return cases * (1 - _CONFIDENCE ** (1 / cases))
    rate = (errors + 0.5) / cases
    spread = _Z * math.sqrt(rate * (1 - rate) / cases + (_Z / (2 * cases)) ** 2)
    return cases * (rate + _Z**2 / (2 * cases) + spread) / (1 + _Z**2 / cases)


def _partition(order: np.ndarray, left: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Split each attribute's sorted rows into those marked left and the rest, keeping them sorted."""
    size = int(np.count_nonzero(left[order[0]]))
    parted = np.empty_like(order)
    _move_left_first(order, left, size, parted)
    return parted[:, :size].copy(), parted[:, size:].copy()


@kernel
def _move_left_first(order: np.ndarray, left: np.ndarray, size: int, parted: np.ndarray) -> None:
    for attribute in range(len(order)):
        lefts = 0
        for k in range(order.shape[1]):
            row = order[attribute, k]
            parted[attribute, np.uint64(lefts if left[row] else size + k - lefts)] = row
            lefts += left[row]


@inlined
def _information(cases: int, part: int, n_log_n: np.ndarray) -> float:
    """Return the cases times the entropy, in bits, of their division into a part and the rest."""
    return n_log_n[np.uint64(cases)] - n_log_n[np.uint64(part)] - n_log_n[np.uint64(cases - part)]


@kernel
def _best_split(
    columns: np.ndarray, positive: np.ndarray, order: np.ndarray, positives: int, n_log_n: np.ndarray
) -> tuple[int, int]:
    """Return the attribute to split on (-1 for none) and the number of cases that go left."""
    attributes, cases = order.shape
    smallest = min(max((cases + 19) // 20, _MIN_CASES), 25)  # a tenth of the cases per class
    before = _information(cases, positives, n_log_n)
    gains = np.empty(attributes)
    sizes = np.empty(attributes, np.int64)
    total_gain, useful = 0.0, 0
    for attribute in range(attributes):
        least, cuts, left_positives = before, 0, 0
        for size in range(1, cases - smallest + 1):
            row, following = order[attribute, size - 1], order[attribute, size]
            left_positives += positive[row]
            if size >= smallest and columns[attribute, row] + _MIN_GAP < columns[attribute, following]:
                cuts += 1
                after = _information(size, left_positives, n_log_n)
                after += _information(cases - size, positives - left_positives, n_log_n)
                if least - after > _TOLERANCE * cases:
                    least, sizes[attribute] = after, size
        # Release 8 charges an attribute for the bits that name its cut.
        gains[attribute] = (before - least - math.log2(cuts)) / cases if cuts else 0.0
        if gains[attribute] >= _TOLERANCE:
            total_gain += gains[attribute]
            useful += 1

    best, best_ratio = -1, 0.0
    for attribute in range(attributes):
        if gains[attribute] >= _TOLERANCE and gains[attribute] >= total_gain / useful - 1e-3:
            ratio = gains[attribute] * cases / _information(cases, sizes[attribute], n_log_n)
            if ratio - best_ratio > _TOLERANCE:
                best, best_ratio = attribute, ratio
    return best, sizes[best]
