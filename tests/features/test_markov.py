import numpy as np
import pytest

import plain_features as plain
from crossmir.features.markov import MARKOV_NAMES, MarkovScorer
from crossmir.learners.forest import RandomForest
from crossmir.sequences.encoding import pack


@pytest.fixture(scope="module")
def population():
    return MarkovScorer(pack(plain.random_sequences(np.random.default_rng(1), 2000)))


def test_scores_equal_a_refit_without_the_row_and_its_partner():
    rng = np.random.default_rng(2)
    sequences = [*plain.random_sequences(rng, 12, letters="ACGU" * 5 + "N"), "", "ACG"]
    positives, negatives, rows = [7, 0, 3, 13], [5, 2, 9, 1], rng.permutation(14)

    def refit(row, members, order):
        kept = [
            member for member, *pair in zip(members, positives, negatives, strict=True) if row not in pair
        ]
        return plain.markov_score(
            sequences[row], plain.markov_chain([sequences[k] for k in kept], order), order
        )

    expected = [
        [refit(row, side, order) for order in (1, 4) for side in (positives, negatives)] for row in rows
    ]
    assert MARKOV_NAMES == ("MC+(1)", "MC-(1)", "MC+(4)", "MC-(4)")
    np.testing.assert_allclose(MarkovScorer(pack(sequences)).scores(positives, negatives, rows), expected)


def test_classes_may_differ_in_size(population):
    unequal = population.scores([0, 1, 2], [3, 4], [2])
    np.testing.assert_allclose(unequal, population.scores([0, 1], [4], [2]))


def test_a_row_that_does_not_exist_is_refused(population):
    with pytest.raises(IndexError):
        population.scores([0], [1], [2000])


@pytest.mark.parametrize(("size", "repeats"), [(20, 200), (300, 20)])
def test_random_halves_carry_no_class_signal(population, size, repeats):
    rng = np.random.default_rng(3)
    labels, fitted = np.arange(2 * size) % 2, np.arange(2 * size) < size
    accuracies, leads = [], []
    for _ in range(repeats):
        rows = rng.permutation(2000)[: 2 * size]
        scores = population.scores(rows[1::2], rows[::2], rows)
        forest = RandomForest(20, random_state=1).fit(scores[fitted], labels[fitted])
        accuracies.append(np.mean(forest.predict(scores[~fitted]) == labels[~fitted]))
        contrasts = scores[:, ::2] - scores[:, 1::2]
        leads.append(np.mean(contrasts[1::2, None] > contrasts[::2], axis=(0, 1)))
    assert np.mean(accuracies) == pytest.approx(0.5, abs=0.03)
    assert np.mean(leads, axis=0) == pytest.approx(0.5, abs=0.03)


def test_unseen_rows_score_higher_under_their_own_class():
    rng = np.random.default_rng(4)
    sequences = plain.random_sequences(rng, 60, letters="AAUUCG") + plain.random_sequences(
        rng, 60, letters="CCGGAU"
    )
    rows = np.arange(120)
    scores = MarkovScorer(pack(sequences)).scores(rows[:50], rows[70:], rows[50:70])
    np.testing.assert_array_equal(scores[:, 0] > scores[:, 1], rows[50:70] < 60)
