"""Map libraries to a genome's pieces."""

from collections.abc import Callable, Iterable

import numpy as np

from crossmir.models.genome.pieces import Segment
from crossmir.parallel import ordered_map
from crossmir.reads.libraries import Libraries
from crossmir.reads.mapping import MappedPiece, Mapper, Mapping, Spans
from crossmir.sequences.encoding import pack


def map_libraries(
    pieces: Iterable[list[Segment]],
    libraries: Libraries,
    threads: int,
    show: Callable[[str], None] = lambda status: None,
) -> Mapping:
    """Return where the reads lie. A site's contig is the segment's ``contig_number``."""
    mapper = Mapper(libraries)

    def search(piece: list[Segment]) -> tuple[str, MappedPiece]:
        spans = np.array([(part.contig_number, part.offset, part.start, part.end) for part in piece])
        mapped = mapper.search(pack(part.sequence for part in piece), Spans(*spans.T))
        return f"Mapping reads at {piece[-1].contig}:{piece[-1].end:,}", mapped

    for status, mapped in ordered_map(search, pieces, threads):
        mapper.add(mapped)
        show(status)
    return mapper.finish()
