"""What speaks against a rejected hairpin, in words. These rules describe a rejection, and decide nothing."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from crossmir.models.detector.judge import Verdicts
from crossmir.models.detector.measures import MEASURES, measure
from crossmir.models.detector.precursors import KNOWN
from crossmir.models.detector.reading import Rows, network_scores
from crossmir.sequences.encoding import Packed
from crossmir.sequences.words import NO_WORD, word_codes

_REPEAT_WORD = 6
_REPEATED_SHARE = 0.2
_INVERTED_RUNGS, _INVERTED_SHARE = 20, 0.82  # curated genes seldom have this many Watson-Crick pairs
_FEWEST_DUPLEX_PAIRS = 16
_LEAST_Z = -2


def _repeated_shares(packed: Packed) -> NDArray[np.float64]:
    """Return the share of each sequence's words that repeat an earlier one."""
    words = word_codes(packed, _REPEAT_WORD)
    owners = packed.owners(np.flatnonzero(words != NO_WORD))
    distinct = np.unique(owners * 4**_REPEAT_WORD + words[words != NO_WORD]) // 4**_REPEAT_WORD
    every, different = (np.bincount(rows, minlength=len(packed.lengths)) for rows in (owners, distinct))
    return (every - different) / np.maximum(every, 1)


def _measure_sites(verdicts: Verdicts, sites: Rows) -> pd.DataFrame:
    """Return ``MEASURES`` of each site, and NaN for -1."""
    rows, kingdoms = (verdicts.sites[name].to_numpy()[sites[sites >= 0]] for name in ("stem_loop", "kingdom"))
    table = np.full((len(sites), len(MEASURES)), np.nan, np.float32)
    table[sites >= 0] = measure(
        verdicts.reading, rows, kingdoms, network_scores(verdicts.reading, rows, kingdoms)[1]
    )
    return pd.DataFrame(table, columns=MEASURES)


def _is_inverted_repeat(measures: pd.DataFrame) -> pd.Series:
    return (measures["stem_rungs"] >= _INVERTED_RUNGS) & (measures["watson_crick"] >= _INVERTED_SHARE)


def give_reasons(verdicts: Verdicts, rejected: pd.DataFrame, precursors: Packed) -> list[str]:
    """Name the faults of each row of ``predict``'s table.

    Rows also need their best ``site``, its ``log_ratio`` and ``ambiguous`` share, and a ``stablest_site``.
    """
    sites = rejected["site"].to_numpy()
    measures, clear = _measure_sites(verdicts, sites), rejected["ambiguous"].to_numpy() == 0
    stablest = _measure_sites(verdicts, rejected["stablest_site"].to_numpy())
    # A conserved or curated gene that is rejected has only its shape to blame.
    matches = verdicts.matches
    confirmed = matches["site"][
        (matches["mismatches"] == 0) & ((matches["log_orders"] > 0) | matches["curated"])
    ]
    doubted = (rejected["evidence"] == KNOWN) & ~np.isin(sites, confirmed)
    simple = _repeated_shares(precursors) > _REPEATED_SHARE
    faults = {
        "no stem-loop": sites < 0,
        "ambiguous bases": ~clear,
        "simple repeat": simple,
        "inverted repeat": ~simple & (_is_inverted_repeat(measures) | _is_inverted_repeat(stablest)),
        "part of a common repeat, such as Alu": ~simple & np.append(verdicts.sites["repeat"], False)[sites],
        "weak stem": clear & (measures["duplex.pairs"] < _FEWEST_DUPLEX_PAIRS),
        "no more stable than its shuffles": clear & (rejected["shuffle_z"].to_numpy() > _LEAST_Z),
        "known, but the reference gives too little ground to trust it": doubted,
    }
    fallbacks = np.where(
        rejected["log_ratio"] > 0, "like a precursor, but not enough at this prior", "unlike known precursors"
    )
    names, flags = np.array(list(faults)), np.column_stack(list(faults.values()))
    return [
        "; ".join(names[row]) or fallback for row, fallback in zip(flags, fallbacks.tolist(), strict=True)
    ]
