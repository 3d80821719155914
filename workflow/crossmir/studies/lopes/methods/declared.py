"""The methods of the setting ``lopes.methods``."""

import re
from collections.abc import Mapping
from contextlib import suppress
from math import isfinite
from typing import Any, NamedTuple

from crossmir.errors import DataError

SEQUENCE = "sequence"
"""In place of features: the learner gets the hairpins themselves."""
TRAINED = "trained"
"""In place of a threshold: each training sample picks its own."""

_WORDS = {"true": True, "false": False, "null": None, "None": None}


class Learned(NamedTuple):
    """A classifier that the study fits on each training sample."""

    features: str | list[str]
    learner: str
    params: Mapping[str, Any] = {}
    scale: bool = True


class Scored(NamedTuple):
    """An outside tool, known by a table of its scores."""

    scores: str
    column: str = "score"
    threshold: float | str | None = None
    lower_is_real: bool = False


def read_method(settings: Mapping[str, Any]) -> Learned | Scored:
    """Return the method that some settings describe. They have passed the schema."""
    kind = Scored if "scores" in settings else Learned
    if strays := [key for key in settings if key not in kind._fields]:
        other = "a learner, not with scores" if kind is Scored else "scores, which this method lacks"
        raise DataError(f"{strays[0]!r} goes with {other}.")
    if kind is Learned:
        if absent := [key for key in ("features", "learner") if key not in settings]:
            raise DataError(f"{absent[0]!r} is missing; give features and a learner, or else scores.")
        return Learned(**{**settings, "params": _typed(settings.get("params", {}))})
    method = Scored(**{**settings, "threshold": _typed(settings.get("threshold"))})
    if isinstance(method.threshold, str) and method.threshold != TRAINED:
        raise DataError(f"the threshold {method.threshold!r} is neither a number nor the word {TRAINED}.")
    return method


def methods_of(config: Mapping[str, Any], kind: type) -> dict[str, Any]:
    """Return a checked config's methods of one kind, by name."""
    methods = {name: read_method(settings) for name, settings in config["lopes"]["methods"].items()}
    return {name: method for name, method in methods.items() if isinstance(method, kind)}


def _typed(value: Any) -> Any:
    """Undo what makes text of values: ``--config`` does it to all, and YAML to numbers such as 1e-3.

    >>> _typed({"C": "1e-3", "sizes": ["8"], "share": "1.0", "warm": "False", "kernel": "rbf"})
    {'C': 0.001, 'sizes': [8], 'share': 1.0, 'warm': False, 'kernel': 'rbf'}
    """
    if isinstance(value, Mapping):
        return {_typed(key): _typed(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_typed(item) for item in value]
    if not isinstance(value, str):
        return value
    if re.fullmatch(r"[-+]?\d+", value):
        return int(value)
    with suppress(ValueError):
        if isfinite(number := float(value)):
            return number
    return _WORDS.get(value, _WORDS.get(value.lower(), value))
