"""The table of ``crossmir origin``."""

from collections.abc import Sequence
from functools import cache, partial
from typing import Any

import pandas as pd

from crossmir.datasets.bundled import HAIRPINS
from crossmir.datasets.reference.cache import file_digest, kept
from crossmir.datasets.taxonomy import TAXONOMY
from crossmir.errors import DataError
from crossmir.models.origin.clades import supported
from crossmir.models.origin.evidence import gather_evidence
from crossmir.models.origin.expectation import UNKNOWN, Expectation, expect_among, judge
from crossmir.models.origin.index import HairpinIndex, Labelled, build_index
from crossmir.models.origin.model import OriginModel, Placement, load_origin, place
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
}
_VERDICT_COLUMNS = {"verdict": "str", "verdict_taxon": "str", "verdict_confidence": float}


def origin_scorer(references: Sequence[Labelled], expect: str | None, confidence: float) -> Scorer:
    """Return the computation behind ``origin``, with a user's references added to miRBase's."""
    if not MIN_CONFIDENCE <= confidence < 1:
        raise DataError(f"give a confidence of at least {MIN_CONFIDENCE} and below 1, not {confidence}")
    taxon = None if expect is None else find_taxon(expect, {hairpin.lineage for hairpin in references})
    index = build_index([*_mirbase(), *references]) if references else _mirbase_index()
    expected = None if taxon is None else expect_among(taxon, index.lineages)
    return Scorer(partial(_tabulate, load_origin(), index, expected, confidence), MAX_LENGTH)


def _mirbase() -> list[Labelled]:
    return label_mirbase(read_fasta(HAIRPINS))


@cache
def _mirbase_index() -> HairpinIndex:
    return kept(_index_mirbase, key=[file_digest(path) for path in (HAIRPINS, TAXONOMY)])


def _index_mirbase() -> HairpinIndex:
    return build_index(_mirbase())


def _tabulate(
    model: OriginModel,
    index: HairpinIndex,
    expected: Expectation | None,
    confidence: float,
    sequences: list[str],
) -> pd.DataFrame:
    too_short = {"note": f"not scored: under {MIN_LENGTH} nt, like a mature miRNA; give the whole precursor"}
    rows: list[dict[str, Any]] = [too_short] * len(sequences)
    scored = [number for number, sequence in enumerate(sequences) if len(sequence) >= MIN_LENGTH]
    evidence = gather_evidence(index, [sequences[number] for number in scored])
    for number, placement in zip(scored, place(model, index, evidence, len(scored)), strict=True):
        row = rows[number] = _call(placement, confidence)
        if expected:
            row["verdict"], step = judge(placement.path, expected, confidence)
            if step:
                row["verdict_taxon"], row["verdict_confidence"] = step.lineage[-1].name, step.confidence
    nearest = evidence.numbers, evidence.hits.hairpins[:, 0], evidence.hits.identities[:, 0]
    for query, hairpin, identity in zip(*(values.tolist() for values in nearest), strict=True):
        rows[scored[query]].update(nearest=index.ids[hairpin], identity=identity)
    columns = _COLUMNS | (_VERDICT_COLUMNS if expected else {}) | {"note": "str"}
    return pd.DataFrame(rows, columns=list(columns)).astype(columns).fillna({"note": ""})


def _call(placement: Placement, confidence: float) -> dict[str, Any]:
    if not (steps := supported(placement.path, confidence)):
        return {
            "taxon": UNKNOWN,
            "note": placement.refusal or f"no kingdom reaches a confidence of {confidence:g}",
        }
    lineage, reached = steps[-1]
    names = [taxon.name for taxon in lineage]
    return {"taxon": names[-1], "rank": lineage[-1].rank, "confidence": reached, "lineage": ";".join(names)}
