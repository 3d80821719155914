"""Hints for misspelt names."""

from collections.abc import Collection
from difflib import get_close_matches


def suggest(word: object, valid: Collection[str], otherwise: str = "", likeness: float = 0.6) -> str:
    """Return the end of a message that offers the valid name nearest to a word.

    If none has that ``likeness``, it is ``otherwise``, or else a list of all names.

    >>> suggest("Seeds", ["name", "seed"])
    "did you mean 'seed'?"
    >>> suggest("has", ["sha", "hsa", "hma"])
    "did you mean 'hsa'?"
    """
    by_lower_case = {name.lower(): name for name in valid}
    typed = str(word).lower()
    # Species codes are so short that swapped letters would otherwise tie with unrelated codes.
    swapped = [name for name in by_lower_case if sorted(name) == sorted(typed)]
    swapped.sort(key=lambda name: sum(map(str.__ne__, name, typed, strict=True)))
    for nearest in swapped or get_close_matches(typed, by_lower_case, 1, likeness):
        return f"did you mean {by_lower_case[nearest]!r}?"
    return otherwise or f"choose from {', '.join(valid)}."
