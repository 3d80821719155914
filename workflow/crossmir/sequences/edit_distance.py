"""Which short sequences lie within a few edits of a stretch of a longer one.

This is the bit-vector algorithm of Myers (1999, J. ACM 46:395): a machine word holds the differences
between 64 neighbouring rows in one column of the edit-distance table. Many patterns meet the same text
at once, in a loop that the compiler turns into vector instructions.
"""

import numpy as np
from numpy.typing import NDArray

from crossmir.jit import helper, inlined, kernel
from crossmir.sequences.encoding import ALPHABET, Packed

LANES = 64
"""How many patterns :func:`within_edits` takes at once."""

_WORD = 64
_LETTERS = len(ALPHABET)
_ONE = np.uint64(1)

# Rows of the state of a band of 64 table rows. One array, so the compiler can tell that they do not overlap.
_RISES, _FALLS, _LAST_ROW, _DISTANCE, _BEST, _MATCHES = (row * LANES for row in range(6))
_STATE_SIZE = _MATCHES + _LETTERS * LANES


def within_edits(
    packed: Packed,
    patterns: NDArray[np.int64],
    texts: NDArray[np.int64],
    max_edits: NDArray[np.int64],
    anchored: bool,
) -> NDArray[np.bool_]:
    """Return, for each text (row) and pattern (column), whether the pattern matches a stretch of the text.

    Patterns and texts are indices into ``packed``. There are at most ``LANES`` patterns, best of like
    length, each with its ``max_edits``. If ``anchored``, the stretch starts at the text's first base.
    A pattern never matches a text shorter than itself, and an empty one matches nothing.
    """
    starts, ends = packed.starts[:-1], packed.starts[1:]
    lengths, limits = np.zeros((2, LANES), np.int64)
    lengths[: len(patterns)] = ends[patterns] - starts[patterns]
    limits[: len(patterns)] = max_edits
    text_lengths = ends[texts] - starts[texts]

    bands = np.zeros((-(-lengths.max() // _WORD), _STATE_SIZE), np.uint64)
    carries = np.empty((text_lengths.max(initial=0), LANES), np.int8)
    hits = np.zeros((len(texts), LANES), np.bool_)
    _mark_matches(packed.codes, starts[patterns], lengths, bands)
    _search(packed.codes, starts[texts], text_lengths, lengths, limits, anchored, bands, carries, hits)
    return hits[:, : len(patterns)]


@kernel
def _mark_matches(codes: NDArray, starts: NDArray, lengths: NDArray, bands: NDArray) -> None:
    """Set, for each letter, the bits of the rows where a pattern has it, and the bit of its last row."""
    for lane in range(len(starts)):
        for row in range(lengths[lane]):
            bit = _ONE << np.uint64(row % _WORD)
            bands[row // _WORD, _MATCHES + codes[starts[lane] + row] * LANES + lane] |= bit
            bands[row // _WORD, _LAST_ROW + lane] = bit


@kernel
def _search(
    codes: NDArray,
    text_starts: NDArray,
    text_lengths: NDArray,
    lengths: NDArray,
    limits: NDArray,
    anchored: bool,
    bands: NDArray,
    carries: NDArray,
    hits: NDArray,
) -> None:
    """Fill the table band by band, until no pattern can still end within its limit."""
    for text in range(len(text_starts)):
        text_length = text_lengths[text]
        filled = 0
        for band in range(len(bands)):
            state, top = bands[band], band * _WORD
            reach = _start_band(state, top, lengths, limits, text_length, anchored)
            # Above the first band a free start costs nothing; past a band's reach, each base costs 1.
            for column in range(filled, reach):
                for lane in range(LANES):
                    carries[column, lane] = anchored or band > 0
            filled = reach
            for column in range(reach):
                _advance(state, codes[text_starts[text] + column], carries[column])
            undecided = False
            for lane in range(LANES):
                if top < lengths[lane] <= text_length and np.int64(state[_BEST + lane]) <= limits[lane]:
                    hits[text, lane] = lengths[lane] <= top + _WORD
                    undecided |= lengths[lane] > top + _WORD
            if not undecided:
                break


@helper
def _start_band(
    state: NDArray, top: int, lengths: NDArray, limits: NDArray, text_length: int, anchored: bool
) -> int:
    """Set a band's first column, and return how many columns a match can have used by its last row."""
    reach = 0
    for lane in range(LANES):
        state[_RISES + lane] = ~np.uint64(0)
        state[_FALLS + lane] = 0
        state[_DISTANCE + lane] = state[_BEST + lane] = min(lengths[lane], top + _WORD)
        slack = 0 if anchored else text_length - lengths[lane]
        reach = max(reach, top + _WORD + limits[lane] + slack if lengths[lane] else 0)
    return min(reach, text_length)


@inlined
def _advance(state: NDArray, letter: int, carries: NDArray) -> None:
    """Move a band one column on. ``carries`` enter as the step along the row above, and leave as its own."""
    for lane in range(LANES):
        rises, falls = state[_RISES + lane], state[_FALLS + lane]
        matches = state[_MATCHES + letter * LANES + lane]
        gain_above, loss_above = np.uint64(carries[lane] > 0), np.uint64(carries[lane] < 0)

        seeds = matches | loss_above
        same_as_diagonal = (((seeds & rises) + rises) ^ rises) | seeds | falls
        gains = falls | ~(same_as_diagonal | rises)
        losses = rises & same_as_diagonal

        last_row = state[_LAST_ROW + lane]
        step = np.int64(gains & last_row != 0) - np.int64(losses & last_row != 0)
        distance = np.int64(state[_DISTANCE + lane]) + step
        state[_DISTANCE + lane] = distance
        state[_BEST + lane] = min(np.int64(state[_BEST + lane]), distance)
        carries[lane] = step

        gains = gains << _ONE | gain_above
        losses = losses << _ONE | loss_above
        state[_RISES + lane] = losses | ~(same_as_diagonal | gains)
        state[_FALLS + lane] = gains & same_as_diagonal
