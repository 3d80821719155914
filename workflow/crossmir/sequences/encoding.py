"""Sequences as small integers, many to an array, which is how kernels take them."""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

ALPHABET = "NACGU"
"""A base's code is its index here, as in ViennaRNA. N stands for every ambiguous base."""

N, A, C, G, U = range(5)

_CODE_OF_BYTE = bytes(max(ALPHABET.find(chr(byte).upper().replace("T", "U")), N) for byte in range(256))
_BYTE_OF_CODE = ALPHABET.encode().ljust(256)


class Packed(NamedTuple):
    """Sequences end to end: number ``k`` is ``codes[starts[k]:starts[k + 1]]``."""

    codes: NDArray[np.uint8]
    starts: NDArray[np.int64]

    @property
    def lengths(self) -> NDArray[np.int64]:
        """The length of each sequence."""
        return np.diff(self.starts)

    def owners(self, positions: NDArray[np.int64]) -> NDArray[np.int64]:
        """Return the number of the sequence that holds each position of the codes."""
        return np.searchsorted(self.starts, positions, "right") - 1

    def clip(
        self, positions: NDArray[np.int64], starts: NDArray[np.int64], ends: NDArray[np.int64]
    ) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """Return each stretch cut back to the sequence that holds its position."""
        owners = self.owners(positions)
        return np.maximum(starts, self.starts[owners]), np.minimum(ends, self.starts[owners + 1])


def encode(sequence: str) -> NDArray[np.uint8]:
    """Return the codes of a sequence, in any letter case and with T as U."""
    return np.frombuffer(bytearray(sequence, "ascii").translate(_CODE_OF_BYTE), np.uint8)


def decode(codes: NDArray[np.uint8]) -> str:
    """Return the letters of an encoded sequence."""
    return codes.tobytes().translate(_BYTE_OF_CODE).decode()


def pack(sequences: Iterable[str]) -> Packed:
    """Encode sequences into one array."""
    texts = list(sequences)
    return Packed(encode("".join(texts)), np.cumsum([0, *map(len, texts)], dtype=np.int64))


def unpack(packed: Packed) -> list[str]:
    """Return packed sequences as text."""
    text = decode(packed.codes)
    return [text[start:end] for start, end in pairwise(packed.starts)]


def ranges(starts: NDArray[np.int64] | int, lengths: NDArray[np.int64]) -> NDArray[np.int64]:
    """Return ``range(start, start + length)`` for each length, end to end.

    >>> ranges(np.array([5, 9, 0]), np.array([2, 0, 3])).tolist()
    [5, 6, 0, 1, 2]
    """
    return np.arange(lengths.sum()) + np.repeat(starts + lengths - np.cumsum(lengths), lengths)


def cut_out(values: NDArray[np.uint8], starts: NDArray[np.int64], ends: NDArray[np.int64]) -> Packed:
    """Return the stretches ``values[start:end]``, end to end."""
    lengths = ends - starts
    return Packed(values[ranges(starts, lengths)], np.concatenate([[0], np.cumsum(lengths)]))


def join(parts: Iterable[Packed]) -> Packed:
    """Return the sequences of all parts, in order."""
    codes, lengths = zip(*((part.codes, part.lengths) for part in parts), strict=True)
    return Packed(np.concatenate(codes), np.concatenate([[0], *lengths]).cumsum())
