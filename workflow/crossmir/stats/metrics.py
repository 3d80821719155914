"""Measures of a two-class test, from its counts of true and false positives and negatives."""

import numpy as np
import pandas as pd

COUNTS = ["tp", "fn", "tn", "fp"]


def accuracy(counts: pd.DataFrame) -> pd.Series:
    """Return (tp + tn) / (tp + fn + tn + fp) for each row, as a fraction."""
    tp, fn, tn, fp = (counts[name].astype(float) for name in COUNTS)
    return ((tp + tn) / (tp + fn + tn + fp)).rename("accuracy")


def classification_metrics(counts: pd.DataFrame) -> pd.DataFrame:
    """Return six measures for each row of a table with the columns tp, fn, tn and fp.

    - ``accuracy`` = (tp + tn) / all
    - ``sensitivity`` = tp / (tp + fn) and ``specificity`` = tn / (tn + fp)
    - ``precision`` = tp / (tp + fp)
    - ``f_measure`` = 2 tp / (2 tp + fp + fn), the harmonic mean of precision and sensitivity
    - ``mcc`` = (tp tn - fp fn) / sqrt((tp + fp)(tp + fn)(tn + fp)(tn + fn)) (Matthews 1975)

    All are fractions. One with nothing to divide by is missing, except that the MCC is then 0, its limit.

    >>> classification_metrics(pd.DataFrame({"tp": [8], "fn": [2], "tn": [6], "fp": [4]})).round(2)
       accuracy  sensitivity  specificity  precision  f_measure   mcc
    0       0.7          0.8          0.6       0.67       0.73  0.41
    """
    tp, fn, tn, fp = (counts[name].astype(float) for name in COUNTS)  # products overflow small integers
    margins = (tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)
    return pd.DataFrame(
        {
            "accuracy": accuracy(counts),
            "sensitivity": tp / (tp + fn),
            "specificity": tn / (tn + fp),
            "precision": tp / (tp + fp),
            "f_measure": 2 * tp / (2 * tp + fp + fn),
            "mcc": ((tp * tn - fp * fn) / np.sqrt(margins)).mask(margins == 0, 0.0),
        }
    )
