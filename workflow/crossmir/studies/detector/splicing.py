"""New positives from the loop of one gene and the base of another, since there are few families to learn from."""

import numpy as np

from crossmir.models.detector.ladders import MOST_RUNGS, NOWHERE
from crossmir.models.detector.reading import START_5P, Rows
from crossmir.studies.detector.network_training import Lessons

_JOINTS = -20, 8  # in rungs from the start of the 5p mature


def splice(lessons: Lessons, tops: Rows, bases: Rows, random: np.random.Generator) -> Lessons:
    """Join pairs of ladders at the same distance from their first cut, where both have room for that."""
    joints = random.integers(*_JOINTS, len(tops))
    kept, dropped = (lessons.cuts[rows, START_5P] + joints for rows in (tops, bases))
    counts = kept + lessons.counts[bases] - dropped
    fits = (
        (np.minimum(kept, dropped) > 0) & (kept <= lessons.counts[tops]) & (dropped < lessons.counts[bases])
    )
    fits &= (np.minimum(kept, dropped) - joints != NOWHERE) & (counts <= MOST_RUNGS)
    tops, bases, kept, dropped, counts = (values[fits] for values in (tops, bases, kept, dropped, counts))

    firsts, owners = np.cumsum(counts) - counts, np.repeat(np.arange(len(counts)), counts)
    rungs = np.arange(len(owners)) - firsts[owners]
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
