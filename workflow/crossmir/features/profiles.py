"""Sequence motifs as profiles: their scores, and their storage in MEME's minimal format."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray
lazy from Bio import motifs as bio_motifs

from crossmir.errors import DataError
from crossmir.features.windows import LANES, add_window_sums, padded, top_sum
from crossmir.jit import kernel
from crossmir.sequences.encoding import ALPHABET, A, Packed

_BASES = ALPHABET[A:]


@dataclass(frozen=True, eq=False)
class Motif:
    """An ungapped alignment of sites. Whole counts survive the trip through a file exactly."""

    name: str
    counts: NDArray[np.int64]
    """``[column, ACGU]``: how many sites have each base."""

    @property
    def width(self) -> int:
        """The number of columns."""
        return len(self.counts)

    @property
    def sites(self) -> int:
        """The number of aligned sites."""
        return int(self.counts[0].sum())

    @property
    def frequencies(self) -> NDArray[np.float64]:
        """``[column, ACGU]``: the share of each base."""
        return self.counts / self.counts.sum(axis=1, keepdims=True)

    @property
    def consensus(self) -> str:
        """The commonest base of each column."""
        return "".join(_BASES[base] for base in self.counts.argmax(axis=1))


def profile_scores(packed: Packed, motifs: Sequence[Motif]) -> NDArray[np.float32]:
    """Return ``[sequence, motif]``: the best, over offsets, of the summed frequencies of the bases matched.

    The shorter of sequence and motif slides within the longer. An ambiguous base adds nothing.
    """
    scores = np.empty((len(motifs), len(packed.starts) - 1), np.float32)
    codes = padded(packed.codes.astype(np.int32))
    sums = np.empty(len(codes), np.float32)
    for motif, best in zip(motifs, scores, strict=True):
        weights = np.zeros((motif.width, LANES), np.float32)
        weights[:, A : len(ALPHABET)] = motif.frequencies
        sums.fill(0)
        _best_sums(codes, packed.starts, weights, sums, best)
    return scores.T


def write_meme(motifs: Sequence[Motif], path: str | Path, background: ArrayLike = (0.25,) * 4) -> None:
    """Write motifs in MEME's minimal format, with the background frequencies of A, C, G and U."""
    shares = " ".join(
        f"{base} {share:.6f}" for base, share in zip(_BASES, np.asarray(background), strict=True)
    )
    lines = ["MEME version 4", "", f"ALPHABET= {_BASES}", "", "Background letter frequencies", shares, ""]
    for motif in motifs:
        lines.append(f"MOTIF {motif.name} {motif.consensus}")
        lines.append(f"letter-probability matrix: alength= 4 w= {motif.width} nsites= {motif.sites}")
        lines += [" ".join(f"{share:.6f}" for share in column) for column in motif.frequencies]
        lines.append("")
    Path(path).write_text("\n".join(lines) + "\n", encoding="utf-8")


def read_meme(path: str | Path) -> list[Motif]:
    """Read the DNA or RNA motifs of a file in MEME's minimal format."""
    with Path(path).open(encoding="utf-8-sig") as handle:
        try:
            parsed = bio_motifs.parse(handle, "minimal")
        except ValueError as error:
            raise DataError(f"{path} is not a motif file in MEME's minimal format: {error}") from error
    return [
        Motif(motif.name, np.column_stack([motif.counts[base] for base in motif.alphabet]).astype(np.int64))
        for motif in parsed
    ]


@kernel
def _best_sums(codes: NDArray, starts: NDArray, weights: NDArray, sums: NDArray, best: NDArray) -> None:
    add_window_sums(codes, weights, sums)
    for k in range(len(best)):
        start, length = starts[k], starts[k + 1] - starts[k]
        top = max(np.float32(0), top_sum(sums, start, start + length - len(weights) + 1))
        if length < len(weights):
            for offset in range(len(weights) - length + 1):
                total = np.float32(0)
                for i in range(length):
                    total += weights[offset + i, codes[start + i]]
                top = max(top, total)
        best[k] = top
