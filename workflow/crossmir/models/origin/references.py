"""Labelled hairpins: miRBase's, and a user's own, whose FASTA headers name their taxa."""

import re
from collections.abc import Iterable
from functools import cache

from crossmir.datasets.taxonomy import Lineage, Taxon, lineages, species_code
from crossmir.errors import DataError
from crossmir.models.origin.index import Labelled
from crossmir.sequences.fasta import Record
from crossmir.sequences.letters import normalise
from crossmir.suggestions import suggest

MIN_LENGTH, MAX_LENGTH = 35, 3_000
"""Bases in a hairpin; those of miRBase 21 have 39 to 2,354."""

_MIRBASE_DESCRIPTION = re.compile(r"MI\d+\b|$")


def label_mirbase(records: Iterable[Record]) -> list[Labelled]:
    """Label hairpins by the species code that starts their ids."""
    return [Labelled(record.id, record.sequence, lineages()[species_code(record.id)]) for record in records]


def label_references(records: Iterable[Record], source: str) -> list[Labelled]:
    """Label a user's hairpins by their descriptions, or by their ids if they are in miRBase's style."""
    labelled, taxa = [], dict(_ncbi_taxa())
    for number, record in enumerate(records, 1):
        try:
            sequence = normalise(record.sequence)
            if not MIN_LENGTH <= len(sequence) <= MAX_LENGTH:
                raise DataError(
                    f"{len(sequence):,} nt is outside the {MIN_LENGTH} to {MAX_LENGTH:,} nt of a hairpin; "
                    "give precursors only"
                )
            if _MIRBASE_DESCRIPTION.match(record.description) and species_code(record.id) in lineages():
                lineage = lineages()[species_code(record.id)]
            else:
                lineage = _read_label(record.description, taxa)
        except DataError as error:
            raise DataError(f"{source}, record {number} ({record.id[:80]!r}): {error}") from None
        labelled.append(Labelled(record.id, sequence, lineage))
    return labelled


def find_taxon(name: str, further: Iterable[Lineage] = ()) -> Lineage:
    """Return the lineage of a scientific name or a miRBase species code, in any letter case.

    >>> find_taxon("mammalia")[-1], find_taxon("hsa")[-1].name
    (Taxon(name='Mammalia', rank='class'), 'Homo sapiens')
    """
    taxa = _by_name(further) | _ncbi_taxa()
    if lineage := taxa.get(_key(name)) or lineages().get(_key(name)):
        return lineage
    names = [lineage[-1].name for lineage in taxa.values()]
    hint = suggest(_key(name), names, "name a wider one, such as Mammalia or Viridiplantae", likeness=0.7)
    raise DataError(f"no reference hairpin belongs to a taxon {name!r}; {hint}")


def _read_label(label: str, taxa: dict[str, Lineage]) -> Lineage:
    """Hang the names that follow the last known one below it, and add them to ``taxa``."""
    names = [" ".join(words) for name in label.split(";") if (words := name.replace("_", " ").split())]
    genus = names[-1].split()[0] if names else ""
    if _key(genus) in taxa and _key(names[-1]) not in taxa:
        names.insert(-1, genus)
    known = [position for position, name in enumerate(names) if _key(name) in taxa]
    if not known:
        raise DataError(
            f"the header names no known taxon in {label[:80]!r}; after the id, write a lineage "
            "that holds a taxon of miRBase, as in '>id Insecta;Coleoptera;Dendroctonus ponderosae'"
        )
    lineage = taxa[_key(names[known[-1]])]
    if above := [names[k] for k in known if taxa[_key(names[k])][-1] not in lineage]:
        raise DataError(f"{lineage[-1].name} is not within {above[0]}; correct the lineage in the header")
    for name in names[known[-1] + 1 :]:
        is_species = name == names[-1] and len(name.split()) == 2
        lineage = taxa[_key(name)] = (*lineage, Taxon(name, "species" if is_species else "no rank"))
    return lineage


def _key(name: str) -> str:
    return " ".join(name.replace("_", " ").casefold().split())


@cache
def _ncbi_taxa() -> dict[str, Lineage]:
    return _by_name(lineages().values())


def _by_name(tips: Iterable[Lineage]) -> dict[str, Lineage]:
    """Of two taxa with one name, such as the genus and subgenus Drosophila, keep the wider."""
    taxa = {tip[:depth] for tip in tips for depth in range(1, len(tip) + 1)}
    return {_key(lineage[-1].name): lineage for lineage in sorted(taxa, key=lambda t: (-len(t), t))}
