"""What a record's header says, in the styles of miRBase and MirGeneDB."""

import re
from functools import cache
from typing import NamedTuple

from crossmir.datasets.reference.taxa import find_taxon, kingdom_of, name_at
from crossmir.datasets.taxonomy import lineages, species_code

_MIRGENEDB = re.compile(
    r"(?P<gene>(?P<code>[A-Z][a-z]{2})-(?P<family>(?:Mir|Let|Lin|Lsy|Iab|Novel)-\d+|Bantam)(?:-[\w-]+?)?)"
    r"(?:_(?P<part>pre|pri|loop|[35]p)(?P<star>\*)?)?"
)
_MIRBASE = re.compile(
    r"(?P<code>[a-z][a-z0-9]{2,6})-(?:(?:MIR|miR)(?P<plant>\d+)"
    r"|(?P<stem>(?i:mir|let|lin|lsy))-(?:(?P<number>(?:iab-)?\d+)|(?P<viral>[A-Za-z]+\d*(?:-\d+(?!p))?))"
    r"|(?P<bantam>bantam))"
)
_ARM = re.compile(r"[-_]([35]p)(?:\.\d)?\*?$")
PART = re.compile(r"(?:[-_](?:[35]p(?:\.\d)?|pre|pri|mature|star)|\*)+$")
ACCESSION = re.compile(r"MI(?:MAT)?\d{7}")

# MirGeneDB has its own codes: its Hvu is a hydra, and miRBase's hvu is barley.
_SAME_IN_BOTH = frozenset(
    """Aae Aca Aga Ami Aqu Asu Bfl Bta Cbr Cel Cfa Cin Cja Cli Cpi Cpo Cte Dan Dme Dmo Dno Dpu Dre Dsi Dya Eca
    Gga Gmo Hme Hsa Isc Lgi Mdo Mml Mmr Mmu Nve Oan Ocu Pbv Pma Pmi Rno Sha Sko Sme Spu Tca Tgu Tni Xbo Xla
    Xtr""".split()  # noqa: SIM905
)
_NEAREST_CLADES = {
    "Bge": "Neoptera",
    "Bla": "Branchiostoma",
    "Bpl": "Protostomia",
    "Cgi": "Mollusca",
    "Cmi": "Gnathostomata",
    "Csc": "Arachnida",
    "Dma": "Daphnia",
    "Ebu": "Craniata",
    "Efe": "Annelida",
    "Emu": "Demospongiae",
    "Esc": "Mollusca",
    "Ete": "Eutheria",
    "Gja": "Squamata",
    "Hvu": "Hydra",
    "Lan": "Brachiopoda",
    "Lch": "Sarcopterygii",
    "Loc": "Neopterygii",
    "Lpo": "Chelicerata",
    "Mal": "Teleostei",
    "Mun": "Amphibia",
    "Npo": "Mollusca",
    "Obi": "Mollusca",
    "Ovu": "Mollusca",
    "Pfl": "Enteropneusta",
    "Spt": "Lepidosauria",
    "Sto": "Gnathostomata",
}


class Organism(NamedTuple):
    """A species' code, the nearest taxon that we have for it, and the groups that it counts for."""

    species: str
    taxon: str
    kingdom: str
    genus: str
    order: str


class Name(NamedTuple):
    """A header, parsed."""

    gene: str
    """What a precursor's name has in common with those of its matures."""
    stem: str
    """The family that the name implies, such as ``mir-98``; empty for a name in no known style."""
    arm: str
    star: bool
    mirgenedb: bool
    organism: Organism


def parse_name(name: str, description: str = "") -> Name:
    """Parse a header in any style.

    >>> [parse_name(name)[:4] for name in ("hsa-miR-34a-5p", "Hsa-Let-7-P1b_3p*", "ath-MIR156a", "x7")]
    ... # doctest: +NORMALIZE_WHITESPACE
    [('hsa-mir-34a', 'mir-34', '5p', False), ('Hsa-Let-7-P1b', 'let-7', '3p', True),
     ('ath-mir156a', 'MIR156', '', False), ('x7', '', '', False)]
    """
    if accession := ACCESSION.search(name):  # a header whose spaces were replaced
        name = name[: accession.start()].rstrip("_|") or name
    arm = match[1] if (match := _ARM.search(name)) else ""
    star = name.endswith(("*", "_star", "-star"))
    if match := _MIRGENEDB.fullmatch(name):
        code, stem = match["code"], match["family"].lower().replace("iab", "mir-iab")
        stem = f"{code}-{stem}" if stem.startswith("novel") else stem  # numbered anew in each species
        if code in _SAME_IN_BOTH:
            organism = _organism(code.lower(), code.lower())
        else:
            organism = _organism(code, _NEAREST_CLADES.get(code, "Metazoa"))
        return Name(match["gene"], stem, arm, star, True, organism)

    gene = PART.sub("", name).lower()
    if not (match := _MIRBASE.match(name)):
        code = species_code(gene) if "-" in gene else ""
        code = code if code in lineages() else ""
        return Name(gene, "", arm, star, False, _organism(code, code))
    code = taxon = match["code"]
    gene = re.sub(r"\.\d$", "", gene)  # one of several matures on an arm
    if code not in lineages():
        taxon = _guess_taxon(description, "Viridiplantae" if match["plant"] else "Metazoa")
    if match["plant"]:
        stem = f"MIR{match['plant']}"
    elif match["viral"]:  # unrelated viruses each have their mir-H1
        stem = f"{code}-mir-{match['viral']}"
    else:
        stem = match["bantam"] or f"{match['stem'].lower()}-{match['number']}"
    return Name(gene, stem, arm, star, False, _organism(code, taxon))


def _guess_taxon(description: str, kingdom: str) -> str:
    """Return the genus that a miRBase description names, or else a kingdom."""
    if "virus" in description.lower():
        return "Viruses"
    lineage = find_taxon(" ".join(ACCESSION.sub("", description).split()[:2]))
    return lineage[-1].name if lineage else kingdom


@cache
def _organism(species: str, taxon: str) -> Organism:
    lineage = find_taxon(taxon)
    genus = name_at(lineage, "genus") or species
    order = name_at(lineage, "order", "family") or genus
    return Organism(species, taxon, kingdom_of(lineage), genus, order)
