"""How often each locus is repeated among the others."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from crossmir.sequences.encoding import pack
from crossmir.sequences.strands import reverse_complement_codes

_WORD = 16
_PLACE_VALUES = 4 ** np.arange(_WORD, dtype=np.uint32)
_LOCI_AT_ONCE = 5000


def _words(sequences: Sequence[str]) -> pd.DataFrame:
    """Return each ``locus`` with each of its words. A ``word`` and its reverse complement are one."""
    packed = pack(sequences)
    forward, backward = (
        sliding_window_view(codes % 4, _WORD) @ _PLACE_VALUES
        for codes in (packed.codes, reverse_complement_codes(packed.codes))
    )
    loci = np.repeat(np.arange(len(sequences)), packed.lengths)
    words = pd.DataFrame({"locus": loci[: len(forward)], "word": np.minimum(forward, backward[::-1])})
    return words[loci[: len(forward)] == loci[_WORD - 1 :]]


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
    for words in map(_words, batches):
        holders = all_words.searchsorted(words["word"], "right") - all_words.searchsorted(words["word"])
        copies.append(words.assign(holders=holders).groupby("locus")["holders"].quantile(0.75, "higher"))
    return np.concatenate(copies)
