"""Load a reference, through a disk cache of its tables."""

import hashlib
import json
import logging
import shutil
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import pandas as pd
from pyarrow import ArrowException

from crossmir.datasets.reference.sources import cache_folder, read_entries, source_files
from crossmir.datasets.reference.tables import Reference
from crossmir.datasets.reference.taxa import kingdom_of, resolve_taxon
from crossmir.datasets.taxonomy import TAXONOMY, Lineage
from crossmir.digest import code_digest
from crossmir.errors import DataError
from crossmir.files import written_whole
lazy from crossmir.datasets.reference.building import build_tables

_MOST_CACHED = 24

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
    hairpins, matures, remarks = _cached_tables(source_files(sources), left_out)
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
    return Reference(hairpins, matures, lineage)


def _cached_tables(files: list[Path], without: list[Lineage]) -> tuple[pd.DataFrame, pd.DataFrame, list[str]]:
    key = [code_digest(Path(__file__)), *map(_file_digest, [TAXONOMY, *files]), without]
    entry = cache_folder() / "tables" / hashlib.sha256(json.dumps(key).encode()).hexdigest()[:16]
    with suppress(OSError, ValueError, ArrowException):  # absent or damaged
        remarks = json.loads((entry / "remarks").read_text(encoding="utf-8"))
        return pd.read_feather(entry / "hairpins"), pd.read_feather(entry / "matures"), remarks
    entries, remarks = read_entries(files)
    hairpins, matures = build_tables(entries, without)
    with suppress(OSError):  # a full or read-only disk only costs time
        entry.mkdir(parents=True, exist_ok=True)
        for name, table in ("hairpins", hairpins), ("matures", matures):
            with written_whole(entry / name) as partial:
                table.to_feather(partial)
        with written_whole(entry / "remarks") as partial:
            partial.write_text(json.dumps(remarks), encoding="utf-8")
        for old in sorted(entry.parent.iterdir(), key=lambda path: path.stat().st_mtime)[:-_MOST_CACHED]:
            shutil.rmtree(old)
    return hairpins, matures, remarks


def _file_digest(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise DataError(f"{path}: {error.strerror}; give a readable FASTA file") from None
