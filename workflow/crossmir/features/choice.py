"""From what users type to the names of features."""

from collections.abc import Sequence

from crossmir.errors import DataError
from crossmir.features.extract import FEATURES
from crossmir.features.sets import FEATURE_SETS
from crossmir.suggestions import suggest

_SETS = {name.casefold(): members for name, members in FEATURE_SETS.items()}


def chosen_features(choice: str | Sequence[str]) -> list[str]:
    """Return the features of a list of features and sets, each once. Text is split at commas and spaces.

    Only a set's name may come in any letter case.

    >>> chosen_features("dG, fs3,MFE")
    ['dG', 'MFEI1', 'MFEI2', 'dP', 'dQ', 'dD', 'dF', 'MFE']
    """
    words = choice.replace(",", " ").split() if isinstance(choice, str) else choice
    sets = ", ".join(FEATURE_SETS)
    if not words:
        raise DataError(f"name at least one feature, or one of the sets {sets}")
    names: list[str] = []
    for word in words:
        if word in FEATURES:
            names.append(word)
        elif word.casefold() in _SETS:
            names += _SETS[word.casefold()]
        else:
            hint = suggest(word, [*FEATURES, *FEATURE_SETS], "docs/features.md lists the features.")
            raise DataError(f"there is no feature or feature set {word!r}; {hint} The sets are {sets}")
    return list(dict.fromkeys(names))
