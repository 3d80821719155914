"""Compare calls with known loci, by the rule by which the peers were scored."""

from collections.abc import Collection, Iterable
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from crossmir.datasets.reference import Reference
from crossmir.models.detector.homology import ARMS
from crossmir.models.genome.read_weights import TELLING_READS

_CORE = slice(5, 16)  # what a mature shares with any shifted form of it


def read_loci(paths: Iterable[str | Path]) -> pd.DataFrame:
    """Return ``contig``, ``start``, ``end``, ``name`` and ``strand`` of BED files."""
    columns = ["contig", "start", "end", "name", "score", "strand"]
    tables = (
        pd.read_csv(path, sep="\t", names=columns, usecols=range(len(columns)), dtype={"contig": str})
        for path in paths
    )
    return pd.concat(tables, ignore_index=True).drop(columns="score")


def overlaps(calls: pd.DataFrame, loci: pd.DataFrame, stranded: bool = True) -> NDArray[np.bool_]:
    """Return ``[call, locus]``: whether they overlap by half of the shorter, on the same strand."""

    def pair(column: str) -> tuple[NDArray, NDArray]:
        return calls[column].to_numpy()[:, None], loci[column].to_numpy()

    def same(column: str) -> NDArray[np.bool_]:
        numbers = pd.factorize(pd.concat([calls[column], loci[column]]))[0]
        return numbers[: len(calls), None] == numbers[len(calls) :]

    starts, ends = pair("start"), pair("end")
    shared = np.minimum(*ends) - np.maximum(*starts)
    enough = 2 * shared >= np.minimum(ends[0] - starts[0], ends[1] - starts[1])
    return enough & same("contig") & (same("strand") | (not stranded))


def count_calls(calls: pd.DataFrame, known: pd.DataFrame) -> dict[str, float]:
    """Return how many calls lie on known loci and how many do not, and the share of the former."""
    is_known = overlaps(calls, known).any(axis=1)
    share = is_known.mean() if len(calls) else np.nan
    return {"known": int(is_known.sum()), "other": int((~is_known).sum()), "precision": share}


def genes_of_families(
    genes: pd.DataFrame, entries: pd.DataFrame, whole: Reference, reduced: Reference
) -> pd.DataFrame:
    """Return each gene once if its family remains in a reference. miRBase's ``entries`` name the families."""
    hairpins = whole.hairpins.set_index("id")[["kingdom", "family"]]
    remaining = pd.MultiIndex.from_frame(reduced.matures[["kingdom", "family"]])
    names = hairpins.index[pd.MultiIndex.from_frame(hairpins).isin(remaining)]
    kept = genes[overlaps(genes, entries[entries["name"].isin(names)]).any(axis=1)]
    return kept[~np.tril(overlaps(kept, kept), -1).any(axis=1)]


def count_exact_ends(calls: pd.DataFrame, matures: Collection[str]) -> dict[str, int]:
    """Return how many matures with enough reads are also in a database, and how many start as there."""
    shifts = [
        {called.find(mature[_CORE]) - _CORE.start for mature in matures if mature[_CORE] in called}
        for arm in ARMS
        for called in calls.loc[calls[f"reads_{arm}"] >= TELLING_READS, f"mature_{arm}"]
    ]
    return {"matures_with_10_reads": sum(map(bool, shifts)), "exact_5p_ends": sum(0 in own for own in shifts)}
