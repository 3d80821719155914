"""Speed of origin and of the search for known hairpins, beside BLAST where it is installed."""

import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from timing import cpu_seconds, report

from crossmir.api import origin
from crossmir.models.known import HAIRPINS, describe_known
from crossmir.sequences.fasta import Record, read_fasta, write_fasta

COUNT = 2_000


def wall_seconds(*command):
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def write_dna(sequences, path):
    write_fasta((Record(f"s{k}", "", text.replace("U", "T")) for k, text in enumerate(sequences)), path)
    return path


rng = np.random.default_rng(1)
mirbase = [record.sequence for record in read_fasta(HAIRPINS)]
typical = [sequence for sequence in mirbase if 80 <= len(sequence) <= 100]
samples = {
    "miRBase, all lengths": rng.choice(mirbase, COUNT, replace=False).tolist(),
    "miRBase, 80 to 100 nt": rng.choice(typical, COUNT, replace=False).tolist(),
    "random, 90 nt": ["".join(row) for row in rng.choice(list("ACGU"), (COUNT, 90))],
}
origin(mirbase[:50])
describe_known(mirbase[:1])
for name, sample in samples.items():
    placing = cpu_seconds(lambda sample=sample: origin(sample, threads=1))
    searching = cpu_seconds(lambda sample=sample: describe_known(sample))
    print(f"{name}: origin {COUNT / placing:,.0f}/s, describe_known {1e6 * searching / COUNT:.0f} us each")

with tempfile.TemporaryDirectory() as name:
    folder, crossmir = Path(name), Path(sys.executable).with_name("crossmir")
    print(f"one hairpin: {wall_seconds(crossmir, 'origin', write_dna(mirbase[:1], folder / 'one.fa')):.2f} s")
    if shutil.which("blastn"):
        queries, database = (
            write_dna(samples["miRBase, 80 to 100 nt"], folder / "queries.fa"),
            folder / "db.fa",
        )
        wall_seconds("makeblastdb", "-dbtype", "nucl", "-in", write_dna(mirbase, database))
        blast = ["blastn", "-task", "blastn", "-strand", "plus", "-outfmt", "6", "-max_target_seqs", "24"]
        report(
            f"{COUNT:,} hairpins, start-up included",
            wall_seconds(crossmir, "origin", queries, "--threads", "1"),
            "the search alone in blastn",
            wall_seconds(*blast, "-db", database, "-query", queries),
        )
