"""Taxa as users type them."""

import csv
from functools import cache

from crossmir.datasets.taxonomy import TAXONOMY, Lineage, lineages
from crossmir.errors import DataError
from crossmir.suggestions import suggest

_KINGDOMS = {"Metazoa": "animal", "Viridiplantae": "plant", "Viruses": "virus"}

# Everyday names, and scientific ones that are newer than the taxonomy table.
_OTHER_NAMES = {
    "Metazoa": ("animal", "animalia"),
    "Viridiplantae": ("plant", "plantae"),
    "Viruses": ("virus", "viral"),
    "Vertebrata": ("vertebrate",),
    "Mammalia": ("mammal",),
    "Primates": ("primate",),
    "Rodentia": ("rodent",),
    "Aves": ("bird",),
    "Actinopterygii": ("fish",),
    "Arthropoda": ("arthropod",),
    "Insecta": ("insect",),
    "Nematoda": ("nematode",),
    "Mollusca": ("mollusc",),
    "Lophotrochozoa": ("spiralia",),
    "Magnoliophyta": ("angiosperm", "magnoliopsida"),
    "Liliopsida": ("monocot",),
    "eudicotyledons": ("eudicot", "dicot"),
    "hsa": ("human",),
    "mmu": ("mouse",),
    "rno": ("rat",),
    "gga": ("chicken",),
    "dre": ("zebrafish",),
    "dme": ("fly", "fruit fly"),
    "cel": ("worm",),
    "osa": ("rice",),
    "zma": ("maize",),
    "ppt": ("physcomitrium patens",),
}


def resolve_taxon(text: str) -> Lineage:
    """Return the lineage down to a miRBase code or a taxon's name. An unknown species gives its genus.

    >>> [resolve_taxon(text)[-1].name for text in ("hsa", "plants", "drosophila_suzukii")]
    ['Homo sapiens', 'Viridiplantae', 'Drosophila']
    """
    if lineage := find_taxon(text):
        return lineage
    names = [*_by_name(), *(lineage[-1].name for lineage in _by_name().values())]
    hint = suggest(_spelling(text), names, "no species with known miRNAs belongs to it.", likeness=0.8)
    raise DataError(
        f"unknown taxon {text!r}: {hint} Give a miRBase code, a scientific name or the nearest clade, "
        "such as Diptera, Mammalia, Poaceae, animal or plant."
    )


def find_taxon(text: str) -> Lineage:
    """Like :func:`resolve_taxon`, but return an empty lineage for an unknown name."""
    known, words = _by_name(), _spelling(text).split()
    name = " ".join(words)
    if lineage := known.get(name) or known.get(name.removesuffix("s"), ()):
        return lineage
    if "virus" in name:  # 'Drosophila C virus' is no fly
        return ()
    for count in range(len(words) - 1, 0, -1):  # a strain's species, or a species' genus
        lineage = known.get(leading := " ".join(words[:count]), ())
        if lineage and lineage[-1].rank in ("genus", "species") and lineage[-1].name.lower() == leading:
            return lineage
    return ()


def kingdom_of(lineage: Lineage) -> str:
    """Return ``animal``, ``plant``, ``virus``, or an empty string for any other lineage."""
    return next((_KINGDOMS[taxon.name] for taxon in lineage if taxon.name in _KINGDOMS), "")


def name_at(lineage: Lineage, *ranks: str) -> str:
    """Return the lineage's name at the first of these ranks that it has, or an empty string."""
    return next((taxon.name for rank in ranks for taxon in lineage if taxon.rank == rank), "")


def _spelling(text: str) -> str:
    return " ".join(text.lower().replace("_", " ").replace("-", " ").split())


@cache
def _by_name() -> dict[str, Lineage]:
    known: dict[str, Lineage] = {}
    for lineage in lineages().values():
        for depth, taxon in enumerate(lineage, 1):  # so a genus comes before its subgenus of the same name
            known.setdefault(_spelling(taxon.name), lineage[:depth])
    with TAXONOMY.open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):  # miRBase's name is not always NCBI's
            known.setdefault(_spelling(row["name"]), lineages()[row["code"]])
    known |= lineages()
    return known | {other: known[name.lower()] for name, others in _OTHER_NAMES.items() for other in others}
