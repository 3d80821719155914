"""The table of ``crossmir predict``: probability, call, evidence in words and numbers, and what is known."""

from functools import partial

import numpy as np
import pandas as pd

from crossmir.folding.mfe import fold
from crossmir.folding.structures import dot_brackets
from crossmir.models.detector.model import (
    MAX_LENGTH,
    MIN_LENGTH,
    Detector,
    measure,
    probabilities,
    z_scores,
)
from crossmir.models.known import describe_known
from crossmir.scoring import Scorer
from crossmir.sequences.encoding import pack
from crossmir.sequences.letters import count_ambiguous
from crossmir.stats.odds import read_odds

CALLED, REJECTED = "pre-miRNA", "rejected"

_EVIDENCE = {"length": "length", "MFE": "mfe", "stem.pairs": "stem_pairs", "best22.pairs": "duplex_pairs"}
_MOST_AMBIGUOUS = 0.25
_LONGEST_WITH_Z = 300
_LONGEST_USUAL = 600


def _reasons(measured: pd.DataFrame, evidence: pd.DataFrame, log_ratios: np.ndarray) -> list[str]:
    """Name what speaks against each hairpin. These rules describe a rejection; they do not decide it."""
    faults = {
        "simple repeat": (measured["dm"] > 0.4) | (measured["Shannon3"] < 4),
        "weak stem": (evidence["stem_pairs"] < 18) | (evidence["duplex_pairs"] < 16),
        "branched": measured["side_pairs"] > 0.3 * measured["stem.pairs"],
        "no more stable than its shuffles": evidence["shuffle_z"] > -2,
    }
    fallbacks = np.where(
        log_ratios > 0, "like a precursor, but not enough at this prior", "unlike known precursors"
    )
    names = np.array(list(faults))
    flags = np.column_stack(list(faults.values()))
    return [
        "; ".join(names[row]) or fallback for row, fallback in zip(flags, fallbacks.tolist(), strict=True)
    ]


def describe_hairpins(sequences: list[str], measured: pd.DataFrame, detector: Detector) -> pd.DataFrame:
    """Return the main evidence, what miRBase knows, ``sequence`` and ``structure``."""
    evidence = measured[list(_EVIDENCE)].rename(columns=_EVIDENCE).astype(float).fillna(0).round(2)
    # The regression behind the z-score knows neither long sequences nor N.
    estimable = [len(text) <= _LONGEST_WITH_Z and count_ambiguous(text) <= 2 for text in sequences]
    evidence["shuffle_z"] = np.where(estimable, z_scores(measured, detector.shuffle_energy).round(2), np.nan)
    packed = pack(sequences)
    shapes = {"sequence": sequences, "structure": dot_brackets(fold(packed).partners, packed.starts)}
    return pd.concat([evidence, describe_known(sequences), pd.DataFrame(shapes, dtype="str")], axis="columns")


def _judge(sequences: list[str], detector: Detector, odds: float) -> pd.DataFrame:
    measured = measure(sequences, detector.features)
    log_ratios, described = detector.log_ratios(measured), describe_hairpins(sequences, measured, detector)
    probability = probabilities(log_ratios, odds)
    called = probability >= 0.5
    verdicts = {
        "probability": probability,
        "call": pd.Series(np.where(called, CALLED, REJECTED), dtype="str"),
        "reason": pd.Series(_reasons(measured, described, log_ratios), dtype="str").mask(called, ""),
    }
    advice = "few precursors are this long; if it is a transcript, find its hairpins with 'crossmir scan'"
    described["note"] = np.where(described["length"] > _LONGEST_USUAL, advice, "")
    return pd.concat([pd.DataFrame(verdicts), described], axis="columns")


def refusal(sequence: str) -> str:
    """Return why a sequence is not to be scored, or nothing."""
    if len(sequence) < MIN_LENGTH:
        return (
            f"{len(sequence)} nt looks like a mature miRNA or a read; give the hairpin around it, "
            "with about 60 nt of genome (plants: 150) on the side of its partner"
        )
    if len(sequence) > MAX_LENGTH:
        return (
            f"{len(sequence):,} nt looks like a transcript or contig; find its hairpins with 'crossmir scan'"
        )
    if count_ambiguous(sequence) > _MOST_AMBIGUOUS * len(sequence):
        return "over a quarter of the bases are ambiguous; give a better assembled sequence"
    return ""


def predict_scorer(detector: Detector, prior: str | float) -> Scorer:
    """Return the computation behind ``predict``, for streaming with ``score_records``."""
    return Scorer(partial(_judge, detector=detector, odds=read_odds(prior)), MAX_LENGTH, refusal=refusal)
