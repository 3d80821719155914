"""How a source of records tells the user something about one of them."""

from crossmir.sequences.fasta import Record


class NotedRecord(Record):
    """A record whose description belongs in its row's ``note``: a caveat, or why it has no sequence."""

    __slots__ = ()
