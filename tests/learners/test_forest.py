import pickle

import numpy as np
import pytest
from sklearn.datasets import make_classification
from sklearn.ensemble import RandomForestClassifier

from crossmir.errors import DataError
from crossmir.learners.forest import RandomForest, TunedForest, forest_calls
from crossmir.learners.trees import RankedData, bootstrap
from crossmir.seeds import generator


def dataset(rows, columns, seed=0):
    return make_classification(rows, columns, n_informative=5, flip_y=0.1, random_state=seed)


def impurities(column, positive, weights):
    """Every midpoint of a column, with the weighted Gini impurity that it leaves, by brute force."""
    values = np.unique(column)
    thresholds = values[:-1] / 2 + values[1:] / 2
    left = column <= thresholds[:, None]
    sides = [(side @ weights, side @ (weights * positive)) for side in (left, ~left)]
    return thresholds, sum(part * (total - part) / total for total, part in sides)


@pytest.mark.parametrize(
    ("rows", "columns", "digits"), [(60, 40, 5), (300, 17, 0), (1100, 7, 1), (700, 16, 3)]
)
def test_every_split_is_the_best_and_every_leaf_is_final(rows, columns, digits):
    X, y = dataset(rows, columns)
    X, positive = X.round(digits).astype(np.float32), y == 1
    rng = np.random.default_rng(0)
    counts = bootstrap(rng, 2, rows)
    trees = RankedData(X, positive).grow(counts, columns, rng)
    for root, weights in zip(trees.roots, counts.astype(int), strict=True):
        pending = [(root, np.flatnonzero(weights))]
        while pending:
            node, cases = pending.pop()
            if node < 0:
                assert (positive[cases] == ~node).all() or (X[cases] == X[cases[0]]).all()
                continue
            feature, threshold, left, right = trees.splits[node]
            cuts = [impurities(column, positive[cases], weights[cases]) for column in X[cases].T]
            thresholds, left_over = cuts[feature]
            least = np.concatenate([impurity for _, impurity in cuts]).min()
            assert left_over[thresholds == threshold] == pytest.approx([least], rel=1e-6)
            goes_left = X[cases, feature] <= threshold
            pending += [(left, cases[goes_left]), (right, cases[~goes_left])]


@pytest.mark.parametrize("rows", [8_191, 8_192])
def test_the_highest_ranks_stay_distinct_on_both_sides_of_the_widest_short_key(rows):
    X = np.arange(rows, dtype=np.float32)[:, None]
    trees = RankedData(X, X[:, 0] == rows - 1).grow(np.ones((1, rows), np.int8), 1, np.random.default_rng(0))
    assert trees.splits["threshold"].tolist() == [rows - 1.5]


@pytest.mark.parametrize("missing", [0, 0.2])
def test_the_unchecked_calls_are_the_estimator_s(missing):
    X, y = dataset(300, 20)
    X[np.random.default_rng(0).random(X.shape) < missing] = np.nan
    expected = RandomForest(4, random_state=3).fit(X[:100], y[:100] == 1).predict(X[100:])
    assert forest_calls(X[:100], y[:100] == 1, X[100:], 4, 3).tolist() == expected.tolist()


def test_ranks_beyond_16_bits_stay_distinct():
    X = np.arange(70_000)[:, None]
    model = RandomForest(n_trees=1, random_state=0).fit(X, X[:, 0] > 68_000)
    assert model.trees_.splits["threshold"] == pytest.approx([68_000], abs=10)


def test_adjacent_floats_are_separated():
    low = np.nextafter(np.float32(1), 2)
    X, y = np.repeat([low, np.nextafter(low, 2)], 20)[:, None], np.repeat([0, 1], 20)
    assert RandomForest(random_state=0).fit(X, y).score(X, y) == 1


def test_constant_features_do_not_stop_a_tree():
    y = np.arange(60) % 2
    X = np.column_stack((np.zeros((60, 99)), y))
    assert np.array_equal(RandomForest(random_state=0).fit(X, y).predict_proba(X)[:, 1], y)


def test_forest_matches_scikit_learns_within_sampling_error():
    X, y = dataset(2300, 25)
    ours = RandomForest(500, random_state=0).fit(X[:300], y[:300])
    theirs = RandomForestClassifier(500, random_state=0).fit(X[:300], y[:300])
    assert ours.score(X[300:], y[300:]) == pytest.approx(theirs.score(X[300:], y[300:]), abs=0.012)
    splits = sum(tree.get_n_leaves() - 1 for tree in theirs.estimators_)
    assert len(ours.trees_.splits) == pytest.approx(splits, rel=0.025)
    # If both draw trees from one distribution, their shares of votes differ by binomial noise alone.
    p, q = ours.predict_proba(X[300:])[:, 1], theirs.predict_proba(X[300:])[:, 1]
    assert np.mean((p - q) ** 2) / np.mean((p * (1 - p) + q * (1 - q)) / 500) == pytest.approx(1, abs=0.25)


def out_of_bag_accuracy(forest, X, y):
    out_of_bag = bootstrap(generator(forest.seed_, "bootstrap"), forest.n_trees, len(y)) == 0
    right = forest.trees_.votes(X.astype(np.float32)) == y
    shares = [right[trees, row].mean() for row, trees in enumerate(out_of_bag.T) if trees.any()]
    return np.mean([0.5 if share == 0.5 else share > 0.5 for share in shares])


def test_tuning_picks_the_best_of_separately_grown_forests():
    X, y = dataset(121, 28)
    tuned = TunedForest(4, tree_counts=(15, 3, 40)).fit(X, y)
    forests = [RandomForest(trees, tried, 4).fit(X, y) for trees in (3, 15, 40) for tried in (3, 4, 5, 7, 8)]
    best = max(forests, key=lambda forest: out_of_bag_accuracy(forest, X, y))
    assert tuned.best_params_ == {"n_trees": best.n_trees, "max_features": best.max_features}
    assert tuned.validation_accuracy_ == pytest.approx(out_of_bag_accuracy(best, X, y))
    assert np.array_equal(tuned.trees_.splits, best.trees_.splits)


def test_importance_is_the_out_of_bag_accuracy_lost():
    X = np.random.default_rng(0).normal(size=(300, 4))
    y = X[:, 2] > 0
    importance = RandomForest(200, max_features=4, random_state=0).fit(X, y).permutation_importance(X, y)
    assert importance == pytest.approx([0, 0, 0.5, 0], abs=0.02)


def test_memorised_noise_has_no_importance():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(400, 5)), rng.integers(2, size=400)
    assert abs(TunedForest(0).fit(X, y).permutation_importance(X, y)).max() < 0.02


def test_importance_refuses_other_rows():
    X, y = dataset(60, 8)
    with pytest.raises(DataError, match="fitted on"):
        RandomForest().fit(X, y).permutation_importance(X[::-1], y[::-1])


def test_a_pickled_forest_holds_little_but_its_splits():
    model = TunedForest(0, tree_counts=(30, 450)).fit(*dataset(120, 28))
    assert len(pickle.dumps(model)) < 16 * len(model.trees_.splits) + 6000
