"""The genes that the detector learns from and is tested on, each in its window of DNA, with its cuts."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from crossmir.datasets.families import assign_families
from crossmir.datasets.reference import Reference
from crossmir.datasets.reference.taxa import find_taxon
from crossmir.datasets.taxonomy import species_code
from crossmir.folding.mfe import fold
from crossmir.folding.structures import UNPAIRED
from crossmir.models.detector.ladders import NOWHERE
from crossmir.models.detector.reading import CUTS
from crossmir.sequences.encoding import pack
from crossmir.sequences.fasta import Record

CURATED, WELL_FORMED, DOUBTFUL = "curated", "well-formed", "doubtful"
"""The roles. Curated genes are MirGeneDB's, and those of conserved plant families. Well-formed ones have a
duplex with the right overhangs, in species that MirGeneDB lacks, and serve for training alone. Doubtful
entries of miRBase are those that MirGeneDB left out, and serve only to learn what to trust."""

FLANK = 100
PLACES = ["start", "end", *CUTS]

_CONSERVED_GENERA = 3
_MOST_OVERHANG_ERROR = 2
_PRECURSOR_LENGTHS = 50, 280
_FEWEST_PAIRED = 16
_LEEWAY = 25  # by which MirGeneDB's precursor may stick out of miRBase's hairpin
_SAME_FAMILY = 0.85


class Window(NamedTuple):
    """A hairpin of miRBase in its flanks."""

    sequence: str
    start: int
    end: int


def read_windows(records: Iterable[Record]) -> dict[str, Window]:
    """Return windows by their hairpin's id."""
    spans = ((record, re.findall(r"hairpin=(\d+)-(\d+)", record.description)[0]) for record in records)
    return {record.id: Window(record.sequence, int(start), int(end)) for record, (start, end) in spans}


def _with_cuts(reference: Reference) -> pd.DataFrame:
    """Return the hairpins with ``CUTS``, and what their matures say of them."""
    matures = reference.matures.query("hairpin >= 0 and arm != '' and not borrowed")
    matures = matures.assign(last=matures["start"] + matures["sequence"].str.len() - 1)
    hairpins = reference.hairpins.join(matures.groupby("hairpin")[["overhang_error", "family_genera"]].max())
    for arm, own in matures.drop_duplicates(["hairpin", "arm"]).groupby("arm"):
        for end in "start", "last":
            hairpins[f"{end}_{arm}"] = own.set_index("hairpin")[end].reindex(
                hairpins.index, fill_value=NOWHERE
            )
    return hairpins.rename(columns={"sequence": "window"}).assign(flanked=False)


def _into_windows(genes: pd.DataFrame, windows: dict[int, tuple[str, int]]) -> pd.DataFrame:
    """Move genes into longer windows, given by row as the text and where the old window starts in it."""
    rows, genes = list(windows), genes.copy()
    shifts = np.array([shift for _, shift in windows.values()], np.int64)
    places = genes.loc[rows, PLACES]
    genes.loc[rows, PLACES] = places.where(places == NOWHERE, places.add(shifts, axis="index"))
    genes.loc[rows, "window"] = [text for text, _ in windows.values()]
    return genes


def _mirgenedb_genes(mirgenedb: Reference, windows: dict[str, Window]) -> pd.DataFrame:
    genes = _with_cuts(mirgenedb)
    genes = genes[~genes["id"].str.contains(r"-v[2-9]")].assign(role=CURATED, start=0)
    genes["end"] = genes["window"].str.len()
    by_species = defaultdict(list)
    for name, window in windows.items():
        by_species[species_code(name)].append(window)

    def homes(species: str, precursor: str) -> Iterator[tuple[str, int]]:
        for window in by_species[species]:
            at = window.sequence.find(precursor, max(window.start - _LEEWAY, 0), window.end + _LEEWAY)
            if at >= 0:
                yield window.sequence, at

    found = {
        gene.Index: home
        for gene in genes.itertuples()
        if (home := next(homes(gene.species, gene.window), None))
    }
    return _into_windows(genes.assign(flanked=genes.index.isin(found)), found)


