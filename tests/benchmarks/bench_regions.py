"""Reading and cutting 100,000 regions, beside the same job on Biopython's in-memory genome."""

import tempfile
from pathlib import Path

import numpy as np
from Bio import SeqIO
from timing import cpu_seconds

from crossmir.sequences.encoding import decode
from crossmir.sequences.region_formats import read_regions
from crossmir.sequences.regions import cut_regions

REGIONS, BASES = 100_000, 30_000_000


def with_biopython(bed, genome):
    contigs = SeqIO.to_dict(SeqIO.parse(genome, "fasta"))
    sequences = []
    for contig, start, end, _, _, strand in map(str.split, bed.read_text().splitlines()):
        cut = contigs[contig].seq[int(start) : int(end)]
        sequences.append(str(cut.reverse_complement() if strand == "-" else cut))
    return sequences


def compare(contigs, bed, genome):
    random, length = np.random.default_rng(1), BASES // contigs
    with genome.open("w") as file:
        for contig in range(contigs):
            text = decode(random.integers(1, 5, length, np.uint8)).replace("U", "T")
            print(f">c{contig}", *(text[k : k + 60] for k in range(0, length, 60)), sep="\n", file=file)
    starts = enumerate(random.integers(0, length - 90, REGIONS))
    bed.write_text("".join(f"c{k % contigs}\t{at}\t{at + 90}\tr{k}\t0\t{'+-'[k % 2]}\n" for k, at in starts))
    ours = cpu_seconds(lambda: list(cut_regions(read_regions(bed), genome)))
    peer = cpu_seconds(lambda: with_biopython(bed, genome))
    print(f"{contigs:,} contigs: crossmir {ours:.2f} s, Biopython {peer:.2f} s")


with tempfile.TemporaryDirectory() as folder:
    for count in (10, 100_000):
        compare(count, Path(folder, "regions.bed"), Path(folder, "genome.fa"))
