"""Stem-loops to learn from, and the one way in which real and false ones get other ends."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crossmir.folding.stem_loops import StemLoops
from crossmir.models.detector.candidates import best_rows
from crossmir.models.detector.ladder_network import LadderNetwork
from crossmir.models.detector.measures import MEASURES, measure
from crossmir.models.detector.model import Structure
from crossmir.models.detector.reading import (
    PLANT,
    Reading,
    Rows,
    find_candidates,
    network_scores,
    place_cuts,
    precursor_spans,
    read_stem_loops,
    within_length,
)
from crossmir.sequences.encoding import Packed, cut_out

_ROWS_AT_ONCE = 10_000
_BARE_SHARE = 0.35
_LONGEST_SHORT_FLANK = 35
_FLANK_JITTER = 4


class Examples(NamedTuple):
    """Stem-loops of some sequences, each to be judged as a precursor of one kingdom."""

    packed: Packed
    stem_loops: StemLoops
    kingdoms: Rows

    @property
    def owners(self) -> Rows:
        """The sequence that holds each."""
        return self.packed.owners(self.stem_loops.starts)

    def take(self, rows: NDArray) -> Examples:
        """Return some of the examples."""
        return Examples(self.packed, self.stem_loops.take(rows), self.kingdoms[rows])

    def as_kingdom(self, kingdom: int) -> Examples:
        """Return those of the stem-loops that suit a kingdom, all to be judged as its precursors."""
        kingdoms = np.full(len(self.kingdoms), kingdom)
        return self._replace(kingdoms=kingdoms).take(within_length(self.stem_loops, kingdoms))

    def read(self, network: LadderNetwork) -> Iterator[tuple[Reading, Rows, Rows]]:
        """Yield the reading of each batch with its rows and their kingdoms. There is always one batch."""
        for first in range(0, max(len(self.kingdoms), 1), _ROWS_AT_ONCE):
            batch = self.take(np.arange(first, min(first + _ROWS_AT_ONCE, len(self.kingdoms))))
            yield (
                read_stem_loops(network, batch.packed, batch.stem_loops),
                np.arange(len(batch.kingdoms)),
                batch.kingdoms,
            )

    def network_scores(self, network: LadderNetwork) -> NDArray[np.float64]:
        """Return the network's score of each."""
        return np.concatenate([network_scores(*batch)[0] for batch in self.read(network)])

    def scores(self, structure: Structure) -> NDArray[np.float64]:
        """Return ``[row, (network, trees)]``."""
        return np.concatenate([structure.score(*batch) for batch in self.read(structure.network)])

    def measures(self, network: LadderNetwork) -> NDArray[np.float32]:
        """Return the trees' inputs."""
        parts = [measure(*batch, network_scores(*batch)[1]) for batch in self.read(network)]
        return np.concatenate(parts).reshape(-1, len(MEASURES))

    def precursors(self, network: LadderNetwork) -> tuple[Rows, Rows]:
        """Return where the network would cut each: starts and exclusive ends in the packed codes."""
        spans = [precursor_spans(*batch[:2], place_cuts(*batch)) for batch in self.read(network)]
        starts, ends = map(np.concatenate, zip(*spans, strict=True))
        return starts, ends


def examples_in(packed: Packed, kingdoms: Rows, lengths_of: int = PLANT) -> Examples:
    """Return all stem-loops of some sequences, however weak, each with the kingdom of its sequence."""
    stem_loops = find_candidates(packed, lengths_of)
    examples = Examples(packed, stem_loops, kingdoms[packed.owners(stem_loops.starts)])
    return examples.take(within_length(stem_loops, examples.kingdoms))


def best_of_each(examples: Examples, scores: NDArray[np.float64]) -> Rows:
    """Return the row of the best stem-loop of each sequence that has any."""
    best = best_rows(examples.owners, scores, len(examples.packed.lengths))
    return best[best >= 0]


def short_flanks(count: int, random: np.random.Generator) -> Rows:
    """Return ``[side, row]``: no flanks, or short ones of about equal length, as users cut candidates."""
    lengths = random.integers(1, _LONGEST_SHORT_FLANK + 1, count)
    uneven = lengths + random.integers(-_FLANK_JITTER, _FLANK_JITTER + 1, (2, count))
    return np.maximum(uneven, 0) * (random.random(count) >= _BARE_SHARE)


def with_flanks(
    packed: Packed, starts: Rows, ends: Rows, flanks: Sequence[int] | Rows
) -> tuple[Packed, Rows]:
    """Cut out precursors with as much of these flanks as there is. Also return how far each has moved."""
    firsts, lasts = packed.clip(starts, starts - flanks[0], ends + flanks[1])
    pieces = cut_out(packed.codes, firsts, lasts)
    return pieces, pieces.starts[:-1] - firsts


def recut(examples: Examples, network: LadderNetwork, random: np.random.Generator) -> Examples:
    """Return each example cut like a precursor, with short flanks, and folded again.

    False candidates from read mappers have a precursor's ends too, so ends must not tell the classes apart.
    """
    flanks = short_flanks(len(examples.kingdoms), random)
    again = examples_in(
        with_flanks(examples.packed, *examples.precursors(network), flanks)[0], examples.kingdoms
    )
    return again.take(best_of_each(again, again.stem_loops.margins))
