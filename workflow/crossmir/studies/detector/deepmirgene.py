"""The detector on the benchmark of deepMiRGene (Park et al. 2017), as it is and with trees fitted to it."""

from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd

from crossmir.models.detector.candidates import structure_log_ratios
from crossmir.models.detector.model import Detector
from crossmir.models.detector.refitting import NO_STEM_LOOP, refit
from crossmir.sequences.fasta import Record
from crossmir.stats.precision import average_precision


def _hairpins(positives: Iterable[Record], negatives: Iterable[Record]) -> pd.DataFrame:
    rows = [
        (record.sequence, real)
        for real, records in ((True, positives), (False, negatives))
        for record in records
    ]
    table = pd.DataFrame(rows, columns=["sequence", "real"])
    # Unweighted, as in the benchmark: its classes differ in length, and published figures profit from that.
    return table.assign(group=table["sequence"], weight=1.0)


def run_benchmark(detector: Detector, files: Mapping[str, Iterable[Record]], seed: int) -> pd.DataFrame:
    """Return average precision, given the files ``whole_pos``, ``whole_neg``, ``human_pos`` and so on."""
    sets = {name: _hairpins(files[f"{name}_pos"], files[f"{name}_neg"]) for name in ("whole", "human", "new")}
    whole, human = (refit(detector, sets[name], seed, threads=1) for name in ("whole", "human"))
    refitted = {
        "whole": whole.cross_validated,
        "human": human.cross_validated,
        "new": structure_log_ratios(whole.detector, sets["new"]["sequence"]),
    }
    rows = []
    for name, hairpins in sets.items():
        real = hairpins["real"]
        methods = {
            "as it is": structure_log_ratios(detector, hairpins["sequence"]),
            "trees refitted": refitted[name],
        }
        for method, scores in methods.items():
            precision = average_precision(np.maximum(scores, NO_STEM_LOOP), real, hairpins["group"])
            rows.append((name, method, real.sum(), (~real).sum(), *precision))
    return pd.DataFrame(
        rows, columns=["test", "method", "positives", "negatives", "average_precision", "low", "high"]
    )
