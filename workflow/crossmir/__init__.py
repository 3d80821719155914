"""Tell real microRNA precursors from pseudo hairpins, and one species' hairpins from another's.

The public names are loaded on first use, so that importing a light module loads no heavy one.
"""

lazy import crossmir.features as features
lazy from crossmir.api import annotate, fold, origin, predict, scan, train
lazy from crossmir.errors import DataError
lazy from crossmir.models.detector.model import Detector, load_detector
lazy from crossmir.models.origin.expectation import SampleSummary
lazy from crossmir.sequences.fasta import Record, read_fasta

__all__ = [
    "DataError",
    "Detector",
    "Record",
    "SampleSummary",
    "annotate",
    "features",
    "fold",
    "load_detector",
    "origin",
    "predict",
    "read_fasta",
    "scan",
    "train",
]
