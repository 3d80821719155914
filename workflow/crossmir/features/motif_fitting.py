"""One motif fitted by EM, with zero or one site in each sequence (Bailey and Elkan 1995)."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import betaln, gammaln

from crossmir.features.windows import LANES, add_window_sums, first_reaching, list_reaching, padded, top_sum
from crossmir.jit import kernel
from crossmir.sequences.encoding import ALPHABET, A, Packed

_LETTERS = len(ALPHABET)
_IMPOSSIBLE = -1e6  # the log odds of an ambiguous base in a site
_NEGLIGIBLE = -5.0  # the log odds below which a window is left out of the M step
_SURE = 2.0  # the log odds that the two best sites are held to, so that a motif never dies out
_CONVERGED = 0.01  # the largest change of a base's probability
_START_MATCH = 0.4  # a starting point gives its own base this probability, and the background the rest
_ERASED = 0.9  # the share of its weight that a base loses to a certain site


class Fit(NamedTuple):
    """A motif as its sites: the best window of each sequence that more likely has a site than not."""

    evidence: float
    """The log Bayes factor of these sites against the background alone."""
    sites: NDArray[np.int64]
    """Positions in the packed codes."""
    posteriors: NDArray[np.float64]
    counts: NDArray[np.int64]
    """``[column, ACGU]``."""

    @property
    def positions(self) -> NDArray[np.int64]:
        """``[site, column]``: the bases that the sites cover."""
        return self.sites[:, None] + np.arange(len(self.counts))


class MotifFitter:
    """Sequences, their background and what earlier motifs have erased of them.

    At least two sequences (or the only one) must hold an unambiguous window of each width.
    """

    def __init__(self, packed: Packed, widths: Sequence[int]) -> None:
        self.packed = packed
        self.widths = np.array(widths)
        bases = np.bincount(packed.codes, minlength=_LETTERS)[A:] + 1
        self.background = bases / bases.sum()
        self._lengths = packed.lengths
        self._owners = np.repeat(np.arange(len(self._lengths)), self._lengths)
        self._log_weights = np.zeros(len(packed.codes))
        self._erasure = np.zeros(len(packed.codes) + 1)  # the running sum of the log weights
        self._codes = padded(packed.codes.astype(np.int32))
        self._log_odds = np.zeros(len(self._codes), np.float32)

    def log_prior(self, sites: NDArray[np.int64], width: int) -> NDArray[np.float64]:
        """Return the log of the factor by which erasing has lowered the prior of each window."""
        return self._erasure[sites + width] - self._erasure[sites]

    def erase(self, fit: Fit) -> None:
        """Weaken the bases of each site as far as it is likely, so that later motifs lie elsewhere."""
        self._log_weights[fit.positions] += np.log1p(-_ERASED * fit.posteriors)[:, None]
        np.cumsum(self._log_weights, out=self._erasure[1:])

    def start(self, position: int, width: int, expected_sites: int, rounds: int) -> Fit:
        """Fit a motif that starts as one subsequence."""
        own_bases = self.packed.codes[position : position + width, None] == np.arange(A, _LETTERS)
        profile = _START_MATCH * own_bases + (1 - _START_MATCH) * self.background
        return self._run(profile, expected_sites, rounds)

    def resume(self, fit: Fit, rounds: int) -> Fit:
        """Go on from a motif's sites, under the present erasure."""
        return self._run(self._profile(fit.counts), len(fit.sites), rounds)

    def resize(self, fit: Fit, rounds: int, share: float = 1) -> Fit:
        """Go on from the run of columns, in or around the sites, that has the most evidence.

        Only the likeliest ``share`` of the sites is used: chance matches can hide a small family's flanks.
        """
        sites = fit.sites[np.argsort(-fit.posteriors, kind="stable")[: math.ceil(share * len(fit.sites))]]
        widest = self.widths.max()
        positions = sites[:, None] + np.arange(-widest // 2, len(fit.counts) + widest // 2)
        owners = self._owners[sites, None]
        inside = (positions >= self.packed.starts[owners]) & (positions < self.packed.starts[owners + 1])
        counts = _column_counts(self.packed.codes.take(positions, mode="clip") * inside)
        erasure = (self._log_weights.take(positions, mode="clip") * inside).sum(axis=0)
        # A column past the end of a sequence would cost the motif that site, and so its share of evidence.
        lost = 1 - counts.sum(axis=1) / len(sites)
        gains = self._column_evidence(counts) + erasure - lost * max(fit.evidence, len(sites)) / 4
        running = np.concatenate([[0], gains.cumsum(), np.full(widest, -np.inf)])
        firsts = np.arange(len(gains))[:, None]
        totals = running[firsts + self.widths] - running[firsts]
        first, choice = divmod(totals.argmax(), len(self.widths))
        return self._run(self._profile(counts[first : first + self.widths[choice]]), len(sites), rounds)

    def _profile(self, counts: NDArray) -> NDArray[np.float64]:
        return (counts + self.background) / (counts.sum(axis=1, keepdims=True) + 1)

    def _column_evidence(self, counts: NDArray[np.int64]) -> NDArray[np.float64]:
        """Return each column's log Bayes factor: Dirichlet prior of one pseudocount, against background."""
        prior = self.background
        per_base = gammaln(counts + prior) - gammaln(prior) - counts * np.log(prior)
        return per_base.sum(axis=1) - gammaln(counts.sum(axis=1) + 1)

    def _run(self, profile: NDArray[np.float64], expected_sites: float, rounds: int) -> Fit:
        width, sequences = len(profile), len(self._lengths)
        best, posteriors, occupancy = np.zeros(sequences, np.int64), np.zeros(sequences), np.zeros(sequences)
        log_windows = np.log(np.maximum(self._lengths - width + 1, 1))
        weights = np.full((width, LANES), _IMPOSSIBLE, np.float32)
        for _ in range(rounds):
            weights[:, A:_LETTERS] = np.log(profile / self.background)
            prior_log_odds = math.log((expected_sites + 0.5) / (sequences - expected_sites + 0.5))
            _score_windows(self._codes, self.packed.starts, weights, self._erasure, self._log_odds, best)
            tops = np.where(self._lengths >= width, self._log_odds[best] - log_windows, _IMPOSSIBLE)
            runner_up = np.partition(tops, -min(2, sequences))[-min(2, sequences)]
            offsets = max(prior_log_odds, _SURE - runner_up) - log_windows
            expected = np.zeros((width, _LETTERS))
            _expect_counts(*self.packed, self._log_odds, best, offsets, expected, posteriors, occupancy)
            previous, profile, expected_sites = profile, self._profile(expected[:, A:]), occupancy.sum()
            if np.abs(profile - previous).max() < _CONVERGED:
                break
        has_site = occupancy > 0.5
        sites = best[has_site]
        counts = _column_counts(self.packed.codes[sites[:, None] + np.arange(width)])
        placement = (self.log_prior(sites, width) - log_windows[has_site]).sum()
        choice_of_sequences = betaln(len(sites) + 1, sequences - len(sites) + 1)
        evidence = self._column_evidence(counts).sum() + placement + choice_of_sequences
        return Fit(float(evidence), sites, posteriors[has_site], counts)


def _column_counts(letters: NDArray[np.uint8]) -> NDArray[np.int64]:
    """Turn ``[site, column]`` codes into ``[column, ACGU]`` counts."""
    cells = letters + _LETTERS * np.arange(letters.shape[1])
    return np.bincount(cells.ravel(), minlength=_LETTERS * letters.shape[1]).reshape(-1, _LETTERS)[:, A:]


@kernel
def _score_windows(
    codes: NDArray, starts: NDArray, weights: NDArray, erasure: NDArray, log_odds: NDArray, best: NDArray
) -> None:
    """Write the log odds of every window, erasure included, and the position of each sequence's best."""
    width = len(weights)
    at_ends = erasure[width:]
    for p in range(len(at_ends)):
        log_odds[p] = at_ends[p] - erasure[p]
    add_window_sums(codes, weights, log_odds)
    for k in range(len(best)):
        start, end = starts[k], starts[k + 1] - width + 1
        best[k] = first_reaching(log_odds, start, top_sum(log_odds, start, end)) if start < end else 0


@kernel
def _expect_counts(
    codes: NDArray,
    starts: NDArray,
    log_odds: NDArray,
    best: NDArray,
    offsets: NDArray,
    expected: NDArray,
    posteriors: NDArray,
    occupancy: NDArray,
) -> None:
    """Add up the bases of all windows, each weighted by its posterior, odds / (1 + the sequence's odds).

    A window's log odds are ``log_odds + offsets[sequence]``. Also write, for each sequence, the posterior of
    its best window and that of having a site at all.
    """
    width = len(expected)
    positions, odds = np.empty(len(codes), np.uint64), np.empty(len(codes))
    for k in range(len(best)):
        posteriors[k] = occupancy[k] = 0
        start, end = starts[k], starts[k + 1] - width + 1
        top, no_site = log_odds[best[k]], -offsets[k]
        scale = max(top, no_site)
        cutoff = scale + _NEGLIGIBLE
        if start >= end or top < cutoff:
            continue
        windows, with_site = list_reaching(log_odds, start, end, cutoff, positions), 0.0
        for i in range(windows):
            odds[i] = math.exp(log_odds[positions[i]] - scale)
            with_site += odds[i]
        total = with_site + math.exp(no_site - scale)
        posteriors[k], occupancy[k] = math.exp(top - scale) / total, with_site / total
        for i in range(windows):
            posterior, position = odds[i] / total, positions[i]
            for j in range(np.uint64(width)):  # unsigned, to spare the test for a negative index
                expected[j, codes[position + j]] += posterior
