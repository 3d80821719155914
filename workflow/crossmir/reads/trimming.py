"""Find what a kit added to the reads, from a sample of them, and take it off."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from statistics import median
from typing import NamedTuple

from cutadapt.adapters import BackAdapter

from crossmir.errors import DataError
from crossmir.reads.keys import MAX_LENGTH

_QIASEQ = "AACTGTAGGCACCATCAAT"
_QIASEQ_UMI_LENGTH = 12
_KITS = {
    "TGGAATTCTCGGGTGCCAAGG": "TruSeq Small RNA or NEXTflex",
    "AGATCGGAAGAGC": "NEBNext or TruSeq",
    _QIASEQ: "QIAseq",
    "CTGTAGGCACCATCAAT": "miRNA cloning linker 1",
    "ATCTCGTATGCCGTCTTCTGCTTG": "Illumina Small RNA 1.5",
    "TCGTATGCCGTCTTCTGCTTG": "Illumina Small RNA 1.0",
    "AAAAAAAAAA": "poly-A tail",
    "GGGGGGGGGG": "poly-G tail",
}
_SECOND_READ_ADAPTER = "GATCGTCGGACT"  # the start of the 5' adapter's other strand
_NAMED = re.compile(r"(?:(?P<front>N*)\.\.\.)?(?P<back>N*)(?P<adapter>[ACGT]{8,})?")
_POLY_G = re.compile(r"G{10,}$")  # what two-colour sequencers read past the end of a molecule
_WORD = 10  # bases of an adapter that are looked for
_SEARCHED_READS = 5000
_MIN_SHARE = 0.1  # of distinct reads that show an adapter, in a library that has one
_MIN_OVERLAP = 5
_MAX_RANDOM_BASES = 12


class Trimming(NamedTuple):
    """What surrounds the RNA in a read: random bases, the RNA, random bases, the adapter, a UMI."""

    adapter: str = ""
    random_5p: int = 0
    random_3p: int = 0
    umi: int = 0

    def __str__(self) -> str:
        kit = f" ({_KITS[self.adapter]})" if self.adapter in _KITS else ""
        parts = [f"adapter {self.adapter}{kit}" if self.adapter else "no adapter"]
        if self.random_5p or self.random_3p:
            parts.append(f"{self.random_5p} random bases before the RNA and {self.random_3p} after it")
        if self.umi:
            parts.append(f"a UMI of {self.umi} bases, which is not used")
        return ", ".join(parts)

    def trim(self, reads: Iterable[str]) -> list[str]:
        """Return the RNA of each read, as upper-case DNA."""
        adapter, front, back, _ = self
        finder = BackAdapter(adapter, min_overlap=_MIN_OVERLAP) if adapter else None
        adapter_start = adapter[: _WORD + 2]
        inserts = []
        for read in map(_as_dna, reads):
            end = read.find(adapter_start) if finder else -1  # spares most reads the alignment
            if end < 0:
                if finder and (match := finder.match_to(read)):
                    end = match.rstart
                else:
                    end = len(_POLY_G.sub("", read)) if read.endswith("GGGG") else len(read)
            inserts.append(read[front : max(end - back, 0)])
        return inserts


def _as_dna(text: str) -> str:
    return text.upper().replace("U", "T")


def parse_adapter(text: str) -> Trimming:
    """Read the user's adapter, with N for random bases and ``...`` for the RNA, or ``none``.

    >>> parse_adapter("NNNN...NNNNTGGAATTCTCGG")
    Trimming(adapter='TGGAATTCTCGG', random_5p=4, random_3p=4, umi=0)
    """
    if text.lower() == "none":
        return Trimming()
    if not text or not (named := _NAMED.fullmatch(_as_dna(text))):
        raise DataError(
            f"{text[:80]!r} is not an adapter; give at least its first 8 bases, as in TGGAATTCTCGG, "
            "or NNNN...NNNNTGGAATTCTCGG with random bases, or 'none'"
        )
    return Trimming(named["adapter"] or "", len(named["front"] or ""), len(named["back"]))


def find_trimming(sample: Mapping[str, int], named: Trimming | None) -> Trimming:
    """Return the trimming of a library, from its first reads with their counts and what the user named."""
    if named and not named.adapter:
        return named
    reads = [_as_dna(read) for read in list(sample)[:: len(sample) // _SEARCHED_READS + 1]]
    if not named:
        adapter = _find_adapter(reads)
    elif len(_positions(named.adapter, reads)) >= _MIN_SHARE / 10 * len(reads):
        adapter = named.adapter
    elif found := _find_adapter(reads):
        raise DataError(
            f"the adapter {named.adapter} is not in the reads, but {found} is; name that one, or leave it out"
        )
    else:
        adapter = ""  # one adapter is named for all libraries, and this one is trimmed already
    if named and adapter and (named.random_5p or named.random_3p):
        front, back = named.random_5p, named.random_3p
    else:
        inserts = list(zip(Trimming(adapter).trim(sample), sample.values(), strict=True))
        front = _random_bases(inserts)
        back = _random_bases([(insert[::-1], count) for insert, count in inserts])
        if not front and back < 4:  # cells add up to three bases of their own
            back = 0
    if _SECOND_READ_ADAPTER in adapter:
        raise DataError(
            "these are second reads of pairs, which show the RNA's other strand; give the R1 file alone"
        )
    has_umi = adapter.startswith(_QIASEQ[:_WORD])
    return Trimming(adapter, front, back, _QIASEQ_UMI_LENGTH if has_umi else 0)


def _positions(adapter: str, reads: list[str]) -> list[int]:
    return [position for read in reads if (position := read.find(adapter[:_WORD])) >= 0]


def _first_of_the_common(words: Iterable[str], reads: list[str], min_share: float) -> str:
    """Return the word that comes first in the reads, as later ones are the adapter's own continuation."""
    positions = {word: _positions(word, reads) for word in words}
    needed = max(min_share * len(reads), 0.75 * max(map(len, positions.values()), default=0))
    common = [word for word in positions if len(positions[word]) >= needed]
    return min(common, key=lambda word: median(positions[word]), default="")


