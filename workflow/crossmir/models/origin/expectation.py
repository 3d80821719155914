"""Check a sample against the taxon that it should come from."""

from collections import Counter
from dataclasses import dataclass, field

import pandas as pd

from crossmir.datasets.taxonomy import Lineage, shared_lineage
from crossmir.models.origin.clades import Path, contains, supported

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
_ALARM_LEVEL = 0.01
_SOURCES_SHOWN = 3


def judge(path: Path, expected: Lineage, confidence: float) -> str:
    """Return how a hairpin's path, called at a confidence, stands to the expected taxon."""
    for step in path:
        common = shared_lineage([step.lineage, expected])
        if common not in (step.lineage, expected):
            same_kingdom = any(taxon.rank == "kingdom" for taxon in common)
            if step.confidence >= (_FLAG_WITHIN_KINGDOM if same_kingdom else _FLAG_ACROSS_KINGDOMS):
                return CONTAMINANT
            if step.confidence >= (confidence if same_kingdom else _DOUBT_ACROSS_KINGDOMS):
                return DOUBTFUL
            break
    if called := supported(path, confidence):
        return WITHIN if contains(expected, called[-1].lineage) else COMPATIBLE
    return UNKNOWN


def is_contaminated(flagged: int, placed: int) -> bool:
    """Return whether more hairpins are flagged than mistakes explain: a one-sided binomial test.

    >>> is_contaminated(2, 400), is_contaminated(10, 400)
    (False, True)
    """
    from scipy.special import bdtrc

    return flagged > 0 and bool(bdtrc(flagged - 1, placed, _FALSE_FLAG_RATE) < _ALARM_LEVEL)


@dataclass
class SampleSummary:
    """Counts over the table of ``origin`` with an expected taxon, which may be added in parts."""

    verdicts: Counter[str] = field(default_factory=Counter)
    sources: Counter[str] = field(default_factory=Counter)
    """The taxa of the contaminants."""

    def add(self, table: pd.DataFrame) -> "SampleSummary":
        """Count more rows, leaving out those that were not scored."""
        self.verdicts.update(table["verdict"].dropna())
        self.sources.update(table["taxon"][table["verdict"] == CONTAMINANT])
        return self

    @property
    def placed(self) -> int:
        """The number of hairpins that have a taxon."""
        return self.verdicts.total() - self.verdicts[UNKNOWN]

    @property
    def contaminated(self) -> bool:
        """Whether the sample raises the alarm."""
        return is_contaminated(self.verdicts[CONTAMINANT], self.placed)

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
