"""The table of ``crossmir origin``."""

from collections.abc import Sequence
from functools import cache, partial
from typing import Any

import numpy as np
import pandas as pd

from crossmir.datasets.bundled import HAIRPINS
from crossmir.datasets.reference.nearest import SIGNIFICANT_SCORE
from crossmir.datasets.taxonomy import Lineage
from crossmir.errors import DataError
from crossmir.models.origin.clades import Path, supported
from crossmir.models.origin.evidence import gather_evidence
from crossmir.models.origin.expectation import UNKNOWN, judge
from crossmir.models.origin.index import HairpinIndex, Labelled, build_index
from crossmir.models.origin.model import OriginModel, load_origin, place
from crossmir.models.origin.references import MAX_LENGTH, MIN_LENGTH, find_taxon, label_mirbase
from crossmir.scoring import Scorer
from crossmir.sequences.fasta import read_fasta

MIN_CONFIDENCE = 0.5

_COLUMNS = {
    "taxon": "str",
    "rank": "str",
    "confidence": float,
    "lineage": "str",
    "nearest": "str",
    "identity": float,
    "verdict": "str",
    "note": "str",
}


def origin_scorer(references: Sequence[Labelled], expect: str | None, confidence: float) -> Scorer:
    """Return the computation behind ``origin``, with a user's references added to miRBase's."""
    if not MIN_CONFIDENCE <= confidence < 1:
        raise DataError(f"give a confidence of at least {MIN_CONFIDENCE} and below 1, not {confidence}")
    expected = None if expect is None else find_taxon(expect, {hairpin.lineage for hairpin in references})
    index = build_index([*_mirbase(), *references]) if references else _mirbase_index()
    return Scorer(partial(_tabulate, load_origin(), index, expected, confidence), MAX_LENGTH)


def _mirbase() -> list[Labelled]:
    return label_mirbase(read_fasta(HAIRPINS))


@cache
def _mirbase_index() -> HairpinIndex:
    return build_index(_mirbase())


def _tabulate(
    model: OriginModel, index: HairpinIndex, expected: Lineage | None, confidence: float, sequences: list[str]
) -> pd.DataFrame:
    too_short = {"note": f"not scored: under {MIN_LENGTH} nt, like a mature miRNA; give the whole precursor"}
    rows: list[dict[str, Any]] = [too_short] * len(sequences)
    scored = [number for number, sequence in enumerate(sequences) if len(sequence) >= MIN_LENGTH]
    evidence = gather_evidence(index, [sequences[number] for number in scored])
    for query, (number, path) in enumerate(zip(scored, place(model, index, evidence), strict=True)):
        row = rows[number] = _call(path, confidence)
        if (best := evidence.scores[query].max()) >= SIGNIFICANT_SCORE:
            tied = np.flatnonzero(evidence.scores[query] == best)
            species = min(tied, key=lambda k: (-evidence.identities[query, k], evidence.nearest[query, k]))
            row["nearest"] = index.ids[evidence.nearest[query, species]]
            row["identity"] = float(evidence.identities[query, species])
        if expected:
            row["verdict"] = judge(path, expected, confidence)
    table = pd.DataFrame(rows, columns=list(_COLUMNS)).astype(_COLUMNS).fillna({"note": ""})
    return table if expected else table.drop(columns="verdict")


def _call(path: Path, confidence: float) -> dict[str, Any]:
    if not path:
        return {"taxon": UNKNOWN, "note": "neither a clear hairpin nor close to a known one"}
    if not (steps := supported(path, confidence)):
        return {"taxon": UNKNOWN, "note": f"no taxon reaches a confidence of {confidence:g}"}
    lineage, reached = steps[-1]
    names = [taxon.name for taxon in lineage]
    return {"taxon": names[-1], "rank": lineage[-1].rank, "confidence": reached, "lineage": ";".join(names)}
