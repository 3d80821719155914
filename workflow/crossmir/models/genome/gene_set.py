"""From the settings of ``annotate`` to all that it delivers: named genes, matures, families and a summary."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from crossmir.datasets.reference import Reference, expected_families, kingdom_of, load_reference
from crossmir.datasets.reference.families import name_order
from crossmir.defaults import GENE_PROBABILITY
from crossmir.errors import DataError
from crossmir.models.detector.homology import ARMS
from crossmir.models.detector.model import Detector, load_detector
from crossmir.models.genome.annotation import Annotation, annotate_genome
from crossmir.models.genome.kingdom_check import kingdom_hints
from crossmir.models.genome.naming import name_genes, name_matures, naming_code
from crossmir.models.genome.search import genome_judge
from crossmir.models.genome.summaries import FOUND, MISSING, summarise_families, summarise_genes
from crossmir.parallel import available_cores
from crossmir.provenance import describe_file, judge_settings, provenance
from crossmir.reads.libraries import load_libraries

_LEADING = (
    *("id", "contig", "start", "end", "strand", "probability", "evidence", "family", "seed", "guide"),
    *("name_5p", "mature_5p", "name_3p", "mature_3p", "nearest", "identity", "copies"),
)
_WITH_READS = (
    *("reads", "reads_5p", "reads_3p", "precision", "star_seen", "shares_reads"),
    *("meets_plant_criteria", "reads_log_ratio"),
)
_TRAILING = ("structure_probability", "mfe", "sequence", "structure")
_SEED = slice(1, 8)


class Settings(NamedTuple):
    """The inputs and options of ``annotate``."""

    genome: str | Path
    reads: Sequence[str | Path] = ()
    adapter: str | None = None
    species: str | None = None
    code: str | None = None
    reference: Sequence[str | Path] = ()
    without: Sequence[str] = ()
    model: Detector | str | Path | None = None
    min_probability: float = GENE_PROBABILITY


class GeneSet(NamedTuple):
    """An annotation as users get it. Coordinates are as in BED."""

    genes: pd.DataFrame
    matures: pd.DataFrame
    """``gene`` (its row), ``arm``, ``id``, ``start``, ``end``, ``sequence``, ``guide`` and any ``reads``."""
    families: pd.DataFrame
    """``family``, ``expected``, ``status``, ``genes`` (their number) and ``names``."""
    annotation: Annotation
    organism: str
    """The species' name, or nothing if only a clade was given."""
    summary: list[str]
    provenance: list[str]


def build_gene_set(
    settings: Settings,
    threads: int | None = None,
    show: Callable[[str], None] = lambda status: None,
    say: Callable[[str], None] = lambda line: None,
) -> GeneSet:
    """Annotate a genome. ``show`` gets progress, and ``say`` each line of the summary once it is known."""
    code, model = naming_code(settings.species, settings.code), settings.model
    reference = load_reference(settings.reference, without=settings.without, species=settings.species)
    _check(settings, reference)
    judge = genome_judge(model if isinstance(model, Detector) else load_detector(model), reference)
    libraries = None
    if settings.reads:
        show("Reading the libraries")
        libraries = load_libraries(settings.reads, settings.adapter, threads or available_cores())
        for library in libraries.summaries:
            say(str(library))
    annotation = annotate_genome(
        settings.genome,
        judge,
        libraries,
        threads=threads,
        min_probability=settings.min_probability,
        show=show,
    )

    genes = annotation.genes.assign(id=pd.array(name_genes(annotation.genes, reference, code), "str"))
    genes = genes.join(name_matures(genes, reference, code)).assign(seed=_seeds(genes))
    families = _families(genes, reference)
    organism = _organism(settings.species, reference)
    summary = [
        *summarise_genes(genes, annotation.contigs, annotation.libraries),
        summarise_families(families, organism or (reference.lineage[-1].name if reference.lineage else None)),
        *kingdom_hints(settings.genome, genes, judge),
    ]
    for line in summary:
        say(line)
    table = _table(genes, annotation)
    return GeneSet(
        table, _matures(genes), families, annotation, organism, summary, _provenance(settings, code)
    )


