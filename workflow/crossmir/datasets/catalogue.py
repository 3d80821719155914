"""The known sources of hairpins and coding sequences."""

import csv
from functools import cache

from crossmir.datasets.bundled import HAIRPINS, MATURES, MIRBASE_RELEASE
from crossmir.datasets.sources import Source, address_hash, is_address, local_path
from crossmir.errors import DataError
from crossmir.paths import project_file

MIRBASE_RELEASES = ("20", "21", "22", "23.1")

_MIRBASE_RECORDS = {
    "20": {"hairpin": 24_521, "mature": 30_424},
    "21": {"hairpin": 28_645, "mature": 35_828},
    "22": {"hairpin": 38_589, "mature": 48_885},
}
_MIRBASE_SHA256 = {
    "20": {
        "hairpin": "cf5ee366b28c2cdecf0022d0770e34642ec93292be56ba7614fb9e7d8d104c74",
        "mature": "aa62f26f9cb8b21c0e47e28ed09b253eea7c3401b3b326d8b387eaebced736bd",
    },
    "21": {
        "hairpin": "fc5d600a3a934c3fb355c5ee46481661632747c2fb535ca8928b65324f114931",
        "mature": "30bc16c1d489d0342b50678c643fba736664e291870a35165640a27257aabb74",
    },
}
# miRBase's own host has lost old releases before.
_MIRBASE_COPIES = {
    "20": "https://raw.githubusercontent.com/maurete/pfc/45f3e79c8b989ef02547e80e79af7ad9479e6406"
    "/data/src/mirbase/20"
}
_ENSEMBL_ARCHIVES = {
    "https://ftp.ensembl.org/pub/": "https://ftp.ebi.ac.uk/pub/ensembl/",
    "https://ftp.ensemblgenomes.ebi.ac.uk/pub/": "https://ftp.ebi.ac.uk/pub/ensemblgenomes/",
}
# The animals of Lopes et al. 2016 that a copy of MirGeneDB was seen to hold. For any other, the host
# has to be asked.
IN_MIRGENEDB = (
    *("bfl", "cin", "cbr", "cel", "aae", "dme", "tca", "aca", "xtr", "gga"),
    *("cfa", "mdo", "mml", "hsa", "oan", "mmu", "rno", "bta", "dre"),
)


def mirbase(release: int | str, kind: str = "hairpin") -> Source:
    """Return a release's ``hairpin`` or ``mature`` sequences. Release 21 is bundled."""
    release = str(release)
    origin = f"https://www.mirbase.org/download_version_files/{release}/{kind}.fa"
    if release == str(MIRBASE_RELEASE):
        origin = str({"hairpin": HAIRPINS, "mature": MATURES}[kind])
    return Source(
        f"mirbase/{release}/{kind}.fa.gz",
        origin,
        records=_MIRBASE_RECORDS.get(release, {}).get(kind),
        sha256=_MIRBASE_SHA256.get(release, {}).get(kind),
        second_address=f"{_MIRBASE_COPIES[release]}/{kind}.fa.gz" if release in _MIRBASE_COPIES else None,
    )


def mirgenedb(code: str) -> Source:
    """Return a species' precursors in MirGeneDB's current release."""
    address = f"https://mirgenedb.org/static/data/{code}/{code}-pre.fas"
    return Source(f"benchmarks/mirgenedb/{code}-pre.fa.gz", address, unconfirmed=code not in IN_MIRGENEDB)


def cds_of(code: str) -> Source:
    """Return a species' public coding sequences, whatever the species table says."""
    return cds_at(code, _cds_addresses()[code])


def cds_at(code: str, place: str) -> Source:
    """Return a species' coding sequences at a path or address, which may be the public one."""
    name = f"cds/{code}.fa.gz"
    if place == _cds_addresses().get(code):
        return Source(name, place, second_address=_in_archive(place))
    return users_file(name, place)


def users_file(name: str, place: str) -> Source:
    """Return a file that the config names by its path or address."""
    if is_address(place):
        folder = f"own/{address_hash(place)}"
        return Source(name, place, second_address=_in_archive(place), mirror_folder=folder, unconfirmed=True)
    if "://" in place:
        raise DataError(
            f"{place}: only http and https addresses work; Ensembl and NCBI serve the same paths there."
        )
    return Source(name, local_path(place))


def _in_archive(address: str) -> str | None:
    """Return where the EBI keeps a copy of an Ensembl file."""
    for site, archive in _ENSEMBL_ARCHIVES.items():
        if address.startswith(site):
            return archive + address.removeprefix(site)
    return None


@cache
def _cds_addresses() -> dict[str, str]:
    with project_file("resources", "cds_addresses.tsv").open(encoding="utf-8") as file:
        return {row["species"]: row["address"] for row in csv.DictReader(file, delimiter="\t")}
