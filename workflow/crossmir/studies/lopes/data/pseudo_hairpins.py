"""Pseudo hairpins: windows of coding sequence that fold like precursors and match them in length."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from crossmir.datasets.filters import DEFAULT_FILTERS, FILTER_NAMES, Filters, passed_filters
from crossmir.seeds import generator
from crossmir.sequences.fasta import Record

TALLIES = ("tried", "overlapping", "rejected", *(f"failed_{name}" for name in FILTER_NAMES))

# Lengths are filled in tiers, longest first, so that short windows do not break up the room for long ones.
_TIER = 128
_FILLED_ENOUGH = 0.95
_FLANK = 10
_WORD = 2 * _FLANK + 1


class PseudoHairpins(NamedTuple):
    """The windows kept, with ids like ``gene:101-185``, and the fate of all that were tried.

    ``tallies`` has the keys in ``TALLIES``. A window tried is overlapping, rejected or kept; a rejected one
    counts under every filter that it failed.
    """

    records: list[Record]
    tallies: dict[str, int]


class _Window(NamedTuple):
    gene: Record
    start: int
    end: int

    @property
    def sequence(self) -> str:
        return self.gene.sequence[self.start : self.end]

    def record(self) -> Record:
        return Record(f"{self.gene.id}:{self.start + 1}-{self.end}", "", self.sequence)

    def words(self, step: int = 1) -> Iterator[str]:
        """Yield the word centred on each base, which names that base in every isoform and copy of a gene."""
        stretch = self.gene.sequence[max(self.start - _FLANK, 0) : self.end + _FLANK]
        return (stretch[k : k + _WORD] for k in range(0, len(stretch) - _WORD + 1, step))


class _Cutter:
    """Cuts windows from genes, given shortest first, and remembers what the kept ones cover."""

    def __init__(
        self, genes: list[Record], margin: int, filters: Filters, random: np.random.Generator
    ) -> None:
        self.genes = genes
        self.room = np.array([len(gene.sequence) - margin for gene in self.genes], np.int64)
        self.filters = filters
        self.random = random
        self.covered: set[str] = set()
        self.kept: list[Record] = []
        self.tallies = Counter(dict.fromkeys(TALLIES, 0))

    def fill(self, lengths: list[int], tries: int) -> None:
        """Keep a window for each length that the tries suffice for."""
        longest = self.room.max(initial=0)
        targets = sorted((length for length in lengths if length <= longest), reverse=True)
        for first in range(0, len(targets), _TIER):
            unfilled, spent = targets[first : first + _TIER], 0
            while unfilled and spent < tries:
                # More tries for each as fewer lengths remain keep the folding batches full.
                batch = min(spent + 1, tries - spent)
                unfilled = self._try_lengths(unfilled, batch)
                spent += batch

    def _try_lengths(self, lengths: list[int], tries: int) -> list[int]:
        """Try several windows for each length, folded in one batch, and return the lengths still unfilled."""
        candidates = [self._cut(length, tries) for length in lengths]
        # A few of its words spare most overlapping windows the folding; the judge looks at all.
        free = [
            window.sequence for windows in candidates for window in windows if self._is_free(window, _WORD)
        ]
        verdicts = dict(zip(free, passed_filters(free, self.filters).to_numpy().tolist(), strict=True))
        return [
            length
            for length, windows in zip(lengths, candidates, strict=True)
            if not any(self._judge(window, verdicts) for window in windows)
        ]

    def _cut(self, length: int, count: int) -> list[_Window]:
        genes = self.random.integers(np.searchsorted(self.room, length), len(self.genes), count)
        starts = self.random.integers(0, self.room[genes] - length, endpoint=True)
        return [
            _Window(self.genes[gene], start, start + length)
            for gene, start in zip(genes.tolist(), starts.tolist(), strict=True)
        ]

    def _is_free(self, window: _Window, step: int = 1) -> bool:
        return self.covered.isdisjoint(window.words(step))

    def _judge(self, window: _Window, verdicts: dict[str, list[bool]]) -> bool:
        self.tallies["tried"] += 1
        if not self._is_free(window):
            self.tallies["overlapping"] += 1
            return False
        passed = zip(FILTER_NAMES, verdicts[window.sequence], strict=True)
        if failed := [f"failed_{name}" for name, passes in passed if not passes]:
            self.tallies.update(["rejected", *failed])
            return False
        self.covered.update(window.words())
        self.kept.append(window.record())
        return True


def draw_pseudo_hairpins(
    genes: Iterable[Record],
    lengths: Sequence[int],
    count: int,
    seed: int,
    *,
    tries: int = 1000,
    margin: int = 100,
    filters: Filters = DEFAULT_FILTERS,
) -> PseudoHairpins:
    """Cut up to ``count`` windows that pass the filters and share no sequence, in any order of the genes.

    Each window's length l is drawn from ``lengths`` beforehand, because the chance of passing depends on it.
    A try takes a random gene, of length L, and a start in [0, L - l - margin] (Lopes et al. 2016). A length
    that ``tries`` windows do not fill is given up, so fewer than ``count`` may come back. If the genes run
    out of room, which costs the short lengths most, the draw starts again for as many as were found.
    """
    random = generator(seed, "pseudo hairpins")
    ordered = sorted(genes, key=lambda gene: (len(gene.sequence), gene.sequence, gene.id))
    while True:
        cutter = _Cutter(ordered, margin, filters, random)
        cutter.fill(random.choice(sorted(lengths), count).tolist(), tries)
        crowded = cutter.tallies["overlapping"] > cutter.tallies["rejected"]
        if not crowded or len(cutter.kept) >= _FILLED_ENOUGH * count:
            return PseudoHairpins(cutter.kept, dict(cutter.tallies))
        count = len(cutter.kept)
