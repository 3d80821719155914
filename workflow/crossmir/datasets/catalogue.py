"""The known sources of hairpins and coding sequences."""

import re

from crossmir.datasets.sources import Source, is_address, local_path
from crossmir.datasets.species import Species
from crossmir.errors import DataError
from crossmir.paths import project_file
from crossmir.schemas import suggest

BUNDLED = "bundled"

_MIRBASE_RECORDS = {
    20: {"hairpin": 24_521, "mature": 30_424},
    21: {"hairpin": 28_645, "mature": 35_828},
    22: {"hairpin": 38_589, "mature": 48_885},
}
_RELEASES = {f"mirbase{release}": release for release in _MIRBASE_RECORDS}
_DATABASES = (*_RELEASES, "mirgenedb")


def mirbase(release: int, kind: str = "hairpin") -> Source:
    """Return a release's ``hairpin`` or ``mature`` sequences. Release 21 is bundled."""
    bundled = project_file("resources", f"mirbase{release}", f"{kind}.fa.gz")
    address = f"https://www.mirbase.org/download_version_files/{release}/{kind}.fa"
    origin = str(bundled) if bundled.is_file() else address
    return Source(f"mirbase/{release}/{kind}.fa.gz", origin, _MIRBASE_RECORDS[release][kind])


def mirgenedb(code: str) -> Source:
    """Return a species' precursors in MirGeneDB's current release."""
    address = f"https://mirgenedb.org/static/data/{code}/{code}-pre.fas"
    return Source(f"benchmarks/mirgenedb/{code}-pre.fa.gz", address)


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


def users_file(name: str, place: str) -> Source:
    """Return a file that the config names by its path or address; ``name`` is its place in a mirror."""
    if "://" in place and not is_address(place):
        raise DataError(
            f"{place}: only http and https addresses work; Ensembl and NCBI serve the same paths there."
        )
    return Source(name, place if is_address(place) else local_path(place))
