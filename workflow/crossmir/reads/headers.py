"""Tell whether a library is collapsed, and where its headers hold the counts."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from crossmir.errors import DataError


class CountStyle(NamedTuple):
    """A way to write a read's count in its header."""

    name: str
    pattern: re.Pattern[str]

    def count(self, header: str) -> int:
        """Return the count in a header."""
        if found := self.pattern.search(header):
            return int(found[1])
        raise DataError(
            f"other headers give a count as {self.name}, but {header[:80]!r} does not; "
            "give libraries of different styles as separate files"
        )


_MARKED_STYLES = (
    CountStyle("_xCOUNT", re.compile(r"^\S*_x(\d{1,12})(?:\s|$)")),
    CountStyle(";size=COUNT", re.compile(r";size=(\d{1,12})\b")),
    CountStyle("count=COUNT", re.compile(r"[_\s;]count=(\d{1,12})\b")),
    CountStyle("SEQ(COUNT)", re.compile(r"^[ACGTUNacgtun]+\((\d{1,12})\)(?:\s|$)")),
)
# The last number of these may as well be a serial number, a length or a place on the flow cell.
_BARE_STYLES = (
    CountStyle("NAME_COUNT", re.compile(r"^\S+_(\d{1,12})(?:\s|$)")),
    CountStyle("NAME-COUNT", re.compile(r"^\S+-(\d{1,12})(?:\s|$)")),
    CountStyle("NAME(COUNT)", re.compile(r"^\S+\((\d{1,12})\)(?:\s|$)")),
    CountStyle("NAME COUNT", re.compile(r"^\S+\s+(\d{1,12})\s*$")),
)
_REMEDY = "each record counts once. If the file is collapsed, end each name in _xCOUNT"
_SURE_TO_REPEAT = 1000  # so many small-RNA reads always hold one sequence twice


def find_count_style(headers: Sequence[str], sequences: Sequence[str]) -> tuple[CountStyle | None, list[str]]:
    """Return the style of a library's first records, or None if each is one read, and any doubt about it."""
    for style in _MARKED_STYLES:
        if style.pattern.search(headers[0]) or style.pattern.search(headers[-1]):
            return style, []
    for style in _BARE_STYLES:
        if all(map(style.pattern.search, headers)):
            numbers = list(map(style.count, headers))
            if _are_serial(numbers) or numbers == list(map(len, sequences)) or set(numbers) == {1}:
                continue
            if _are_counts(numbers):
                return style, []
            return None, [f"the number that ends {headers[0][:80]!r} may or may not be a count; {_REMEDY}"]
    if len(set(sequences)) == len(sequences) >= _SURE_TO_REPEAT and max(map(len, sequences)) < 50:
        return None, [f"no sequence comes twice, yet the headers give no counts; {_REMEDY}"]
    return None, []


def _are_serial(numbers: list[int]) -> bool:
    """Tell whether the numbers rise, but for restarts where files were joined, or fall one by one."""
    steps = [after - before for before, after in pairwise(numbers)]
    return len(steps) > 0 and (sum(step > 0 for step in steps) >= 0.9 * len(steps) or set(steps) == {-1})


def _are_counts(numbers: list[int]) -> bool:
    """Tell whether the numbers fall, or the smallest is clearly the commonest, as most reads are rare."""
    frequencies = Counter(numbers)
    if len(frequencies) == 1:
        return False
    if numbers == sorted(numbers, reverse=True):
        return True
    of_smallest = frequencies.pop(min(numbers))
    return of_smallest >= 0.05 * len(numbers) and of_smallest > 1.1 * max(frequencies.values())
