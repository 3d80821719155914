"""The known sources of hairpins and coding sequences."""

import csv
from functools import cache

from crossmir.datasets.sources import Source, is_address, local_path
from crossmir.errors import DataError
from crossmir.paths import project_file

MIRBASE_RECORDS = {
    20: {"hairpin": 24_521, "mature": 30_424},
    21: {"hairpin": 28_645, "mature": 35_828},
    22: {"hairpin": 38_589, "mature": 48_885},
}


def mirbase(release: int, kind: str = "hairpin") -> Source:
    """Return a release's ``hairpin`` or ``mature`` sequences. Release 21 is bundled."""
    bundled = project_file("resources", f"mirbase{release}", f"{kind}.fa.gz")
    address = f"https://www.mirbase.org/download_version_files/{release}/{kind}.fa"
    origin = str(bundled) if bundled.is_file() else address
    return Source(f"mirbase/{release}/{kind}.fa.gz", origin, MIRBASE_RECORDS[release][kind])


def mirgenedb(code: str) -> Source:
    """Return a species' precursors in MirGeneDB's current release."""
    address = f"https://mirgenedb.org/static/data/{code}/{code}-pre.fas"
    return Source(f"benchmarks/mirgenedb/{code}-pre.fa.gz", address)


def cds_of(code: str) -> Source:
    """Return a species' public coding sequences, whatever the species table says."""
    return Source(f"cds/{code}.fa.gz", _cds_addresses()[code])


@cache
def _cds_addresses() -> dict[str, str]:
    with project_file("resources", "cds_addresses.tsv").open(encoding="utf-8") as file:
        return {row["species"]: row["address"] for row in csv.DictReader(file, delimiter="\t")}


def users_file(name: str, place: str) -> Source:
    """Return a file that the config names by its path or address; ``name`` is its place in a mirror."""
    if "://" in place and not is_address(place):
        raise DataError(
            f"{place}: only http and https addresses work; Ensembl and NCBI serve the same paths there."
        )
    return Source(name, place if is_address(place) else local_path(place))
