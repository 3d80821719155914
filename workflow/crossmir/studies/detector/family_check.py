"""Check a reference's families and guides against MirGeneDB's, and its families against ``miFam.dat``."""

from collections.abc import Collection, Iterable, Mapping
from pathlib import Path

import pandas as pd
from xopen import xopen

from crossmir.datasets.reference import Reference
from crossmir.datasets.reference.names import parse_name
from crossmir.sequences.fasta import Record

_SAME_GENE_BASES = 40  # around the loop, where paralogues differ most


def read_mifam(path: str | Path) -> dict[str, str]:
    """Return the family of each hairpin that ``miFam.dat`` lists."""
    families, family = {}, ""
    with xopen(path, "rt", threads=0) as file:
        for line in file:
            if line.startswith("ID"):
                family = line.split()[1]
            elif line.startswith("MI"):
                families[line.split()[2]] = family
    return families


def check_families(
    reference: Reference, precursors: Iterable[Record], mifam: Mapping[str, str], species: Collection[str]
) -> pd.DataFrame:
    """Score the families of these species' hairpins in a reference made of miRBase, a row for each standard.

    ``right`` is the share of genes whose family's namesake belongs to the gene's own family in the standard.
    The namesake is the set of hairpins that bear the family's name, in any species; a gene is not counted if
    the standard has none of them. Pairs of genes in one family are the positives of ``precision`` and
    ``completeness``.
    """
    hairpins = reference.hairpins
    same = same_genes(reference, precursors).drop_duplicates("hairpin").set_index("hairpin")
    standards = {"MirGeneDB": same["family"], "miFam": hairpins["id"].map(mifam).dropna()}
    rows = []
    for standard, truth in standards.items():
        genes = hairpins.assign(truth=truth).dropna(subset="truth")
        namesakes = _namesakes(genes)
        genes = genes[genes["species"].isin(species)]
        named = namesakes.reindex(pd.MultiIndex.from_frame(genes[["kingdom", "family"]])).set_axis(
            genes.index
        )
        agreed = _pairs(genes, "family", "truth")
        rows.append(
            {
                "standard": standard,
                "genes": named.count(),
                "right": (named == genes["truth"])[named.notna()].mean(),
                "precision": agreed / max(_pairs(genes, "family"), 1),
                "completeness": agreed / max(_pairs(genes, "truth"), 1),
            }
        )
    return pd.DataFrame(rows)


def _namesakes(genes: pd.DataFrame) -> pd.Series:
    """Return, by kingdom and name, the ``truth`` of most of the hairpins that bear the name."""
    stems = genes["id"].map(lambda name: parse_name(name).stem)
    return genes.groupby(["kingdom", stems])["truth"].agg(lambda own: own.mode()[0])


def namesake_families(reference: Reference, precursors: Iterable[Record]) -> dict[str, str]:
    """Return the family in MirGeneDB that each of the reference's names for animal families stands for."""
    same = same_genes(reference, precursors).drop_duplicates("hairpin").set_index("hairpin")
    return _namesakes(reference.hairpins.assign(truth=same["family"]).dropna(subset="truth"))[
        "animal"
    ].to_dict()


def _pairs(genes: pd.DataFrame, *columns: str) -> int:
    sizes = genes.groupby(["kingdom", *columns]).size()
    return int((sizes * (sizes - 1) // 2).sum())


def same_genes(reference: Reference, precursors: Iterable[Record]) -> pd.DataFrame:
    """Pair MirGeneDB's precursors with the hairpins of their species that hold their middle.

    The columns are ``gene``, ``family`` (MirGeneDB's) and ``hairpin``.
    """
    by_species = {
        species: list(own["sequence"].items()) for species, own in reference.hairpins.groupby("species")
    }
    rows = []
    for record in precursors:
        name = parse_name(record.id)
        middle = record.sequence[max(0, len(record.sequence) - _SAME_GENE_BASES) // 2 :][:_SAME_GENE_BASES]
        hairpins = by_species.get(name.organism.species, ())
        rows += [(name.gene, name.stem, row) for row, sequence in hairpins if middle in sequence]
    return pd.DataFrame(rows, columns=["gene", "family", "hairpin"])


def true_guides(reference: Reference, precursors: Iterable[Record], guides: Iterable[Record]) -> pd.Series:
    """Return whether MirGeneDB has a guide on the arm of each mature whose gene it has."""
    arms = {(name.gene, name.arm) for name in (parse_name(record.id) for record in guides)}
    genes = same_genes(reference, precursors)
    genes = genes[genes["gene"].isin({gene for gene, _ in arms})]
    rows = reference.matures.reset_index(names="row").merge(genes[["hairpin", "gene"]], on="hairpin")
    rows["true"] = [pair in arms for pair in zip(rows["gene"], rows["arm"], strict=True)]
    return rows.groupby("row")["true"].any()


def check_guides(
    reference: Reference, precursors: Iterable[Record], guides: Iterable[Record], species: Collection[str]
) -> pd.DataFrame:
    """Count these species' matures by their ``guide``, with the share that are guides in MirGeneDB."""
    matures = reference.matures.assign(true=true_guides(reference, precursors, guides).astype(float))
    matures = matures[matures["species"].isin(species)]
    return matures.groupby("guide", as_index=False)["true"].agg(matures="count", guides="mean")
