"""The bundled genes that FS5's motifs were mined from, which no study may draw on."""

from crossmir.seeds import derive_seed

RESERVED_IN = ("hsa", "dme")
"""The species whose bundled coding sequences hold reserved genes."""


def is_reserved(record_id: str) -> bool:
    """Tell whether a gene is in the reserved tenth, by a hash of its id that no setting changes."""
    return derive_seed(0, "reserved", record_id) % 10 == 0
