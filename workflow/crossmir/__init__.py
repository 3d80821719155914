"""Tell real microRNA precursors from pseudo hairpins, and one species' hairpins from another's.

The public names are loaded on first use, so that importing a light module loads no heavy one.
"""

from importlib import import_module
from typing import TYPE_CHECKING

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

_MODULE_OF = {
    "DataError": "errors",
    "Detector": "models.detector.model",
    "Record": "sequences.fasta",
    "SampleSummary": "models.origin.expectation",
    "annotate": "api",
    "fold": "api",
    "load_detector": "models.detector.model",
    "origin": "api",
    "predict": "api",
    "read_fasta": "sequences.fasta",
    "scan": "api",
    "train": "api",
}

if TYPE_CHECKING:
    from crossmir.api import annotate, features, fold, origin, predict, scan, train
    from crossmir.errors import DataError
    from crossmir.models.detector.model import Detector, load_detector
    from crossmir.models.origin.expectation import SampleSummary
    from crossmir.sequences.fasta import Record, read_fasta
else:

    def __getattr__(name: str) -> object:
        if name == "features":  # a subpackage that can be called
            return import_module("crossmir.features")
        if name not in _MODULE_OF:
            raise AttributeError(f"module 'crossmir' has no attribute {name!r}")
        return getattr(import_module(f"crossmir.{_MODULE_OF[name]}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
