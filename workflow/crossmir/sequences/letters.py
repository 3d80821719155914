"""What counts as a nucleotide sequence, whether it comes from a file or from Python."""

import re

from crossmir.errors import DataError

_IUPAC = "ACGURYSWKMBDHVN"
_SYNONYMS = {"T": "U", "X": "N"}
_GAPS = "-.~"
_AMINO_ACIDS_ONLY = frozenset("EFIJLOPQZ*")

_RNA_OF_LETTER = {letter: letter for letter in _IUPAC} | _SYNONYMS
_RNA_OF_BYTE = bytes(ord(_RNA_OF_LETTER.get(chr(byte).upper(), "?")) for byte in range(256))
_IGNORED_BYTES = f"{_GAPS} \t\n\r\v\f".encode()
_INVISIBLE = re.compile(r"[\s\u200b\ufeff]+")
_FOREIGN = re.compile(rf"[^{''.join(_RNA_OF_LETTER)}{re.escape(_GAPS)}\s]", re.IGNORECASE | re.ASCII)


def normalise(text: str, keep_positions: bool = False) -> str:
    """Return a sequence as upper-case RNA, with IUPAC codes kept and without spaces or alignment gaps.

    With ``keep_positions`` a gap becomes N instead, so that a genome's coordinates hold.

    >>> normalise("acg-t NRx"), normalise("acg-t NRx", keep_positions=True)
    ('ACGUNRN', 'ACGNUNRN')
    """
    for gap in _GAPS if keep_positions else "":
        text = text.replace(gap, "N")
    if not text.isascii():
        text = _INVISIBLE.sub("", text)
    letters = text.encode("ascii", "replace").translate(_RNA_OF_BYTE, _IGNORED_BYTES).decode()
    if "?" in letters:
        raise DataError(_name_foreign_character(text))
    return letters


def count_ambiguous(sequence: str) -> int:
    """Return how many bases of a normalised sequence are not A, C, G or U."""
    return len(sequence.encode().translate(None, b"ACGU"))


def _name_foreign_character(text: str) -> str:
    foreign = _FOREIGN.findall(text)
    problem = f"{foreign[0]!r} is not a nucleotide code"
    if foreign[0] == ">":
        return f"{problem}; start each header on a line of its own"
    if len(foreign) > 1 and set("".join(foreign).upper()) <= _AMINO_ACIDS_ONLY:
        return f"{problem} and this looks like protein; give RNA or DNA"
    return f"{problem}; remove it, or write N for an unknown base"
