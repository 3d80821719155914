import numpy as np
import pytest
from Bio.Align import PairwiseAligner

from crossmir.sequences.alignment import MAX_TARGET_LENGTH
from crossmir.sequences.encoding import pack
from crossmir.sequences.search import index_words, search

SMITH_WATERMAN = PairwiseAligner(mode="local", match_score=2, mismatch_score=-3, gap_score=-5)


def random_sequence(rng, length):
    return "".join(rng.choice(list("ACGU"), length))


def mutate(rng, sequence, rate):
    """Substitute, delete and insert, each at a third of the rate."""
    return "".join(
        random_sequence(rng, rng.choice([1, 0, 2])) if rng.random() < rate else base for base in sequence
    )


def find(targets, queries, limit=1, groups=None):
    return search(index_words(pack(targets)), pack(queries), limit, groups)


def test_scores_are_those_of_smith_waterman():
    rng = np.random.default_rng(1)
    targets = [random_sequence(rng, rng.integers(70, 300)) for _ in range(200)]
    queries = [
        random_sequence(rng, rng.integers(40)) + mutate(rng, target[rng.integers(20) :], 0.08)
        for target in targets
    ]
    hits = find(targets, queries)
    assert hits.targets[:, 0].tolist() == list(range(200))
    assert hits.scores[:, 0].tolist() == list(map(SMITH_WATERMAN.score, targets, queries, strict=True))


TARGET = random_sequence(np.random.default_rng(2), 100)


def substitute(sequence, position):
    return sequence[:position] + ("A" if sequence[position] != "A" else "C") + sequence[position + 1 :]


@pytest.mark.parametrize(
    ("query", "identity"),
    [
        (TARGET[20:80], 1),
        ("ACCA" * 9 + TARGET + "UUGU" * 9, 1),
        (TARGET[15:] + "ACCA" * 5, 1),
        (substitute(TARGET, 50), 0.99),
        (substitute(substitute(TARGET, 1), 98), 0.98),
        (TARGET[:50] + TARGET[53:], 0.97),
        (TARGET[:50] + "N" + TARGET[51:], 0.99),
        ("N" * 75 + TARGET[:25], 0.5),
    ],
)
def test_identity_counts_differences_but_not_overhangs(query, identity):
    assert find([TARGET], [query]).identities[0, 0] == pytest.approx(identity)


def test_the_longest_target_fits_the_packed_fields():
    target = random_sequence(np.random.default_rng(3), MAX_TARGET_LENGTH)
    hits = find([target], [target, "A" * 9_000 + target])
    assert hits.scores.tolist() == [[2 * MAX_TARGET_LENGTH]] * 2
    assert hits.identities.tolist() == [[1]] * 2


def test_groups_give_one_target_each_and_hide_others():
    targets = [TARGET, TARGET[:90], TARGET[:80], TARGET[:70]]
    assert find(targets, [TARGET], 3).targets.tolist() == [[0, 1, 2]]
    assert find(targets, [TARGET], 3, np.array([-1, 0, 0, 1])).targets.tolist() == [[1, 3, -1]]


def test_queries_without_words_find_nothing():
    assert find([TARGET, "N" * 50], ["", "ACGU", "N" * 50]).targets.tolist() == [[-1]] * 3
