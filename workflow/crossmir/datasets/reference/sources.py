"""The files behind a reference's sources, and their records as one table."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from crossmir.datasets.bundled import HAIRPINS, MATURES
from crossmir.datasets.catalogue import MIRBASE_RELEASES, mirbase, mirgenedb
from crossmir.datasets.reference.cache import cache_folder
from crossmir.datasets.reference.names import ACCESSION, Name, Organism, parse_name
from crossmir.datasets.sources import Source, local_path
from crossmir.errors import DataError
from crossmir.sequences.alignment import MAX_TARGET_LENGTH
from crossmir.sequences.fasta import Record, read_fasta
lazy from crossmir.datasets.downloads import download

SHORTEST_MATURE = 15
LONGEST_MATURE = 35
"""Anything longer is a precursor. miRBase's matures have up to 34 bases, and its hairpins at least 39."""

NO_BUNDLED = "none"

_KINDS = ("hairpin", "mature")
DATABASES = {
    **{f"mirbase{release}": [mirbase(release, kind) for kind in _KINDS] for release in MIRBASE_RELEASES},
    "mirgenedb": [
        mirgenedb("ALL"),
        Source("benchmarks/mirgenedb/ALL-mature.fa.gz", "https://mirgenedb.org/fasta/ALL?mat=1"),
    ],
}


def source_files(sources: Sequence[str | Path]) -> list[Path]:
    """Return the FASTA files of the bundled miRBase, unless it is dropped, and of each source."""
    names = [source.lower() if isinstance(source, str) else None for source in sources]
    files = [] if NO_BUNDLED in names else [HAIRPINS, MATURES]
    for source, name in zip(sources, names, strict=True):
        if name in DATABASES:
            files += _database_files(name)
        elif name != NO_BUNDLED:
            files.append(Path(local_path(str(source))))
            if not files[-1].is_file():
                raise DataError(
                    f"{source}: no such file; a reference is a FASTA file on disk, "
                    f"or one of {', '.join(DATABASES)} and {NO_BUNDLED}"
                )
    return list(dict.fromkeys(files))


def _database_files(name: str) -> list[Path]:
    files = []
    for source in DATABASES[name]:
        path = Path(source.origin) if source.on_disk else cache_folder() / source.name
        if not path.is_file():
            advice = "Fetch the database's FASTA files elsewhere, and give their paths as the reference."
            download(source, path, advice=advice)
        files.append(path)
    return files


def read_entries(files: Sequence[Path]) -> tuple[pd.DataFrame, list[str]]:
    """Return each distinct record with what its header says, and remarks for the user on those left out."""
    rows, remarks = [], []
    for path in files:
        records = list(read_fasta(path))
        vouched = not _is_mirbase(records)
        loops = 0
        for record in records:
            name = parse_name(record.id, record.description)
            if name.mirgenedb and record.id.endswith("_loop"):
                loops += 1
                continue
            _check_record(record, path)
            rows.append((record.id, record.sequence, vouched or name.mirgenedb, *name[:-1], *name.organism))
        if loops:
            remarks.append(f"{path.name}: left out {loops:,} loops, which are neither matures nor precursors")
    columns = ["id", "sequence", "curated", *Name._fields[:-1], *Organism._fields]
    types = dict.fromkeys(columns, "str") | dict.fromkeys(("curated", "star", "mirgenedb"), "bool")
    entries = pd.DataFrame(rows, columns=columns).astype(types)
    entries["curated"] = entries.groupby(["id", "sequence"])["curated"].transform("any")
    return entries.drop_duplicates(["id", "sequence"], ignore_index=True), remarks


def _is_mirbase(records: list[Record]) -> bool:
    """Tell miRBase by its accessions or, since many tools need them cut off, by its names."""
    if sum(bool(ACCESSION.search(record.id + record.description)) for record in records) > len(records) / 2:
        return True
    bundled = {record.id for path in (HAIRPINS, MATURES) for record in read_fasta(path)}
    return sum(record.id in bundled for record in records) > len(records) / 2


def _check_record(record: Record, path: Path) -> None:
    if not record.id:
        raise DataError(f"{path}: a record has no name; give each known miRNA one, after the '>'")
    if not SHORTEST_MATURE <= len(record.sequence) <= MAX_TARGET_LENGTH:
        raise DataError(
            f"{path}: {record.id[:80]!r} has {len(record.sequence):,} nt; a reference holds matures of "
            f"{SHORTEST_MATURE} to {LONGEST_MATURE} nt and precursors of up to {MAX_TARGET_LENGTH:,}"
        )
