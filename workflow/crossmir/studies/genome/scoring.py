"""Compare calls with known loci, by the rule by which the peers were scored."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray


def read_loci(paths: Iterable[str | Path]) -> pd.DataFrame:
    """Return ``contig``, ``start``, ``end``, ``name`` and ``strand`` of BED files."""
    columns = ["contig", "start", "end", "name", "score", "strand"]
    tables = (pd.read_csv(path, sep="\t", names=columns, dtype={"contig": str}) for path in paths)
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
