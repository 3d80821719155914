"""The files that a species' real hairpins and coding sequences come from."""

import re

from crossmir.datasets.catalogue import MIRBASE_RECORDS, mirbase, mirgenedb, users_file
from crossmir.datasets.sources import Source
from crossmir.errors import DataError
from crossmir.paths import project_file
from crossmir.studies.lopes.data.species import Species
from crossmir.suggestions import suggest

BUNDLED = "bundled"

_RELEASES = {f"mirbase{release}": release for release in MIRBASE_RECORDS}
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
    name = f"cds/{species.cds_from}.fa.gz"
    if species.cds.lower() != BUNDLED:
        return users_file(name, species.cds)
    path = project_file("resources", name)
    if not path.is_file():
        bundled = ", ".join(sorted(file.name.partition(".")[0] for file in path.parent.glob("*.fa.gz")))
        raise DataError(
            f"cds: none is bundled for {species.cds_from}, only for {bundled}; give a file or address."
        )
    return Source(name, str(path))
