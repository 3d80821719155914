"""Small-RNA libraries as users have them, reduced to their distinct trimmed reads with counts."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

import numpy as np
from dnaio import SequenceRecord
from scipy.sparse import csc_array, csr_array

from crossmir.errors import DataError
from crossmir.parallel import chunked
from crossmir.reads.files import open_library
from crossmir.reads.headers import CountStyle, find_count_style
from crossmir.reads.keys import MAX_LENGTH, MIN_LENGTH, UNUSABLE, Integers, keys_of
from crossmir.reads.tally import Tally
from crossmir.reads.trimming import Trimming, find_trimming, parse_adapter
from crossmir.sequences.encoding import Packed, pack

_SAMPLE_BASES = 3_000_000  # at the start of a library, from which its layout is found
_BATCH_RECORDS = 500_000  # each distinct read of a batch is trimmed once
_MAX_SHARE_TOO_LONG = 0.95
_EXTENSIONS = re.compile(r"(\.(fastq|fq|fasta|fa|fna|fas|txt))?(\.(gz|bgz|bz2|xz|zst))?$", re.IGNORECASE)


class LibrarySummary(NamedTuple):
    """What a library turned out to be. All numbers are of reads, not of distinct sequences."""

    name: str
    path: str
    format: str
    count_style: str
    """How the headers give counts; empty unless the library is collapsed."""
    trimming: Trimming
    too_short: int
    too_long: int
    ambiguous: int
    sizes: dict[int, int]
    """The reads kept, by length."""
    doubts: tuple[str, ...]

    @property
    def kept(self) -> int:
        """The reads that were kept."""
        return sum(self.sizes.values())

    @property
    def reads(self) -> int:
        """The reads in the file."""
        return self.kept + self.too_short + self.too_long + self.ambiguous

    def __str__(self) -> str:
        collapsed = f" collapsed as {self.count_style}" if self.count_style else ""
        commonest = Counter(self.sizes).most_common(3)
        sizes = ", ".join(f"{length} nt {100 * reads / self.kept:.0f} %" for length, reads in commonest)
        return (
            f"{self.name}: {self.format}{collapsed}, {self.trimming}; "
            f"kept {self.kept:,} of {self.reads:,} reads ({sizes}); "
            f"{self.too_short:,} under {MIN_LENGTH} nt, {self.too_long:,} over {MAX_LENGTH} nt, "
            f"{self.ambiguous:,} with N"
        ) + "".join(f"; {doubt}" for doubt in self.doubts)


class Libraries(NamedTuple):
    """The distinct reads of all libraries, in alphabetical order. A read's number is its place there."""

    reads: Packed
    counts: csr_array
    """A row for each read and a column for each library."""
    totals: Integers
    """Each read's count in all libraries together."""
    summaries: tuple[LibrarySummary, ...]

    @property
    def names(self) -> list[str]:
        """The name of each library."""
        return [summary.name for summary in self.summaries]


def load_libraries(paths: Iterable[str | Path], adapter: str | None = None, threads: int = 1) -> Libraries:
    """Read, trim and count libraries. Each one's adapter is found unless ``adapter`` names it.

    A second thread decompresses; more do not help.
    """
    files = [Path(path) for path in paths]
    if not files:
        raise DataError("no library was given; give at least one FASTQ or FASTA file")
    named = None if adapter is None else parse_adapter(adapter)
    tally, summaries, columns = Tally(), [], []
    for path, name in zip(files, _library_names(files), strict=True):
        summaries.append(_count_library(path, name, named, tally, threads))
        columns.append(tally.close_library())
    reads, ranks = tally.sorted_reads()
    del tally
    rows = np.concatenate([ranks[numbers] for numbers, _ in columns])
    column_starts = np.cumsum([0, *(len(numbers) for numbers, _ in columns)], dtype=np.int32)
    values = np.concatenate([counts for _, counts in columns])
    del columns
    counts = csc_array((values, rows, column_starts), shape=(len(ranks), len(files))).tocsr()
    return Libraries(reads, counts, counts.sum(axis=1), tuple(summaries))


