"""What a feature is: a function from a batch of sequences to a column of numbers."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import wraps
from typing import Any

import numpy as np
from numpy.typing import NDArray

from crossmir.sequences.encoding import Packed


@dataclass(frozen=True)
class Batch:
    """Sequences whose features are computed together, and the intermediate results found so far."""

    packed: Packed
    names: frozenset[str] = frozenset()
    """The features that will be asked for, so that shared work can leave out what none of them needs."""
    shuffles: int = 0
    seed: int = 0
    traceback: bool = True
    """Whether structures may be asked for. Energies alone fold faster."""
    results: dict[Callable[..., Any], Any] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.packed.starts) - 1


Feature = Callable[[Batch], NDArray[Any]]
"""One value per sequence. A value that is not finite, as after a division by zero, means undefined."""


def shared[Result](compute: Callable[[Batch], Result]) -> Callable[[Batch], Result]:
    """Compute an intermediate result on first use, and once per batch however many features use it."""

    @wraps(compute)
    def remembered(batch: Batch) -> Result:
        if compute not in batch.results:
            batch.results[compute] = compute(batch)
        return batch.results[compute]

    return remembered


def columns(names: tuple[str, ...], table: Callable[[Batch], NDArray[Any]]) -> dict[str, Feature]:
    """Return one feature for each column of a table that is computed as a whole."""
    remembered = shared(table)

    def column(index: int) -> Feature:
        return lambda batch: remembered(batch)[:, index]

    return {name: column(index) for index, name in enumerate(names)}


@shared
def lengths(batch: Batch) -> NDArray[np.int64]:
    """Return L, the length of each sequence."""
    return batch.packed.lengths


@shared
def owners(batch: Batch) -> NDArray[np.int64]:
    """Return the number of the sequence that each base belongs to."""
    return np.repeat(np.arange(len(batch)), lengths(batch))


def tally(batch: Batch, positions: NDArray[Any], kinds: NDArray[Any], width: int) -> NDArray[np.int64]:
    """Count, in a row per sequence, the kinds (each below ``width``) found at the given positions."""
    cells = owners(batch)[positions] * width + kinds
    return np.bincount(cells, minlength=len(batch) * width).reshape(-1, width)