def _add_spans(genes: pd.DataFrame) -> pd.DataFrame:
    """Add ``start`` and ``end``. A lone mature's partner gives the other end, if their duplex is clean."""
    packed = pack(genes["window"])
    spans = []
    for cuts, partners in zip(
        genes[list(CUTS)].to_numpy(), np.split(fold(packed).partners, packed.starts[1:-1]), strict=True
    ):
        ends = cuts[cuts != NOWHERE]
        start, last = ends[0], ends[-1]
        if len(ends) == 2:
            opposite = partners[start : last + 1]
            opposite = opposite[opposite != UNPAIRED]
            clean = len(opposite) >= _FEWEST_PAIRED and np.ptp(opposite) < 2 * _FEWEST_PAIRED
            start, last = (min(start, opposite.min() + 2), max(last, opposite.max() + 2)) if clean else (0, 0)
        spans.append((start, min(last + 1, len(partners))))
    genes = genes.assign(**dict(zip(("start", "end"), np.reshape(spans, (-1, 2)).T, strict=True)))
    return genes[(genes["end"] - genes["start"]).between(*_PRECURSOR_LENGTHS)]


def _mirbase_genes(mirbase: Reference, curated: pd.DataFrame, windows: dict[str, Window]) -> pd.DataFrame:
    entries = _with_cuts(mirbase)
    entries = entries[entries[list(CUTS)].max(axis="columns") != NOWHERE]
    land_plant = entries["taxon"].map(
        lambda taxon: any(name == "Embryophyta" for name, _ in find_taxon(taxon))
    )
    animal, covered = entries["kingdom"] == "animal", entries["species"].isin(curated["species"])
    well_formed = entries["overhang_error"] <= _MOST_OVERHANG_ERROR
    # A lone mature cannot be checked, but a second one that fits no duplex shows an error.
    conserved = (entries["family_genera"] >= _CONSERVED_GENERA) & (
        well_formed | entries["overhang_error"].isna()
    )
    confirmed = (
        entries["id"]
        .map(lambda name: windows[name].sequence if name in windows else "")
        .isin(curated["window"])
    )
    entries["role"] = np.select(
        [land_plant & conserved, (land_plant | animal & ~covered) & well_formed, covered & ~confirmed],
        [CURATED, WELL_FORMED, DOUBTFUL],
        "",
    )
    entries["flanked"] = entries["id"].isin(windows)
    doubtful = entries[(entries["role"] == DOUBTFUL) & entries["flanked"]]
    genes = pd.concat(
        [
            _add_spans(entries[entries["role"].isin([CURATED, WELL_FORMED])]),
            doubtful.assign(start=0, end=doubtful["window"].str.len()),
        ]
    )
    return _into_windows(
        genes, {row: windows[name][:2] for row, name in genes["id"].items() if name in windows}
    )


def _group(genes: pd.DataFrame) -> pd.Series:
    """Join families whose precursors are alike. A group is named for its first family."""
    precursors = [gene.window[gene.start : gene.end] for gene in genes.itertuples()]
    names = [f"any-mir-{number}" for number in genes.groupby(["kingdom", "family"]).ngroup()]
    return genes["family"].groupby(assign_families(names, precursors, _SAME_FAMILY)).transform("min")


def collect_genes(mirgenedb: Reference, mirbase: Reference, windows: dict[str, Window]) -> pd.DataFrame:
    """Return a row for each gene or doubtful entry.

    ``PLACES`` are positions in ``window``, which has real flanks if ``flanked``. Relatives share a ``group``.
    """
    curated = _mirgenedb_genes(mirgenedb, windows)
    genes = pd.concat([curated, _mirbase_genes(mirbase, curated, windows)], ignore_index=True)
    genes = genes.drop_duplicates(["species", "window", "start"], ignore_index=True)
    real = genes["role"] != DOUBTFUL
    genes["group"] = _group(genes[real]).reindex(genes.index).fillna(genes["family"])
    return genes[
        ["id", "species", "taxon", "kingdom", "role", "family", "group", "window", "flanked", *PLACES]
    ]


def graft_flanks(genes: pd.DataFrame, flanks: list[str], random: np.random.Generator) -> pd.DataFrame:
    """Give other DNA as flanks to the plant hairpins without any; miRBase's ends hold their lower stems."""
    bare = genes.loc[(genes["kingdom"] == "plant") & ~genes["flanked"], "window"]
    windows = {
        row: (flanks[before][:FLANK] + hairpin + flanks[after][-FLANK:], FLANK)
        for (row, hairpin), (before, after) in zip(
            bare.items(), random.integers(len(flanks), size=(len(bare), 2)), strict=True
        )
    }
    return _into_windows(genes.assign(flanked=genes["flanked"] | genes.index.isin(windows)), windows)
