"""Sequence motifs as profiles: their scores, and their storage in MEME's minimal format."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from Bio import motifs as bio_motifs
from numpy.typing import ArrayLike, NDArray

from crossmir.errors import DataError
from crossmir.jit import helper, kernel
from crossmir.sequences.encoding import ALPHABET, A, C, G, N, Packed, U

_BASES = ALPHABET[A:]
_WINDOWS_PER_BLOCK = 2048  # their sums stay in the first-level cache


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
    sums = np.empty(len(packed.codes), np.float32)
    for motif, best in zip(motifs, scores, strict=True):
        weights = np.zeros((motif.width, len(ALPHABET)), np.float32)
        weights[:, A:] = motif.frequencies
        sums.fill(0)
        _best_sums(*packed, weights, sums, best)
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


@helper
def add_window_sums(codes: NDArray, weights: NDArray, sums: NDArray) -> None:
    """Add to ``sums[p]`` the sum over columns j of ``weights[j, codes[p + j]]``, wherever the window fits."""
    windows = len(codes) - len(weights) + 1
    for first in range(0, windows, _WINDOWS_PER_BLOCK):
        block = sums[first : min(first + _WINDOWS_PER_BLOCK, windows)]
        for j in range(len(weights)):
            n, a, c, g, u = weights[j, N], weights[j, A], weights[j, C], weights[j, G], weights[j, U]
            letters = codes[first + j :]
            for p in range(len(block)):
                # Choices compile to SIMD blends, which a look-up would not.
                code = letters[p]
                weight = a if code == A else n
                weight = c if code == C else weight
                weight = g if code == G else weight
                block[p] += u if code == U else weight


@kernel
def _best_sums(codes: NDArray, starts: NDArray, weights: NDArray, sums: NDArray, best: NDArray) -> None:
    add_window_sums(codes, weights, sums)
    for k in range(len(best)):
        start, length, top = starts[k], starts[k + 1] - starts[k], np.float32(0)
        for total in sums[start : start + max(length - len(weights) + 1, 0)]:
            top = max(top, total)
        if length < len(weights):
            for offset in range(len(weights) - length + 1):
                total = np.float32(0)
                for i in range(length):
                    total += weights[offset + i, codes[start + i]]
                top = max(top, total)
        best[k] = top
