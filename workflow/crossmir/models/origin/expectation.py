"""Check a sample against the taxon that it should come from."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

import pandas as pd
lazy from scipy.special import bdtrc

from crossmir.datasets.taxonomy import Lineage, shared_lineage
from crossmir.models.origin.clades import Path, Step, contains, supported

WITHIN, COMPATIBLE, DOUBTFUL, CONTAMINANT, UNKNOWN = VERDICTS = (
    "within",
    "compatible",
    "doubtful",
    "contaminant",
    "unknown",
)

# Within a kingdom, a species on a branch that the index lacks is easily drawn to a neighbour, so a flag
# needs more there.
_FLAG_ACROSS_KINGDOMS, _FLAG_WITHIN_KINGDOM = 0.9, 0.99
_DOUBT_ACROSS_KINGDOMS = 0.5
_FALSE_FLAG_RATE = 0.002
_UNKNOWN_PER_PLACED = 4  # this many sequences without a taxon bring as many false flags as one with
_ALARM_LEVEL = 0.01
_SOURCES_SHOWN = 3


class Expectation(NamedTuple):
    """The taxon that a sample should come from."""

    taxon: Lineage
    referenced: Lineage
    """The deepest of its lineage that has references. Its own hairpins can be drawn anywhere within that."""


def expect_among(taxon: Lineage, species: Iterable[Lineage]) -> Expectation:
    """Return the expectation of a taxon, given the species of the references."""
    return Expectation(taxon, max((shared_lineage([taxon, lineage]) for lineage in species), key=len))


def judge(path: Path, expectation: Expectation, confidence: float) -> tuple[str, Step | None]:
    """Return how a path, called at a confidence, stands to the expected taxon, and the step that decides."""
    expected = expectation.taxon
    for step in path:
        if not (contains(step.lineage, expected) or contains(expected, step.lineage)):
            same_kingdom = any(taxon.rank == "kingdom" for taxon in shared_lineage([step.lineage, expected]))
            may_be_own = same_kingdom and contains(expectation.referenced, step.lineage)
            if step.confidence >= (_FLAG_WITHIN_KINGDOM if same_kingdom else _FLAG_ACROSS_KINGDOMS):
                return DOUBTFUL if may_be_own else CONTAMINANT, step
            if step.confidence >= (confidence if same_kingdom else _DOUBT_ACROSS_KINGDOMS):
                return DOUBTFUL, step
            break
    if not (called := supported(path, confidence)):
        return UNKNOWN, next(iter(path), None)
    inside = next((step for step in called if contains(expected, step.lineage)), None)
    return (WITHIN, inside) if inside else (COMPATIBLE, called[-1])


def is_contaminated(flagged: int, placed: int, unknown: int) -> bool:
    """Return whether more hairpins are flagged than mistakes explain: a one-sided binomial test.

    >>> is_contaminated(2, 400, 0), is_contaminated(10, 400, 0), is_contaminated(10, 400, 100_000)
    (False, True, False)
    """
    chances = placed + unknown // _UNKNOWN_PER_PLACED
    return flagged > 0 and bool(bdtrc(flagged - 1, chances, _FALSE_FLAG_RATE) < _ALARM_LEVEL)


@dataclass
class SampleSummary:
    """Counts over the table of ``origin`` with an expected taxon, which may be added in parts."""

    verdicts: Counter[str] = field(default_factory=Counter)
    sources: Counter[str] = field(default_factory=Counter)
    """The taxa of the contaminants."""

    def add(self, table: pd.DataFrame) -> SampleSummary:
        """Count more rows, leaving out those that were not scored."""
        self.verdicts.update(table["verdict"].dropna())
        flagged = table[table["verdict"] == CONTAMINANT]
        # Under a strict confidence, the call can stop above the taxon that raised the flag.
        is_called = flagged["confidence"] <= flagged["verdict_confidence"]
        self.sources.update(flagged["taxon"].where(is_called, flagged["verdict_taxon"]))
        return self

    @property
    def placed(self) -> int:
        """The number of hairpins that have a taxon."""
        return self.verdicts.total() - self.verdicts[UNKNOWN]

    @property
    def contaminated(self) -> bool:
        """Whether the sample raises the alarm."""
        return is_contaminated(self.verdicts[CONTAMINANT], self.placed, self.verdicts[UNKNOWN])

    def __str__(self) -> str:
        counts = ", ".join(f"{self.verdicts[verdict]:,} {verdict}" for verdict in VERDICTS)
        commonest = sorted(self.sources.items(), key=lambda item: (-item[1], item[0]))[:_SOURCES_SHOWN]
        sources = ", ".join(f"{taxon} ({count:,})" for taxon, count in commonest)
        if self.contaminated:
            finding = f"Contamination is likely, chiefly from {sources}."
        elif sources:
            finding = f"Too few are flagged to show contamination; they point to {sources}."
        else:
            finding = (
                "No sign of contamination." if self.placed else "Nothing was placed, so nothing was checked."
            )
        return f"{self.verdicts.total():,} scored: {counts}.\n{finding}"
