"""One species' non-redundant real and pseudo hairpins, with an account of what was dropped."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import pandas as pd

from crossmir.datasets.contents import read_source
from crossmir.datasets.filters import Filters
from crossmir.datasets.genes import longest_of_each_gene
from crossmir.errors import DataError
from crossmir.seeds import derive_seed
from crossmir.sequences.cluster import cluster_by_edit_distance
from crossmir.sequences.fasta import Record, read_fasta
from crossmir.studies.lopes.data.pseudo_hairpins import draw_pseudo_hairpins
from crossmir.studies.lopes.data.reserved import without_reserved
from crossmir.studies.lopes.data.sources import id_prefix, positives_source
from crossmir.studies.lopes.data.species import Species

MAX_HAIRPIN_LENGTH = 5_000
"""Bases in a real hairpin; miRBase's longest has 2,354."""


class HairpinClass(NamedTuple):
    """The non-redundant members of one class, and their row of the class's data table."""

    records: list[Record]
    summary: dict[str, Any]


def remove_redundancy(
    records: Sequence[Record], seed: int, similarity: float, anchored: bool
) -> list[Record]:
    """Keep a random member of each cluster, the same one in any order of the records."""
    centres = cluster_by_edit_distance([record.sequence for record in records], similarity, anchored)
    clusters = defaultdict(list)
    for centre, record in zip(centres, records, strict=True):
        clusters[centre].append(record)
    return sorted(
        min(members, key=lambda record: (derive_seed(seed, "member", record.id, record.sequence), record))
        for members in clusters.values()
    )


def collect_positives(species: Species, path: str, seed: int, redundancy: dict[str, Any]) -> HairpinClass:
    """Read a species' real hairpins, drop the empty and ambiguous ones, and remove redundancy."""
    code = id_prefix(species)
    belongs = re.compile(rf"{code}[-_]" if code else "", re.IGNORECASE).match
    available = [record for record in read_source(positives_source(species), path) if belongs(record.id)]
    if not available:
        raise DataError(
            f"{path}: no id starts with '{code}-'. Check the species code, or name a file of its "
            "hairpins alone in the species table's column positives."
        )
    for record in available:
        if len(record.sequence) > MAX_HAIRPIN_LENGTH:
            raise DataError(
                f"{path}: {record.id} has {len(record.sequence):,} nt, above the limit of "
                f"{MAX_HAIRPIN_LENGTH:,} for a hairpin; give precursors only."
            )
    usable = [record for record in available if re.fullmatch("[ACGU]+", record.sequence)]
    if not usable:
        raise DataError(
            f"{path}: every hairpin of {species.species} is empty or ambiguous; give another source."
        )
    kept = remove_redundancy(usable, seed, **redundancy)
    summary = {
        "available": len(available),
        "ambiguous": len(available) - len(usable),
        "redundant": len(usable) - len(kept),
        "non_redundant": len(kept),
    }
    return HairpinClass(kept, summary | _lengths(available, "available_length") | _lengths(kept, "length"))


def collect_negatives(
    species: Species,
    path: str,
    positives: Sequence[Record],
    seed: int,
    redundancy: dict[str, Any],
    settings: dict[str, Any],
) -> HairpinClass:
    """Cut pseudo hairpins as long as the positives, drop those of reserved genes, and remove redundancy."""
    genes = longest_of_each_gene(read_fasta(path))
    drawn = draw_pseudo_hairpins(
        genes,
        [len(record.sequence) for record in positives],
        settings["count"],
        derive_seed(seed, species.species),
        tries=settings["tries"],
        margin=settings["margin"],
        filters=Filters(**settings["filters"]),
    )
    unseen = without_reserved(drawn.records)
    kept = remove_redundancy(unseen, seed, **redundancy)
    if len(kept) < settings["minimum"]:
        raise DataError(
            f"{path} gives {len(kept)} pseudo hairpins for {species.species}, below "
            f"pseudo_hairpins.minimum ({settings['minimum']}); give it more coding sequence or a stand-in."
        )
    summary = {
        "genes": len(genes),
        "cds_nt": sum(len(gene.sequence) for gene in genes),
        "sought": settings["count"],
        **drawn.tallies,
        "shortfall": settings["count"] - len(drawn.records),
        "reserved": len(drawn.records) - len(unseen),
        "redundant": len(unseen) - len(kept),
        "non_redundant": len(kept),
    }
    return HairpinClass(kept, summary | _lengths(kept, "length") | _lengths(positives, "positive_length"))


def hairpin_table(positives: Sequence[Record], negatives: Sequence[Record]) -> pd.DataFrame:
    """Return the columns id, real and sequence. An id that came before gets ``#2``, ``#3`` and so on."""
    records = [*positives, *negatives]
    return pd.DataFrame(
        {
            "id": _numbered([record.id or "unnamed" for record in records]),
            "real": [True] * len(positives) + [False] * len(negatives),
            "sequence": [record.sequence for record in records],
        }
    )


def _numbered(ids: list[str]) -> list[str]:
    given, seen, unique = set(ids), Counter[str](), []
    for name in ids:
        seen[name] += 1
        while seen[name] > 1 and f"{name}#{seen[name]}" in given:
            seen[name] += 1
        unique.append(name if seen[name] == 1 else f"{name}#{seen[name]}")
    return unique


def _lengths(records: Iterable[Record], prefix: str) -> dict[str, float]:
    lengths = pd.Series([len(record.sequence) for record in records]).describe()
    names = {
        "mean": "mean",
        "sd": "std",
        "min": "min",
        "q1": "25%",
        "median": "50%",
        "q3": "75%",
        "max": "max",
    }
    return {f"{prefix}_{name}": lengths[statistic] for name, statistic in names.items()}
