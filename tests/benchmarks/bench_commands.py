"""The commands as users run them, start-up included, and the reader beside Biopython."""

import os
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

import RNA
from Bio.SeqIO.FastaIO import SimpleFastaParser
from timing import cpu_seconds, report

from crossmir.paths import project_file
from crossmir.sequences.fasta import read_fasta, write_fasta

CROSSMIR = Path(sys.executable).with_name("crossmir")

# A process inherits its parent's peak memory, so a small one starts the command and reports on it.
LAUNCHER = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
"""


def measure(label, *arguments):
    """Print a command's cost and return its processor time."""
    start = time.perf_counter()
    usage = subprocess.check_output([sys.executable, "-S", "-c", LAUNCHER, CROSSMIR, *arguments])
    elapsed = time.perf_counter() - start
    processor, peak = map(float, usage.split())
    megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"{label}: {elapsed:.3g} s elapsed, {processor:.3g} s processor, {megabytes:.0f} MB", flush=True)
    return processor


def read_with_biopython(path):
    with path.open() as file:
        return sum(len(sequence.upper().replace("T", "U")) for _, sequence in SimpleFastaParser(file))


def compare_readers(path):
    records = list(read_fasta(project_file("resources", "cds", "hsa.fa.gz")))
    with path.open("w") as file:
        for record in islice(cycle(records), 120_000):
            dna = record.sequence.replace("U", "T")
            print(f">{record.id}", *(dna[at : at + 60] for at in range(0, len(dna), 60)), sep="\n", file=file)
    ours = cpu_seconds(lambda: sum(len(record.sequence) for record in read_fasta(path)))
    theirs = cpu_seconds(lambda: read_with_biopython(path))
    report(f"Reading {path.stat().st_size / 1e6:.0f} MB of CDS", ours, "Biopython", theirs)


def main(path):
    hairpins = read_fasta(project_file("resources", "mirbase21", "hairpin.fa.gz"))
    hairpins = [record for record in hairpins if len(record.sequence) <= 300]
    measure("--help", "--help")

    write_fasta(hairpins[:1], path)
    subprocess.run([CROSSMIR, "features", path, "-o", os.devnull], check=True)  # compile
    measure("fold, 1 hairpin", "fold", path)

    write_fasta(hairpins, path)
    ours = measure(f"fold, {len(hairpins)} hairpins, 1 thread", "fold", path, "-t", "1")
    theirs = 100 * cpu_seconds(lambda: [RNA.fold(record.sequence) for record in hairpins[::100]])
    report("fold", ours, "ViennaRNA (from every 100th hairpin)", theirs)

    write_fasta(hairpins * 10, path)
    for threads in "12":
        measure(f"fold, ten times as many, {threads} thread(s)", "fold", path, "-t", threads)
    write_fasta(hairpins[::100], path)
    for threads in "12":
        measure(f"features FS1, every 100th, {threads} thread(s)", "features", path, "-t", threads)
    compare_readers(path)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder, "input.fa"))
