"""From records to a table with one row for each, in order and in bounded memory. All commands share this."""

from collections.abc import Callable, Generator, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import pandas as pd

from crossmir.errors import DataError
from crossmir.parallel import available_cores, chunked, ordered_map
from crossmir.sequences.fasta import Record
from crossmir.sequences.letters import count_ambiguous, normalise
from crossmir.sequences.noted import NotedRecord

Sequences = Iterable[str] | Iterable[Record] | Mapping[str, str]
"""Plain sequences (their ids are then 1, 2, ...), records from ``read_fasta``, or sequences by id."""

# Work is counted in cells of folding tables. A chunk is some 4,000 hairpins folded once each, enough to
# fill the lanes with like lengths, or 30 folded with 128 shuffles, so that a small file is shared too.
_CELLS_PER_CHUNK = 40_000_000
_CELLS_PER_ROW = 2_000


@dataclass(frozen=True)
class Scorer:
    """What a command computes."""

    score: Callable[[list[str]], pd.DataFrame]
    """Gives a row for each normalised sequence, also for an empty list. Threads call it concurrently.

    A column ``note``, if it has one, is joined to the rows' other notes.
    """
    max_length: int
    """A longer sequence is not scored."""
    folds: int = 1
    """About how many times each sequence is folded, which sets the size of a chunk."""
    refusal: Callable[[str], str] = lambda sequence: ""
    """Why a sequence is not to be scored, if there is a reason of the command's own."""


class _Row(NamedTuple):
    id: str
    sequence: str  # empty if it is not to be scored
    note: str


def score_records(
    records: Iterable[Record], scorer: Scorer, threads: int | None = None
) -> Generator[pd.DataFrame]:
    """Yield consecutive parts of the table: ``id``, the scorer's columns, then ``note``.

    A record that cannot be scored keeps its row, with missing values and the reason in ``note``.
    """

    def cost(row: _Row) -> int:
        return _CELLS_PER_ROW + len(row.id) + scorer.folds * len(row.sequence) ** 2

    chunks = chunked((_triage(record, scorer) for record in records), cost, _CELLS_PER_CHUNK)
    return ordered_map(partial(_score, scorer), chunks, available_cores() if threads is None else threads)


def score_sequences(sequences: Sequences, scorer: Scorer, threads: int | None = None) -> pd.DataFrame:
    """Return the whole table of :func:`score_records`, for sequences as a Python user holds them."""
    parts = list(score_records(as_records(sequences), scorer, threads))
    return pd.concat(parts, ignore_index=True) if parts else _score(scorer, [])


def as_records(sequences: Sequences) -> Generator[Record]:
    """Yield normalised records, from sequences as a Python user holds them."""
    if isinstance(sequences, str | Record):
        raise TypeError("expected several sequences: put a single one in a list, or use read_fasta on a file")
    named = sequences.items() if isinstance(sequences, Mapping) else enumerate(sequences, 1)
    for key, value in named:
        name, text = (value.id, value.sequence) if isinstance(value, Record) else (str(key), value)
        if not isinstance(text, str):
            raise TypeError(f"sequence {name}: expected text, not {type(text).__name__}")
        try:
            record = value if isinstance(value, Record) else Record(name, "", text)
            yield record._replace(sequence=normalise(text))
        except DataError as error:
            raise DataError(f"sequence {name}: {error}") from None


def _triage(record: Record, scorer: Scorer) -> _Row:
    length = len(record.sequence)
    notes = [record.description] if isinstance(record, NotedRecord) else []
    if length == 0:
        return _Row(record.id, "", f"not scored: {notes[0] if notes else 'the record has no sequence'}")
    if reason := scorer.refusal(record.sequence):
        return _Row(record.id, "", f"not scored: {reason}")
    if length > scorer.max_length:
        return _Row(record.id, "", f"not scored: {length:,} nt is over the limit of {scorer.max_length:,} nt")
    if ambiguous := count_ambiguous(record.sequence):
        notes.append(f"{ambiguous} of {length} bases ambiguous and left unpaired")
    return _Row(record.id, record.sequence, "; ".join(notes))


def _score(scorer: Scorer, rows: list[_Row]) -> pd.DataFrame:
    scored = [number for number, row in enumerate(rows) if row.sequence]
    values = scorer.score([rows[number].sequence for number in scored]).set_axis(scored)
    ids = pd.Series([row.id for row in rows], name="id", dtype="str")
    own_notes = values.pop("note").dropna().to_dict() if "note" in values else {}
    joined = ["; ".join(filter(None, (own_notes.get(number), row.note))) for number, row in enumerate(rows)]
    notes = pd.Series(joined, name="note", dtype="str")
    return pd.concat([ids, values.reindex(ids.index), notes], axis="columns")
