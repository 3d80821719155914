"""Ladders for the network to learn from, and two ways to vary them, since there are few families."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crossmir.models.detector.ladders import GAP, MOST_RUNGS, NOWHERE, make_rung, rung_parts
from crossmir.models.detector.reading import START_5P, Rows
from crossmir.sequences.encoding import A, C, G, N, U, ranges

_JOINTS = -20, 8  # in rungs from the start of the 5p mature
_WATSON_CRICK = np.array([(A, U), (U, A), (C, G), (G, C)])


class Lessons(NamedTuple):
    """Ladders to learn from. Number ``k`` has the rungs ``firsts[k]:firsts[k] + counts[k]``."""

    rungs: NDArray[np.uint8]
    firsts: Rows
    counts: Rows
    kingdoms: Rows
    real: NDArray[np.bool_]
    cuts: Rows
    """``[ladder, CUTS]``: the true rung, or ``NOWHERE``."""


def mutate(rungs: NDArray[np.uint8], share: float, random: np.random.Generator) -> NDArray[np.uint8]:
    """Give a share of the rungs other bases in the same shape, so that no family is learnt by heart."""
    chosen, mutated = np.flatnonzero(random.random(len(rungs)) < share), rungs.copy()
    five, three, paired = rung_parts.py_func(rungs[chosen])  # type: ignore[attr-defined]
    symbols = np.column_stack([five, three])
    loose = np.where((symbols != N) & (symbols != GAP), random.integers(A, U + 1, symbols.shape), symbols)
    symbols = np.where(paired[:, None], random.choice(_WATSON_CRICK, len(chosen)), loose)
    mutated[chosen] = make_rung.py_func(*symbols.T, paired)  # type: ignore[attr-defined]
    return mutated


def splice(lessons: Lessons, tops: Rows, bases: Rows, random: np.random.Generator) -> Lessons:
    """Join the loop of one gene to the base of another, at the same distance from their first cuts."""
    joints = random.integers(*_JOINTS, len(tops))
    kept, dropped = (lessons.cuts[rows, START_5P] + joints for rows in (tops, bases))
    counts = kept + lessons.counts[bases] - dropped
    fits = (
        (np.minimum(kept, dropped) > 0) & (kept <= lessons.counts[tops]) & (dropped < lessons.counts[bases])
    )
    fits &= (np.minimum(kept, dropped) - joints != NOWHERE) & (counts <= MOST_RUNGS)
    tops, bases, kept, dropped, counts = (values[fits] for values in (tops, bases, kept, dropped, counts))

    firsts, owners = np.cumsum(counts) - counts, np.repeat(np.arange(len(counts)), counts)
    rungs = ranges(0, counts)
    sources = np.where(
        rungs < kept[owners], lessons.firsts[tops][owners], (lessons.firsts[bases] + dropped - kept)[owners]
    )
    upper, lower = lessons.cuts[tops], lessons.cuts[bases]
    cuts = np.select(
        [lower >= dropped[:, None], upper < kept[:, None]],
        [lower + (kept - dropped)[:, None], upper],
        NOWHERE,
    )
    return Lessons(
        lessons.rungs[sources + rungs], firsts, counts, lessons.kingdoms[tops], lessons.real[tops], cuts
    )
