"""The files that a scan writes, by format."""

from collections.abc import Callable
from typing import TextIO

import pandas as pd

from crossmir.models.detector.precursors import HOMOLOGUE, KNOWN, STRUCTURE
from crossmir.pages.candidates import write_candidate_report
from crossmir.sequences.region_formats import write_bed, write_gff3
from crossmir.sequences.regions import Region


def _locations(loci: pd.DataFrame) -> list[str]:
    return [Region(*row).location for row in loci[list(Region._fields)].itertuples(index=False)]


def _write_gff3(loci: pd.DataFrame, file: TextIO) -> None:
    write_gff3(loci.drop(columns=["length", "sequence", "structure"]), file)


def _write_fasta(loci: pd.DataFrame, file: TextIO) -> None:
    for locus, location in zip(loci.itertuples(), _locations(loci), strict=True):
        file.write(f">{locus.id} {location} probability={locus.probability:.3g}\n{locus.sequence}\n")


def _write_report(loci: pd.DataFrame, file: TextIO) -> None:
    table = loci.assign(location=_locations(loci)).drop(columns=["contig", "start", "end", "strand"])
    calls = KNOWN, HOMOLOGUE, "new"
    table["call"] = table.pop("evidence").replace(STRUCTURE, "new")
    notes = ["A locus is a candidate until small-RNA reads confirm it and its strand."]
    write_candidate_report(table, file, title="Genome scan", notes=notes, calls=calls)


WRITERS: dict[str, Callable[[pd.DataFrame, TextIO], None]] = {
    "gff3": _write_gff3,
    "bed": write_bed,
    "fasta": _write_fasta,
    "report": _write_report,
}