def _check(settings: Settings, reference: Reference) -> None:
    """Refuse at once what would fail, or find nothing, only after the libraries were read."""
    if settings.genome != "-" and not Path(settings.genome).exists():
        raise DataError(f"{settings.genome}: no such file; give the genome as FASTA")
    if not settings.reads and settings.adapter:
        raise DataError("an adapter was named, but no library; give the reads too")
    if not settings.reads and reference.matures.empty:
        raise DataError(
            "with neither known miRNAs nor reads there is no evidence; give one of them, or use scan"
        )
    if reference.lineage and not kingdom_of(reference.lineage):
        raise DataError(
            f"{reference.lineage[-1].name} is not among the animals, plants or viruses; "
            "give one of those, or a clade within them"
        )


def _provenance(settings: Settings, code: str) -> list[str]:
    inputs = {
        "genome": describe_file(settings.genome),
        "reads": ", ".join(map(describe_file, settings.reads)),
        "adapter": settings.adapter,
    }
    judged = judge_settings(settings.model, settings.reference, settings.without, settings.species)
    return provenance(
        "annotate", inputs | judged | {"code": code, "min_probability": settings.min_probability}
    )


def _organism(species: str | None, reference: Reference) -> str:
    if species is None or not naming_code(species):
        return ""
    taxon = reference.lineage[-1]
    return " ".join(species.replace("_", " ").split()).capitalize() if taxon.rank == "genus" else taxon.name


def _seeds(genes: pd.DataFrame) -> pd.Series:
    """Return bases 2 to 8 of the guide or, where none is named, of the matures that the reference has."""
    seeds = [
        genes[f"mature_{arm}"]
        .str[_SEED]
        .where(genes["guide"].isin((arm, "both")) | (genes["guide"].eq("") & genes[f"known_{arm}"].ge(0)), "")
        for arm in ARMS
    ]
    return (seeds[0] + "/" + seeds[1]).str.strip("/")


def _table(genes: pd.DataFrame, annotation: Annotation) -> pd.DataFrame:
    counts = annotation.counts.set_index(["gene", "library", "arm"])["reads"].to_dict()
    by_library = {
        f"reads_{arm}.{library}": np.array([counts[gene, library, arm] for gene in genes.index], np.int64)
        for library in annotation.libraries["name"]
        for arm in ARMS
    }
    of_reads = [*genes.filter(_WITH_READS), *by_library] if by_library else []
    return genes.join(pd.DataFrame(by_library, genes.index))[[*_LEADING, *of_reads, *_TRAILING]]


def _matures(genes: pd.DataFrame) -> pd.DataFrame:
    arms = []
    for arm in ARMS:
        own = genes[genes[f"mature_{arm}"] != ""]
        first, length = own[f"start_{arm}"], own[f"mature_{arm}"].str.len()
        start = (own["start"] + first).where(own["strand"] == "+", own["end"] - first - length)
        columns = {
            "gene": own.index,
            "arm": arm,
            "id": own[f"name_{arm}"],
            "start": start,
            "end": start + length,
            "sequence": own[f"mature_{arm}"],
            "guide": own["guide"]
            .isin((arm, "both"))
            .map({True: "yes", False: "no"})
            .where(own["guide"] != ""),
        }
        arms.append(pd.DataFrame(columns | ({"reads": own[f"reads_{arm}"]} if "reads" in genes else {})))
    return pd.concat(arms).sort_values("gene", kind="stable", ignore_index=True)


def _families(genes: pd.DataFrame, reference: Reference) -> pd.DataFrame:
    expected = expected_families(reference, reference.lineage) if reference.lineage else []
    members = {family: own.tolist() for family, own in genes.groupby("family")["id"] if family}
    others = sorted(map(str, members.keys() - set(expected)), key=name_order)
    rows = [
        (family, family in expected, FOUND if own else MISSING, len(own), ",".join(own))
        for family in (*expected, *others)
        for own in [members.get(family, [])]
    ]
    return pd.DataFrame(rows, columns=["family", "expected", "status", "genes", "names"]).astype(
        {"family": "str", "expected": bool, "status": "str", "genes": np.int64, "names": "str"}
    )