def _library_names(paths: Sequence[Path]) -> list[str]:
    """Name libraries for their files, and for their folders or order too where that tells them apart."""
    path, times = Counter(path.resolve() for path in paths).most_common(1)[0]
    if times > 1:
        raise DataError(f"{path}: the library is given {times} times; give it once")
    stems = [_EXTENSIONS.sub("", path.name) for path in paths]
    in_folders = [f"{path.absolute().parent.name}_{stem}" for path, stem in zip(paths, stems, strict=True)]
    numbered = [f"{stem}_{number}" for number, stem in enumerate(stems, 1)]
    return next(names for names in (stems, in_folders, numbered) if len(set(names)) == len(paths))


def _count_library(
    path: Path, name: str, named: Trimming | None, tally: Tally, threads: int
) -> LibrarySummary:
    by_length, ambiguous = np.zeros(MAX_LENGTH + 2, np.int64), 0
    with open_library(path, threads) as (file_format, records):
        first = next(chunked(records, lambda record: len(record) + 1, _SAMPLE_BASES), None)
        if not first:
            raise DataError("the file holds no reads; check the step that wrote it")
        style, doubts = find_count_style([read.name for read in first], [read.sequence for read in first])
        sample = _collapse(first, style)
        trimming = find_trimming(sample, named)
        _refuse_long_reads(sample, trimming)
        for batch in chain([sample], _batches(records, style)):
            inserts = pack(trimming.trim(batch))
            counts = np.fromiter(batch.values(), np.int64, len(batch))
            heads, tails = keys_of(*inserts)
            lengths, usable = inserts.lengths, heads != UNUSABLE
            has_n = ~usable & (lengths >= MIN_LENGTH) & (lengths <= MAX_LENGTH)
            ambiguous += int(counts[has_n].sum())
            np.add.at(by_length, np.minimum(lengths[~has_n], MAX_LENGTH + 1), counts[~has_n])
            usable &= counts > 0
            tally.add(heads[usable], tails[usable], counts[usable])
    summary = LibrarySummary(
        name=name,
        path=str(path),
        format=file_format,
        count_style=style.name if style else "",
        trimming=trimming,
        too_short=int(by_length[:MIN_LENGTH].sum()),
        too_long=int(by_length[-1]),
        ambiguous=ambiguous,
        sizes={size: int(by_length[size]) for size in range(MIN_LENGTH, MAX_LENGTH + 1) if by_length[size]},
        doubts=tuple(doubts),
    )
    if not summary.kept:
        raise DataError(
            f"{path}: none of its {summary.reads:,} reads is usable with {trimming}: "
            f"{summary.too_short:,} are under {MIN_LENGTH} nt, {summary.too_long:,} over {MAX_LENGTH} nt, "
            f"and {ambiguous:,} have letters other than A, C, G, T and U; "
            "give a small-RNA library, as it came from the sequencer"
        )
    return summary


def _collapse(records: Iterable[SequenceRecord], style: CountStyle | None) -> Counter[str]:
    if not style:
        return Counter(map(attrgetter("sequence"), records))
    counts: Counter[str] = Counter()
    for record in records:
        counts[record.sequence] += style.count(record.name)
    return counts


def _batches(records: Iterator[SequenceRecord], style: CountStyle | None) -> Iterator[Counter[str]]:
    while batch := _collapse(islice(records, _BATCH_RECORDS), style):
        yield batch


def _refuse_long_reads(sample: Counter[str], trimming: Trimming) -> None:
    inserts = zip(trimming.trim(sample), sample.values(), strict=True)
    too_long = sum(count for insert, count in inserts if len(insert) > MAX_LENGTH)
    if too_long > _MAX_SHARE_TOO_LONG * sample.total():
        raise DataError(
            f"with {trimming}, {100 * too_long / sample.total():.0f} % of the first reads are over "
            f"{MAX_LENGTH} nt, as in an mRNA or DNA library; "
            "give a small-RNA library, or name its adapter if this is one"
        )
