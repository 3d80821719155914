"""The runs of ``annotate`` that are scored. Each has a detector that saw none of its genome's genes."""

import resource
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import pandas as pd

from crossmir.studies.detector.folds import VALIDATION


class Organism(NamedTuple):
    """A species, the clade that is left out of the reference, and the fold whose detector never saw it."""

    name: str
    code: str
    clade: str
    fold: str


ORGANISMS = {
    "worm": Organism("Caenorhabditis elegans", "cel", "Caenorhabditis", VALIDATION),
    "fly": Organism("Drosophila melanogaster", "dme", "Drosophila", "test1"),
    "human": Organism("Homo sapiens", "hsa", "Primates", "test2"),
    "arabidopsis": Organism("Arabidopsis thaliana", "ath", "Brassicaceae", "test2"),
}
SPLITS = {"validation": ["worm"], "test": ["fly", "human", "arabidopsis"]}
HOMOLOGY, READS = EVIDENCE = "homology", "reads"


def run_annotate(
    organism: Organism, evidence: str, genome: str, model: str, libraries: Sequence[str]
) -> tuple[pd.DataFrame, float]:
    """Return the genes that the command lists on one thread, and its processor seconds with start-up."""
    options = ["--species", organism.name, "--model", model, "--threads", "1"]
    if evidence == HOMOLOGY:
        options += ["--without", organism.clade]
    else:
        options += ["--reference", "none", *(f"--reads={library}" for library in libraries)]
    command = [sys.executable, "-c", "from crossmir.cli.main import main; main()", "annotate", genome]
    with TemporaryDirectory() as folder:
        for _ in range(2):  # the first run may compile kernels and index the reference
            before = _seconds_of_children()
            subprocess.run([*command, *options, "-o", Path(folder, "mirna.gff3")], check=True)
            seconds = _seconds_of_children() - before
        genes = pd.read_csv(Path(folder, "mirna.genes.tsv"), sep="\t", skiprows=1, dtype={"contig": str})
    return genes, seconds


def _seconds_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
