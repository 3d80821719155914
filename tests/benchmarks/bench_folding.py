"""The folding engine beside ViennaRNA, on shuffles, on real hairpins and on single long sequences."""

import random
import sys
from functools import partial

import RNA
from timing import cpu_seconds, report

from crossmir.folding.batch import LONGEST_IN_LANES
from crossmir.folding.ensemble import fold_ensembles
from crossmir.folding.mfe import fold, minimum_energies
from crossmir.paths import project_file
from crossmir.sequences.encoding import pack
from crossmir.sequences.fasta import read_fasta
from vienna import vienna_ensemble

PEER_SAMPLE = 100


def our_ensembles(packed):
    fold_ensembles(packed, minimum_energies(packed))


def compare(task, sequences, ours, theirs, peer_sample=PEER_SAMPLE):
    """Seconds per sequence. ViennaRNA takes an even sample by length, since it gains nothing from batches."""
    ours(pack(sequences[:1]))
    step = max(1, len(sequences) // peer_sample)
    sample = sorted(sequences, key=len)[step // 2 :: step]
    our_time = cpu_seconds(lambda: ours(pack(sequences)), repeats=2) / len(sequences)
    report(task, our_time, "ViennaRNA", cpu_seconds(lambda: list(map(theirs, sample))) / len(sample))


fold(pack(["A" * (LONGEST_IN_LANES + 1)]))  # compiles the wide kernel
for length in (60, 90, 150, 300):
    bases = random.choices("ACGU", k=length)
    shuffles = ["".join(random.sample(bases, length)) for _ in range(150_000 // length)]
    sample = 3000 // length
    compare(f"MFE, shuffles of {length} nt", shuffles, minimum_energies, RNA.fold, sample)
    compare(f"MFE and structure, shuffles of {length} nt", shuffles, fold, RNA.fold, sample)
    compare(f"MFE and ensemble, shuffles of {length} nt", shuffles, our_ensembles, vienna_ensemble, sample)

hairpins = [record.sequence for record in read_fasta(project_file("resources/mirbase21/hairpin.fa.gz"))]
short = [hairpin for hairpin in hairpins if len(hairpin) <= 300]
compare("MFE and structure, 100 real hairpins", random.sample(short, 100), fold, RNA.fold)
compare("MFE and structure, miRBase 21 up to 300 nt", short, fold, RNA.fold, 500)
# The few long ones take much of the time, so the longest are all timed.
by_length = sorted(hairpins, key=len)
theirs = sum(
    step * cpu_seconds(lambda part=part, step=step: list(map(RNA.fold, part[step // 2 :: step])))
    for part, step in ((by_length[:-343], 100), (by_length[-343:-3], 10), (by_length[-3:], 1))
)
report("MFE and structure, all of miRBase 21", cpu_seconds(lambda: fold(pack(hairpins))), "ViennaRNA", theirs)

# ViennaRNA needs minutes for 10,000 nt, so such lengths are timed only when given as arguments.
for length in map(int, sys.argv[1:] or (1000, 3000)):
    sequence = "".join(random.choices("ACGU", k=length))
    ours = cpu_seconds(partial(fold, pack([sequence])))
    report(
        f"MFE and structure, one of {length} nt", ours, "ViennaRNA", cpu_seconds(partial(RNA.fold, sequence))
    )
