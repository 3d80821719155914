"""What the bundled miRBase 21 already knows of a sequence."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache
from os.path import commonprefix
from threading import Lock
from typing import NamedTuple, TypeVar

import numpy as np
import pandas as pd

from crossmir.datasets.bundled import HAIRPINS, MATURES
from crossmir.datasets.families import name_family
from crossmir.datasets.taxonomy import species_code
from crossmir.sequences.encoding import pack
from crossmir.sequences.fasta import Record, read_fasta
from crossmir.sequences.search import WordIndex, index_words, search

SIGNIFICANT_SCORE = 42
"""That of 21 identical bases in a row. Under one random 90-mer in a thousand reaches it."""

_CANDIDATES = 5
_SHORTEST_MATURE = 15

Value = TypeVar("Value")


class _Known(NamedTuple):
    hairpins: list[Record]
    words: WordIndex
    matures: dict[str, list[str]]  # distinct sequences, by their first bases
    mature_names: dict[str, list[str]]  # by sequence


def describe_known(sequences: list[str]) -> pd.DataFrame:
    """Return ``nearest``, ``identity``, ``family`` and ``mature`` for each normalised sequence.

    ``nearest`` is the hairpin with the best local alignment, or empty if none is significant; ``identity``
    is then missing. ``mature`` is a mature miRNA that the sequence holds exactly, if possible the nearest
    hairpin's own.

    >>> describe_known(["UGAGGUAGUAGGUUGUAUAGUUUUAGGGUCACACCCACCACUGGGAGAUAACUAUACAAUCUACUGUCUUUC"])
            nearest  identity family         mature
    0  hsa-let-7a-1       1.0  let-7  hsa-let-7a-5p
    """
    known = _load()
    hits = search(known.words, pack(sequences), _CANDIDATES)
    # Identity is at most 1, so it only decides between equal scores.
    best = np.arange(len(sequences)), (hits.scores + hits.identities / 2).argmax(axis=1)
    significant = hits.scores[best] >= SIGNIFICANT_SCORE
    nothing = Record("", "", "")
    nearest = [
        known.hairpins[k] if k >= 0 else nothing for k in np.where(significant, hits.targets[best], -1)
    ]
    table = {
        "nearest": [hairpin.id for hairpin in nearest],
        "identity": np.where(significant, hits.identities[best].astype(float), np.nan),
        "family": [name_family(hairpin.id) or "" for hairpin in nearest],
        "mature": [_find_mature(*pair, known) for pair in zip(sequences, nearest, strict=True)],
    }
    return pd.DataFrame(table).astype(dict.fromkeys(("nearest", "family", "mature"), "str"))


def _find_mature(sequence: str, nearest: Record, known: _Known) -> str:
    starts = (sequence[k : k + _SHORTEST_MATURE] for k in range(len(sequence) - _SHORTEST_MATURE + 1))
    candidates = (mature for group in filter(None, map(known.matures.get, starts)) for mature in group)
    held = [mature for mature in dict.fromkeys(candidates) if mature in sequence]
    shared = [mature for mature in held if mature in nearest.sequence] or held
    names = [name for mature in shared for name in known.mature_names[mature]]
    # miRBase's FASTA files link a mature miRNA to its hairpin only through the likeness of their names.
    species, wanted = species_code(nearest.id), nearest.id.lower()
    own = [name for name in names if species_code(name) == species] or names[:1]
    return max(own, key=lambda name: len(commonprefix([name.lower(), wanted])), default="")  # noqa: RUF071


def _once(build: Callable[[], Value]) -> Callable[[], Value]:
    """Cache a value so that threads which ask together build it once."""
    lock, cached = Lock(), cache(build)

    def get() -> Value:
        with lock:
            return cached()

    return get


@_once
def _load() -> _Known:
    hairpins = list(read_fasta(HAIRPINS))
    names, matures = defaultdict(list), defaultdict(list)
    for record in read_fasta(MATURES):
        names[record.sequence].append(record.id)
    for sequence in names:
        matures[sequence[:_SHORTEST_MATURE]].append(sequence)
    return _Known(hairpins, index_words(pack(hairpin.sequence for hairpin in hairpins)), matures, names)
