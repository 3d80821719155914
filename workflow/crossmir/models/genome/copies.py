"""How often each locus is repeated among the others."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from crossmir.sequences.encoding import pack
from crossmir.sequences.strands import other_strands
from crossmir.sequences.words import NO_WORD, word_codes

_WORD = 16
_LOCI_AT_ONCE = 5000


def _words(sequences: Sequence[str]) -> pd.DataFrame:
    """Return each ``locus`` with each of its words. A ``word`` and its reverse complement are one."""
    packed = pack(sequences)
    forward, backward = word_codes(packed, _WORD), word_codes(other_strands(packed), _WORD)[::-1]
    loci = packed.owners(np.flatnonzero(forward != NO_WORD))
    words = np.minimum(forward[forward != NO_WORD], backward[backward != NO_WORD])
    return pd.DataFrame({"locus": loci, "word": words.astype(np.uint32)})


def count_copies(sequences: Sequence[str]) -> NDArray[np.int64]:
    """Return for each sequence how many, itself included, hold each of its commonest quarter of 16-mers.

    Unlike whole alignments, words reveal a repeat in the arms alone. A shared mature is too short to count.
    """
    if not sequences:
        return np.empty(0, np.int64)
    batches = [sequences[first : first + _LOCI_AT_ONCE] for first in range(0, len(sequences), _LOCI_AT_ONCE)]
    all_words = np.concatenate([_words(batch).drop_duplicates()["word"].to_numpy() for batch in batches])
    all_words.sort()
    copies = []
    for batch in batches:
        words = _words(batch)
        holders = all_words.searchsorted(words["word"], "right") - all_words.searchsorted(words["word"])
        by_locus = words.assign(holders=holders).groupby("locus")["holders"].quantile(0.75, "higher")
        copies.append(by_locus.reindex(range(len(batch)), fill_value=1).to_numpy(np.int64))
    return np.concatenate(copies)
