"""The files that a scan writes, by format."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple, TextIO

import pandas as pd

from crossmir.models.detector.judge import Judge
from crossmir.models.detector.reading import KINGDOMS
from crossmir.models.genome.kingdom_check import kingdom_hints
from crossmir.models.genome.summaries import NOVELTIES, novelty, summarise_loci
from crossmir.pages.candidates import write_candidate_report
from crossmir.provenance import describe_file, provenance
from crossmir.sequences.region_formats import write_bed, write_gff3
from crossmir.sequences.regions import Region

_PAGE_COLUMNS = ("family", "location", "nearest", "identity", "copies", "length", "mfe")


class Scan(NamedTuple):
    """The loci of a genome, with what its files say about them."""

    loci: pd.DataFrame
    summary: list[str]
    provenance: list[str]


def describe_scan(loci: pd.DataFrame, genome: str | Path, judge: Judge, settings: dict[str, object]) -> Scan:
    """Add the summary, and the record of the inputs and ``settings``."""
    searched = {"genome": describe_file(genome), "kingdom": KINGDOMS[judge.kingdoms[0]]}
    summary = [*summarise_loci(loci), *kingdom_hints(genome, loci, judge)]
    return Scan(loci, summary, provenance("scan", searched | settings))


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
        page_table(scan.loci),
        file,
        title="Genome scan",
        notes=[*scan.summary, "A locus is a candidate until small-RNA reads confirm it and its strand."],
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
