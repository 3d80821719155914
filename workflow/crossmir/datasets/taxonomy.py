"""The NCBI lineage of every species in miRBase 20, 21 and 22, from ``resources/taxonomy.tsv``."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from crossmir.errors import DataError
from crossmir.paths import project_file

TAXONOMY = project_file("resources", "taxonomy.tsv")
_ROOT = "1"


class Taxon(NamedTuple):
    """An NCBI scientific name and its rank, such as ``genus`` or ``no rank``."""

    name: str
    rank: str


Lineage = tuple[Taxon, ...]


@cache
def lineages() -> dict[str, Lineage]:
    """Return, by miRBase code, every taxon from below NCBI's root down to the organism.

    >>> lineages()["hsa"][-2:]
    (Taxon(name='Homo', rank='genus'), Taxon(name='Homo sapiens', rank='species'))
    """
    return {
        row["code"]: tuple(map(Taxon, row["lineage"].split(";"), row["ranks"].split(";"), strict=True))
        for row in _read_rows(TAXONOMY)
    }


def common_lineage(codes: Iterable[str]) -> Lineage:
    """Return the taxa that some species all belong to; it is empty for a virus and its host.

    >>> common_lineage(["hsa", "ptr", "ggo"])[-1].name
    'Homininae'
    """
    return shared_lineage(lineages()[code] for code in codes)


def shared_lineage(members: Iterable[Lineage]) -> Lineage:
    """Return the taxa that some lineages all start with."""
    shared = []
    for first, *others in zip(*members, strict=False):
        if any(other != first for other in others):
            break
        shared.append(first)
    return tuple(shared)


def rebuild_taxonomy(species: str | Path, dump: str | Path, output: str | Path) -> None:
    """Write the taxonomy table for the columns code, name and taxid of `species`.

    `dump` is a folder with ``nodes.dmp``, ``names.dmp`` and ``merged.dmp`` of NCBI's taxdump. A species that
    the dump lacks takes the taxid of its genus, and its own name ends its lineage.
    """
    folder = Path(dump)
    merged = {old: new for old, new, *_ in _read_dump(folder / "merged.dmp")}
    nodes = {taxid: (parent, rank) for taxid, parent, rank, *_ in _read_dump(folder / "nodes.dmp")}
    names = {
        taxid: name for taxid, name, _, kind in _read_dump(folder / "names.dmp") if kind == "scientific name"
    }
    table = [["code", "name", "taxid", "lineage", "ranks"]]
    for row in _read_rows(species):
        taxid = node = merged.get(row["taxid"], row["taxid"])
        if taxid not in nodes:
            raise DataError(f"{species}: taxid {taxid} of {row['code']} is not in {dump}; use a newer dump.")
        lineage = [Taxon(row["name"], "species")] if nodes[taxid][1] == "genus" else []
        while node != _ROOT:
            lineage.insert(0, Taxon(names[node], nodes[node][1]))
            node = nodes[node][0]
        table.append([row["code"], row["name"], taxid, *map(";".join, zip(*lineage, strict=True))])
    Path(output).write_text("".join("\t".join(row) + "\n" for row in table), encoding="utf-8")


def _read_rows(path: str | Path) -> list[dict[str, str]]:
    with Path(path).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def _read_dump(path: Path) -> Iterator[Sequence[str]]:
    with path.open(encoding="utf-8") as file:
        yield from (line.removesuffix("\t|\n").split("\t|\t") for line in file)


def species_code(name: str) -> str:
    """Return the code that starts an id of miRBase or MirGeneDB.

    >>> species_code("hsa-mir-21"), species_code("Hsa-Let-7-P1b_pre")
    ('hsa', 'hsa')
    """
    return name.partition("-")[0].lower()