def _find_adapter(reads: list[str]) -> str:
    if known := _first_of_the_common(_KITS, reads, _MIN_SHARE):
        return known
    lengths = sorted(map(len, reads))
    shortest, typical = lengths[len(reads) // 10], lengths[len(reads) // 2]
    looks_raw = typical > MAX_LENGTH or (typical >= 35 and shortest == lengths[-1])
    return _find_unknown_adapter(reads) if looks_raw else ""


def _find_unknown_adapter(reads: list[str]) -> str:
    """Return the first word that many reads share at varying places, as RNAs vary in length."""
    words = Counter(
        word
        for read in reads
        for word in {read[at : at + _WORD] for at in range(min(len(read), 80) - _WORD + 1)}
    )
    adapter_like = []
    for word, _ in words.most_common(80):
        positions = _positions(word, reads)
        # An abundant RNA is shared too, but nearly always lies at one place.
        if max(Counter(positions).values()) < 0.8 * len(positions) and median(positions) >= 15:
            adapter_like.append(word)
    adapter = _first_of_the_common(sorted(adapter_like), reads, 3 * _MIN_SHARE)
    while adapter and len(adapter) < 2 * _WORD:
        following = Counter(rest[0] for read in reads if (rest := read.partition(adapter)[2]))
        if not following or max(following.values()) < 0.8 * following.total():
            break
        adapter += following.most_common(1)[0][0]
    return adapter


def _random_bases(inserts: list[tuple[str, int]]) -> int:
    """Return how many first bases vary freely between reads that go on alike, and so hold the same RNA."""
    starts_of: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for insert, count in inserts:
        if len(anchor := insert[_MAX_RANDOM_BASES : _MAX_RANDOM_BASES + _WORD]) == _WORD:
            starts_of[anchor][insert[:_MAX_RANDOM_BASES]] += count
    abundant = sorted(starts_of.values(), key=Counter.total, reverse=True)[:30]
    abundant = [starts for starts in abundant if starts.total() >= 5]
    for place in range(_MAX_RANDOM_BASES if abundant else 0):
        if median(_agreement(starts, place) for starts in abundant) > 0.55:  # 0.25 if wholly random
            return place
    return _MAX_RANDOM_BASES if abundant else 0


def _agreement(starts: Counter[str], place: int) -> float:
    """Return the chance that two reads have the same base at a place."""
    bases: Counter[str] = Counter()
    for start, count in starts.items():
        bases[start[place]] += count
    return sum(count * (count - 1) for count in bases.values()) / (bases.total() * (bases.total() - 1))
