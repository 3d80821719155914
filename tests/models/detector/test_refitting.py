import numpy as np
import pandas as pd
import pytest

from crossmir.models.detector.matching import matching_weights
from crossmir.models.detector.model import load_detector
from crossmir.models.detector.refitting import best_examples, refit, with_other_ends
from crossmir.stats.precision import average_precision
from samples import hairpins_of

SEQUENCES = [record.sequence for record in hairpins_of("dme")[:200]]


def test_matching_weights_give_the_target_s_shares():
    cells, target = np.array([0] * 8 + [1] * 2), np.array([0, 1, 1, 1])
    weights = matching_weights(cells, np.ones(10), target, None)
    assert weights[cells == 1].sum() / weights.sum() == pytest.approx(0.75)


def test_every_hairpin_gets_as_many_other_ends():
    network = load_detector().structure.network
    parts = with_other_ends(best_examples(SEQUENCES, network), network, copies=3, seed=1)
    assert set(np.bincount(np.concatenate([owners for _, owners in parts]))) == {4}
    assert parts[1][0].packed.lengths.tolist() != parts[2][0].packed.lengths.tolist()


def test_classes_that_do_not_differ_are_not_told_apart():
    real = np.random.default_rng(1).random(len(SEQUENCES)) < 0.5
    hairpins = pd.DataFrame({"sequence": SEQUENCES, "real": real, "group": SEQUENCES, "weight": 1.0})
    scores = refit(load_detector(), hairpins, seed=1, threads=1).cross_validated
    assert average_precision(scores, real, SEQUENCES, prior=1).estimate < 0.6
    assert np.abs(scores).mean() < 0.5
