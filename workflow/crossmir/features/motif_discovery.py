"""Motif discovery in the manner of MEME: one motif after another, each erased before the next is sought."""

import heapq
from collections.abc import Iterator, Sequence
from itertools import count as serial_numbers
from itertools import cycle, islice

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from scipy.special import kl_div

from crossmir.defaults import (
    SEED,
)
from crossmir.errors import DataError
from crossmir.features.motif_fitting import Fit, MotifFitter
from crossmir.features.profiles import Motif
from crossmir.seeds import derive_seed, generator
from crossmir.sequences.encoding import ALPHABET, A, N, Packed, pack, unpack

WIDTHS = tuple(range(11, 51))
SEARCH_SIZE = 100_000
"""The most bases searched. A larger input is sampled, whole sequences at a time."""

_WORD_LENGTHS = (6, 8, 12, 20)  # short words point to common, loose motifs; long ones to small families
_FIRST_STARTS = 40
_STARTS_PER_MOTIF = 4
_RANDOM_DRAWS = 16
_TRIAL_ROUNDS = 2
_FINAL_ROUNDS = 20


def discover_motifs(
    packed: Packed,
    count: int = 100,
    widths: Sequence[int] = WIDTHS,
    seed: int = SEED,
    search_size: int = SEARCH_SIZE,
) -> list[Motif]:
    """Return ``count`` distinct motifs in the order found, which is roughly best first.

    There are fewer only if the sequences hold too few distinct windows. The result does not depend on the
    order of the sequences. docs/methods/features.md describes the method.
    """
    if min(widths, default=0) < 2:
        raise DataError(f"motif widths must be a list of numbers from 2 up, not {list(widths)}")
    packed = _sample(packed, min(widths), search_size, seed)
    if len(packed.codes) == 0:
        return []
    room = _room(packed)
    longest_windows = np.sort(np.maximum.reduceat(room, packed.starts[:-1]))
    fitter = MotifFitter(packed, sorted({width for width in widths if width <= longest_windows[-2:][0]}))
    distinct: dict[bytes, Motif] = {}
    for fit in islice(_successive_fits(fitter, room, generator(seed, "motif starts")), 2 * count):
        distinct.setdefault(fit.counts.tobytes(), Motif(f"motif_{len(distinct) + 1}", fit.counts))
        if len(distinct) == count:
            break
    return list(distinct.values())


def _sample(packed: Packed, narrowest: int, search_size: int, seed: int) -> Packed:
    """Take the sequences that can hold a site, in seeded order, until the search size is reached."""
    usable = [text for text in unpack(packed) if max(map(len, text.split("N"))) >= narrowest]
    usable.sort(key=lambda text: (derive_seed(seed, "motif sample", text), text))
    reached = np.searchsorted(np.cumsum([len(text) for text in usable]), search_size)
    return pack(usable[: max(int(reached) + 1, 2)])


def _room(packed: Packed) -> NDArray[np.int64]:
    """Return for each position the length of the unambiguous stretch that starts there."""
    positions = np.arange(len(packed.codes))
    ends = np.where(packed.codes == N, positions, np.repeat(packed.starts[1:], packed.lengths))
    return np.minimum.accumulate(ends[::-1])[::-1] - positions


def _successive_fits(fitter: MotifFitter, room: NDArray[np.int64], rng: np.random.Generator) -> Iterator[Fit]:
    """Yield the best candidate again and again. The others wait, and are refitted when they come to lead."""
    explored = np.zeros(len(room), np.bool_)
    starts = cycle([_starting_points(fitter, length, room, explored, rng) for length in _WORD_LENGTHS])
    waiting: list[tuple[float, int, int, Fit]] = []
    serial = serial_numbers()
    for turn in serial_numbers():
        for source in islice(starts, _STARTS_PER_MOTIF if turn else _FIRST_STARTS):
            trial = fitter.start(*next(source), _TRIAL_ROUNDS)
            fit = _better(trial, fitter.resize(trial, _TRIAL_ROUNDS))
            explored[fit.positions] = True
            heapq.heappush(waiting, (-fit.evidence, next(serial), turn, fit))
        _, _, fitted_in, fit = heapq.heappop(waiting)
        while fitted_in < turn:
            fit = fitter.resume(fit, 1)
            _, _, fitted_in, fit = heapq.heappushpop(waiting, (-fit.evidence, next(serial), turn, fit))
        fit = _converge(fitter, fit)
        fitter.erase(fit)
        explored[fit.positions] = True
        yield fit


def _better(first: Fit, second: Fit) -> Fit:
    return second if second.evidence > first.evidence else first


def _converge(fitter: MotifFitter, fit: Fit) -> Fit:
    """Alternate EM to convergence with a new choice of columns, as long as the evidence grows."""
    fit = _better(fit, fitter.resume(fit, _FINAL_ROUNDS))
    while True:
        resized = _better(fitter.resize(fit, _FINAL_ROUNDS), fitter.resize(fit, _FINAL_ROUNDS, share=0.5))
        if resized.evidence <= fit.evidence:
            return fit
        fit = resized


def _starting_points(
    fitter: MotifFitter,
    word_length: int,
    room: NDArray[np.int64],
    explored: NDArray[np.bool_],
    rng: np.random.Generator,
) -> Iterator[tuple[int, int, int]]:
    """Yield subsequences without end: position, width and the number of sites to expect.

    First come those centred on over-represented words, outside the sites of earlier candidates. Then come
    random ones that are little erased.
    """
    width = int(fitter.widths[np.abs(fitter.widths - 2 * word_length).argmin()])
    word_length = min(word_length, width)
    windows = rng.permutation(np.flatnonzero(room >= width))
    examples, holders = _repeated_words(fitter, windows + (width - word_length) // 2, word_length)
    for window, sites in zip(windows[examples], holders, strict=True):
        if not explored[window + width // 2]:
            yield window, width, sites
    while True:
        drawn = windows[rng.integers(len(windows), size=_RANDOM_DRAWS)]
        yield drawn[fitter.log_prior(drawn, width).argmax()], width, 1


def _repeated_words(
    fitter: MotifFitter, positions: NDArray[np.int64], length: int
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Rank the over-represented words; give indices into positions, and how many sequences hold each.

    The measure is the Poisson log likelihood ratio of the number of further sequences that hold the word.
    """
    codes, starts = fitter.packed
    letters = sliding_window_view(codes, length)[positions]
    _, examples, words = np.unique(
        letters @ len(ALPHABET) ** np.arange(length), return_index=True, return_inverse=True
    )
    word_in_sequence = np.unique(words * len(starts) + np.searchsorted(starts, positions, side="right") - 1)
    further = np.bincount(word_in_sequence // len(starts)) - 1
    expected = len(positions) * fitter.background[letters[examples] - A].prod(axis=1)
    repeated = np.flatnonzero(further > expected)
    ranked = repeated[np.argsort(-kl_div(further, expected)[repeated], kind="stable")]
    return examples[ranked], further[ranked] + 1
