"""The inputs of these experiments beyond the study's own, and the species that have them."""

from collections.abc import Collection, Mapping

from crossmir.datasets.catalogue import mirbase, users_file
from crossmir.datasets.sources import Source
from crossmir.studies.detector.sources import GENOMES, MIRGENEDB

CURATED_PRECURSORS = MIRGENEDB[0]
"""A fixed copy of MirGeneDB, since its own addresses carry no version."""
KNOWN_HAIRPINS = (mirbase(22), CURATED_PRECURSORS)

_IN_MIRROR = {"cel": "worm", "dme": "fly", "hsa": "human", "ath": "arabidopsis"}


def genomes_of(given: Mapping[str, str], studied: Collection[str]) -> dict[str, Source]:
    """Return the genomes that the config gives, or else the mirror's, of the study's species in its order."""
    sources = {code: users_file(f"genomes/{code}.fa.gz", place) for code, place in given.items()}
    sources = sources or {code: GENOMES[name] for code, name in _IN_MIRROR.items()}
    return {code: sources[code] for code in studied if code in sources}
