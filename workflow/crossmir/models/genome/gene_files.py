"""The files that ``annotate`` writes."""

import re
from collections.abc import Callable
from typing import TextIO

import pandas as pd

from crossmir.models.genome.gene_set import GeneSet
from crossmir.models.genome.naming import mature_name
from crossmir.models.genome.outputs import locations, page_table, write_records
from crossmir.models.genome.summaries import NOVELTIES
from crossmir.pages.candidates import write_candidate_report
from crossmir.sequences.region_writers import write_gff3
from crossmir.tables import write_tsv

SUFFIXES = {
    "precursors": ".hairpin.fa",
    "matures": ".mature.fa",
    "genes": ".genes.tsv",
    "families": ".families.tsv",
    "report": ".html",
}

_ATTRIBUTES = ("evidence", "family", "seed", "guide", "nearest", "identity", "copies")
_READ_ATTRIBUTES = ("reads", "precision", "star_seen", "shares_reads", "meets_plant_criteria")
_PAGE_COLUMNS = ("family", "guide", "seed", "reads", "precision", "star_seen")


def files_beside(gff3: str) -> dict[str, str]:
    """Return the names of the files that go with a GFF3 file.

    >>> files_beside("out/bee.v2.gff3.gz")["matures"]
    'out/bee.v2.mature.fa'
    """
    stem = re.sub(r"(\.gff3?)?(\.(gz|bz2|xz|zst))?$", "", gff3, flags=re.IGNORECASE)
    return {name: stem + suffix for name, suffix in SUFFIXES.items()}


def _in_words(table: pd.DataFrame) -> pd.DataFrame:
    flags = table.select_dtypes(bool)
    return table.assign(**{name: flags[name].map({True: "yes", False: "no"}) for name in flags})


def _placed_matures(found: GeneSet) -> pd.DataFrame:
    parents = found.genes[["id", "contig", "strand"]].rename(columns={"id": "Parent"})
    return found.matures.join(parents, on="gene")


def _write_gff3(found: GeneSet, file: TextIO) -> None:
    genes, matures = _in_words(found.genes), _placed_matures(found)
    columns = ["id", "contig", "start", "end", "strand", "probability", *_ATTRIBUTES, *_READ_ATTRIBUTES]
    precursors = genes.filter(columns).assign(type="pre_miRNA", ID=genes["id"])
    children = matures.assign(
        type="miRNA", ID=list(map(mature_name, matures["Parent"], matures["arm"], strict=True))
    )
    # As objects, whole numbers stay whole beside the other type's empty cells.
    features = pd.concat([precursors.astype(object), children.drop(columns="gene").astype(object)])
    lengths = {contig: found.annotation.contigs[contig] for contig in genes["contig"]}
    features = features.assign(rank=pd.Index(list(lengths)).get_indexer(features["contig"]))
    in_order = features.sort_values(["rank", "start"], kind="stable").drop(columns="rank")
    write_gff3(in_order, file, found.provenance, lengths)


def _write_fasta(records: pd.DataFrame, kind: str, found: GeneSet, file: TextIO) -> None:
    described = [" ".join(filter(None, (place, found.organism, kind))) for place in locations(records)]
    write_records(records.assign(description=described).drop_duplicates("id"), file, found.provenance)


def _write_tsv(table: pd.DataFrame, found: GeneSet, file: TextIO) -> None:
    file.write(f"# {'; '.join(found.provenance)}\n")
    write_tsv(_in_words(table), file)


def _write_report(found: GeneSet, file: TextIO) -> None:
    table, libraries = page_table(_in_words(found.genes)), found.annotation.libraries
    write_candidate_report(
        table,
        file,
        title=f"miRNA genes of {found.organism}" if found.organism else "miRNA genes",
        notes=found.summary[len(libraries) :],
        noun="genes",
        calls=NOVELTIES,
        listed=_PAGE_COLUMNS,
        stacks=found.annotation.stacks,
        families=found.families,
        provenance=[*found.provenance, *libraries["summary"], *found.summary[: len(libraries)]],
    )


WRITERS: dict[str, Callable[[GeneSet, TextIO], None]] = {
    "gff3": _write_gff3,
    "precursors": lambda found, file: _write_fasta(found.genes, "stem-loop", found, file),
    "matures": lambda found, file: _write_fasta(_placed_matures(found), "", found, file),
    "genes": lambda found, file: _write_tsv(found.genes, found, file),
    "families": lambda found, file: _write_tsv(found.families, found, file),
    "report": _write_report,
}
