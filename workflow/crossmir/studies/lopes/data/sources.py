"""The files that a species' real hairpins and coding sequences come from."""

import re
from collections.abc import Iterable

from crossmir.datasets.bundled import cds_samples
from crossmir.datasets.catalogue import (
    MIRBASE_RELEASES,
    cds_at,
    mirbase,
    mirgenedb,
    users_file,
)
from crossmir.datasets.sources import Source
from crossmir.errors import DataError
from crossmir.studies.lopes.data.species import Species
from crossmir.suggestions import suggest

BUNDLED = "bundled"

_RELEASES = {f"mirbase{release}": release for release in MIRBASE_RELEASES}
_DATABASES = (*_RELEASES, "mirgenedb")


def _database(positives: str) -> str:
    """Return a database's name however it is typed, such as ``miRBase 22``."""
    return re.sub(r"[\s_-]", "", positives.lower())


def positives_source(species: Species) -> Source:
    """Return the file that holds a species' real hairpins."""
    database = _database(species.positives)
    if database in _RELEASES:
        return mirbase(_RELEASES[database])
    if database == "mirgenedb":
        return mirgenedb(species.species)
    owner = species.species if species.own_positives_file else "all"
    source = users_file(f"positives/{owner}.fa.gz", species.positives)
    if not source.on_disk and re.fullmatch(r"[\w ]+(\.\d+)?", species.positives):
        hint = suggest(database, _DATABASES)
        raise DataError(f"positives: {species.positives!r} is neither a file nor a known database; {hint}")
    return source


def id_prefix(species: Species) -> str:
    """Return the code that picks a species' ids from its positives' file, or nothing to take them all."""
    own_file = species.own_positives_file and _database(species.positives) not in _RELEASES
    return "" if own_file else species.species


def cds_source(species: Species) -> Source:
    """Return the coding sequences that a species' negatives are cut from: its own or its stand-in's."""
    code = species.cds_from
    if species.cds.lower() != BUNDLED:
        return cds_at(code, species.cds)
    samples = cds_samples()
    if code not in samples:
        raise DataError(
            f"cds: none is bundled for {code}, only for {', '.join(samples)}; give a file or address."
        )
    return cds_at(code, str(samples[code]))


def without_positives(species: Iterable[Species]) -> list[str]:
    """Return the codes of those whose positives are to come from MirGeneDB, which holds only animals."""
    return [
        row.species for row in species if _database(row.positives) == "mirgenedb" and row.kingdom != "animal"
    ]
