"""The files that a scan writes, by format."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TextIO

import pandas as pd

from crossmir.datasets.reference import Reference
from crossmir.defaults import MIN_PROBABILITY
from crossmir.models.detector.judge import Judge
from crossmir.models.detector.reading import KINGDOMS
from crossmir.models.genome.kingdom_check import kingdom_hints
from crossmir.models.genome.summaries import NOVELTIES, novelty, scan_caveats, summarise_loci
from crossmir.pages.candidates import write_candidate_report
from crossmir.pages.mature_names import with_mature_names
from crossmir.provenance import describe_file, file_name, provenance
from crossmir.sequences.region_writers import write_bed, write_gff3
from crossmir.sequences.regions import Region

_PAGE_COLUMNS = ("family", "nearest", "identity", "copies")


class Scan(NamedTuple):
    """The loci of a genome, with what its files say about them."""

    loci: pd.DataFrame
    genome_name: str
    reference: Reference
    summary: list[str]
    caveats: list[str]
    provenance: list[str]


def describe_scan(loci: pd.DataFrame, genome: str | Path, judge: Judge, settings: dict[str, Any]) -> Scan:
    """Add the summary, and the record of the inputs and ``settings``."""
    kingdom = KINGDOMS[judge.kingdoms[0]]
    summary = [*summarise_loci(loci), *kingdom_hints(genome, loci, judge)]
    caveats = scan_caveats(kingdom, settings["prior"], settings.get("min_probability", MIN_PROBABILITY))
    record = provenance("scan", {"genome": describe_file(genome), "kingdom": kingdom} | settings)
    return Scan(loci, file_name(genome), judge.reference, summary, caveats, record)


def locations(loci: pd.DataFrame) -> list[str]:
    """Return each locus' place as genome browsers write it."""
    return [Region(*row).location for row in loci[list(Region._fields)].itertuples(index=False)]


def page_table(loci: pd.DataFrame) -> pd.DataFrame:
    """Return loci as the page wants them: with a ``location``, and their novelty as the ``call``."""
    table = loci.drop(columns=["contig", "start", "end", "strand"]).assign(call=novelty(loci))
    table.insert(1, "location", locations(loci))
    return table


def write_records(records: pd.DataFrame, file: TextIO, provenance: Sequence[str]) -> None:
    """Write ``id``, ``description`` and ``sequence``. FASTA has no comments, so the first header has more."""
    remark = f" [{'; '.join(provenance)}]"
    for name, description, sequence in records[["id", "description", "sequence"]].itertuples(index=False):
        file.write(f">{name} {description}{remark}\n{sequence}\n")
        remark = ""


def _write_gff3(scan: Scan, file: TextIO) -> None:
    write_gff3(scan.loci.drop(columns=["length", "sequence", "structure"]), file, scan.provenance)


def _write_fasta(scan: Scan, file: TextIO) -> None:
    described = zip(locations(scan.loci), scan.loci["probability"], strict=True)
    descriptions = [f"{location} probability={probability:.3g}" for location, probability in described]
    write_records(scan.loci.assign(description=descriptions), file, scan.provenance)


def _write_report(scan: Scan, file: TextIO) -> None:
    write_candidate_report(
        page_table(with_mature_names(scan.loci, scan.reference)),
        file,
        title=f"Scan of {scan.genome_name}",
        notes=[*scan.summary, *scan.caveats],
        noun="loci",
        calls=NOVELTIES,
        listed=_PAGE_COLUMNS,
        provenance=scan.provenance,
    )


WRITERS: dict[str, Callable[[Scan, TextIO], None]] = {
    "gff3": _write_gff3,
    "bed": lambda scan, file: write_bed(scan.loci, file),
    "fasta": _write_fasta,
    "report": _write_report,
}
