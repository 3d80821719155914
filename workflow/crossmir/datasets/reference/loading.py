"""Load a reference, through a disk cache of its tables."""

import logging
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from crossmir.datasets.reference.cache import file_digest, kept
from crossmir.datasets.reference.sources import read_entries, source_files
from crossmir.datasets.reference.tables import Reference
from crossmir.datasets.reference.taxa import kingdom_of, resolve_taxon
from crossmir.datasets.taxonomy import TAXONOMY, Lineage
from crossmir.digest import code_digest
from crossmir.errors import DataError
lazy from crossmir.datasets.reference.building import build_tables

log = logging.getLogger(__name__)


def load_reference(
    sources: Sequence[str | Path] = (), *, without: Sequence[str] = (), species: str | None = None
) -> Reference:
    """Return the bundled miRBase 21 with other sources added, less the taxa in ``without``.

    A source is a FASTA file of precursors, matures or both, a database's name, or ``none`` to drop the
    bundled one. ``species`` is the user's organism, whose kingdom goes to records that reveal none.
    """
    lineage = () if species is None else resolve_taxon(species)
    left_out = sorted({resolve_taxon(taxon) for taxon in without})
    files = source_files(sources)
    key = *map(file_digest, [TAXONOMY, *files]), left_out
    hairpins, matures, remarks = kept(_build, files, left_out, key=key)
    if len(hairpins) and matures.empty:
        raise DataError(
            "the reference has precursors but no matures, by which genes are recognised; "
            "add a FASTA file of their matures, or keep the bundled miRBase"
        )
    bare = hairpins["id"][~hairpins.index.isin(matures["hairpin"])]
    if len(bare) and sources:
        remarks.append(
            f"{len(bare):,} of the reference's precursors, such as {bare.iloc[-1]}, hold no known mature, "
            "so they can only be named as the nearest; add a FASTA file of their matures"
        )
    for remark in remarks:
        log.warning("%s", remark)
    for table in hairpins, matures:
        table.loc[table["taxon"].eq("") & table["kingdom"].eq(""), "kingdom"] = kingdom_of(lineage)
    return Reference(hairpins, matures, lineage, (code_digest(Path(__file__)), key))


def _build(files: list[Path], without: list[Lineage]) -> tuple[pd.DataFrame, pd.DataFrame, list[str]]:
    entries, remarks = read_entries(files)
    return *build_tables(entries, without), remarks
