"""The FASTA reader beside Biopython's fastest."""

import tempfile
from itertools import cycle, islice
from pathlib import Path

from Bio.SeqIO.FastaIO import SimpleFastaParser
from timing import cpu_seconds, report

from crossmir.paths import project_file
from crossmir.sequences.fasta import read_fasta


def read_with_biopython(path):
    with path.open() as file:
        return sum(len(sequence.upper().replace("T", "U")) for _, sequence in SimpleFastaParser(file))


with tempfile.TemporaryDirectory() as folder:
    path, records = Path(folder, "cds.fa"), list(read_fasta(project_file("resources", "cds", "hsa.fa.gz")))
    with path.open("w") as file:
        for record in islice(cycle(records), 60_000):
            dna = record.sequence.replace("U", "T")
            print(f">{record.id}", *(dna[at : at + 60] for at in range(0, len(dna), 60)), sep="\n", file=file)
    ours = cpu_seconds(lambda: sum(len(record.sequence) for record in read_fasta(path)))
    theirs = cpu_seconds(lambda: read_with_biopython(path))
    report(f"Reading {path.stat().st_size / 1e6:.0f} MB of CDS", ours, "Biopython", theirs)
