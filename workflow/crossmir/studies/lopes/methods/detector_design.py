"""The detector's two learners of structure as a classifier that knows nothing but its training sample.

docs/methods/detector.md lists what a sample of bare hairpins forces it to leave out. It needs PyTorch.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin

from crossmir.learners.base import Seed, draw_seed
from crossmir.models.boosting import fit_boosted, log_odds
from crossmir.models.detector.examples import best_of_each, examples_in
from crossmir.models.detector.ladder_network import LANES, LadderNetwork, read_ladders
from crossmir.models.detector.ladders import NOWHERE, Ladders, unroll
from crossmir.models.detector.measures import measure
from crossmir.models.detector.reading import ANIMAL, CUTS, PLANT, Reading, Rows, network_scores
from crossmir.models.detector.refitting import NO_STEM_LOOP, SMALL_SET_BOOSTING
from crossmir.sequences.encoding import pack
from crossmir.studies.detector.lessons import Lessons, splice
from crossmir.studies.detector.network_training import Trainer
from crossmir.studies.detector.training import Design

_DESIGN = Design()
_USUAL_FIRST_CUT = 30
"""The rung where a precursor of 60 nt starts. It stands in for the cut, which the samples do not give."""
_EACH_CLASS_IN_BATCH = 16


class _Described(NamedTuple):
    """The most stable stem-loop of each sequence that has one."""

    owners: Rows
    reading: Reading
    """Without the network's outputs."""
    measures: NDArray[np.float32]


def _one_kingdom(count: int) -> Rows:
    """Return the same kingdom for all rows: one species trains only one of the network's sets of outputs."""
    return np.full(count, ANIMAL)


@lru_cache(maxsize=2)  # the classifiers of all training species score the same test hairpins
def _describe(sequences: tuple[str, ...]) -> _Described:
    found = examples_in(pack(sequences), np.full(len(sequences), PLANT))  # plants allow the longest stems
    found = found.take(best_of_each(found, found.stem_loops.margins))
    ladders = unroll(found.packed, found.stem_loops)
    reading = Reading(found.packed, found.stem_loops, ladders, np.empty((0, LANES), np.float32))
    cuts = np.minimum(np.diff(ladders.starts) - 1, _USUAL_FIRST_CUT)
    measures = measure(reading, np.arange(len(cuts)), _one_kingdom(len(cuts)), cuts)
    return _Described(found.owners, reading, measures)


def _fit_network(ladders: Ladders, real: NDArray, steps: int, random: np.random.Generator) -> LadderNetwork:
    cuts = np.full((len(real), len(CUTS)), _USUAL_FIRST_CUT)
    given = Lessons(
        ladders.rungs, ladders.starts[:-1], np.diff(ladders.starts), _one_kingdom(len(real)), real, cuts
    )
    draws = steps, _EACH_CLASS_IN_BATCH
    tops, bases = random.choice(np.flatnonzero(real), (2, steps * _EACH_CLASS_IN_BATCH))
    spliced = splice(given, tops, bases, random)
    spliced = spliced._replace(firsts=spliced.firsts + len(given.rungs))
    lessons = Lessons._make(np.concatenate([given[k], spliced[k]]) for k in range(len(given)))
    lessons.cuts[:] = NOWHERE  # they were good enough to splice at, but are nothing to learn

    shares = (1 - _DESIGN.spliced) / real.sum(), _DESIGN.spliced / max(len(spliced.real), 1)
    weights = np.concatenate([shares[0] * real, shares[1] * spliced.real])
    positives = random.choice(len(weights), draws, p=weights / weights.sum())
    trainer = Trainer(_DESIGN.width, steps, _DESIGN.mutation, _DESIGN.weight_decay, random)
    for batch in np.hstack([positives, random.choice(np.flatnonzero(~real), draws)]):
        trainer.step(lessons, batch)
    return trainer.model.export()


class DetectorDesign(ClassifierMixin, BaseEstimator):
    """The mean log odds of a ladder network, trained for ``steps`` batches, and of boosted trees."""

    def __init__(self, steps: int = 100, random_state: Seed = None) -> None:
        self.steps = steps
        self.random_state = random_state

    def fit(self, X: Sequence[str], y: ArrayLike) -> Self:
        """Fit both learners to RNA sequences, of which the second class is real."""
        self.classes_, classes = np.unique(y, return_inverse=True)
        described, seed = _describe(tuple(X)), draw_seed(self.random_state)
        real = classes[described.owners] == 1
        self.network_ = _fit_network(described.reading.ladders, real, self.steps, np.random.default_rng(seed))
        self.trees_ = fit_boosted(described.measures, real, None, seed, **SMALL_SET_BOOSTING)
        self._last_scores: dict[tuple[str, ...], NDArray[np.float64]] = {}
        return self

    def decision_function(self, X: Sequence[str]) -> NDArray[np.float64]:
        """Return each sequence's log odds. The last answer is kept, since ``predict`` needs it again."""
        sequences = tuple(X)
        if sequences not in self._last_scores:
            self._last_scores = {sequences: self._score(sequences)}
        return self._last_scores[sequences].copy()

    def predict(self, X: Sequence[str]) -> NDArray:
        """Return the second class where the log odds are above 0."""
        return self.classes_[(self.decision_function(X) > 0).astype(int)]

    def _score(self, sequences: tuple[str, ...]) -> NDArray[np.float64]:
        owners, reading, measures = _describe(sequences)
        reading = reading._replace(outputs=read_ladders(self.network_, reading.ladders))
        by_network = network_scores(reading, np.arange(len(owners)), _one_kingdom(len(owners)))[0]
        scores = np.full(len(sequences), NO_STEM_LOOP)
        scores[owners] = (by_network + log_odds(self.trees_, measures)) / 2
        return scores
