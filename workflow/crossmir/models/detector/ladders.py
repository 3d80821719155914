"""A stem-loop unrolled from its loop outward, flanks included, as the network reads it.

A ladder is a row of rungs. Each holds a base of the 5' side and one of the 3' side, or a gap opposite a
bulge, and says whether the two pair.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crossmir.folding.stem_loops import StemLoops
from crossmir.folding.structures import UNPAIRED
from crossmir.jit import inlined, kernel
from crossmir.sequences.encoding import N, Packed

GAP = 5
"""Follows the codes of the bases. What lies beyond a sequence's end reads as N."""
SYMBOLS = 6
RUNG_KINDS = 2 * SYMBOLS**2
MOST_RUNGS = 180
NOWHERE = -1

_USUAL_RUNGS = 72  # an animal precursor, its lower stem, and the motifs that lie below that
_RUNGS_BELOW_STEM = 12
_RUNGS_IN_LOOP = 12  # the middle of a larger loop is left out


class Ladders(NamedTuple):
    """Ladders end to end: number ``k`` has the rungs ``starts[k]:starts[k + 1]``."""

    rungs: NDArray[np.uint8]
    starts: NDArray[np.int64]
    places: NDArray[np.int32]
    """``[rung, (5' side, 3' side)]``: the base's position in the packed codes, or ``NOWHERE``."""


@inlined
def make_rung(five: int, three: int, paired: int) -> int:
    """Return the kind of a rung with these symbols."""
    return (five * SYMBOLS + three) * 2 + paired


@inlined
def rung_parts(rung: int) -> tuple[int, int, int]:
    """Return a rung's 5' symbol, its 3' symbol, and 1 if they pair."""
    return rung // (2 * SYMBOLS), rung // 2 % SYMBOLS, rung % 2


@kernel
def _unroll(packed: Packed, found: StemLoops, owners: NDArray[np.int64], ladders: Ladders) -> None:
    rung = 0
    for number, start in enumerate(found.starts):
        length, offset = found.ends[number] - start, found.offsets[number]
        partners = found.partners[offset : offset + length]
        low, high = packed.starts[owners[number]] - start, packed.starts[owners[number] + 1] - start
        tip = 0
        for position in range(length):
            if partners[position] > position:
                tip = position
        five = tip + min((partners[tip] - tip - 1) // 2, _RUNGS_IN_LOOP)
        three = partners[tip] - min((partners[tip] - tip) // 2, _RUNGS_IN_LOOP)
        first, below_stem = rung, 0
        while rung - first < MOST_RUNGS and (five >= low or three < high):
            if rung - first >= _USUAL_RUNGS and below_stem >= _RUNGS_BELOW_STEM:
                break
            below_stem += five < 0
            five_paired = five >= 0 and partners[five] != UNPAIRED
            three_paired = three < length and partners[three] != UNPAIRED
            five_symbol = three_symbol = GAP
            ladders.places[rung, 0] = ladders.places[rung, 1] = NOWHERE
            if three_paired or not five_paired:  # a paired base waits for its partner
                five_symbol = N
                if five >= low:
                    five_symbol, ladders.places[rung, 0] = packed.codes[start + five], start + five
                five -= 1
            if five_paired or not three_paired:
                three_symbol = N
                if three < high:
                    three_symbol, ladders.places[rung, 1] = packed.codes[start + three], start + three
                three += 1
            ladders.rungs[rung] = make_rung(five_symbol, three_symbol, five_paired and three_paired)
            rung += 1
        ladders.starts[number + 1] = rung


def unroll(packed: Packed, found: StemLoops) -> Ladders:
    """Return the ladder of each stem-loop, with as much flank as its sequence has."""
    most = len(found.starts) * MOST_RUNGS
    ladders = Ladders(
        np.empty(most, np.uint8), np.zeros(len(found.starts) + 1, np.int64), np.empty((most, 2), np.int32)
    )
    _unroll(packed, found, packed.owners(found.starts), ladders)
    used = ladders.starts[-1]
    return Ladders(ladders.rungs[:used], ladders.starts, ladders.places[:used])
