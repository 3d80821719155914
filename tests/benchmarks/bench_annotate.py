"""Time annotate on a large made-up genome with reads in proportion: bench_annotate.py [MEGABASES...]"""

import resource
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from timing import CROSSMIR, program_cost
from xopen import xopen

from crossmir.reads.libraries import load_libraries
from crossmir.sequences.encoding import A, N, Packed, cut_out, decode, encode, unpack
from crossmir.sequences.fasta import read_fasta, stream_fasta
from crossmir.sequences.words import NO_WORD, word_codes
from crossmir.studies.detector.sources import GENOMES, WINDOWS
from crossmir.studies.genome.sources import LIBRARIES

DATA = Path(__file__).resolve().parents[3] / "shared" / "data"
READS_PER_MB, DISTINCT_PER_MB = 50e6 / 3000, 5e6 / 3000
REAL_SHARE = 0.04  # of the distinct reads; the real libraries have as many as that of 5 million
ADAPTER = "TGGAATTCTCGGGTGCCAAGGAACTCCAGTCAC"
WORD = 20


def unique_bases(codes):
    """The positions outside N, and outside any word that the chromosome has three times."""
    words = word_codes(Packed(codes, np.array([0, len(codes)])), WORD)
    ordered = np.sort(words[words != NO_WORD])
    repeated = pd.Series(words).isin(np.unique(ordered[2:][ordered[2:] == ordered[:-2]])).to_numpy()
    sums = np.cumsum(repeated, dtype=np.int32)
    return np.flatnonzero((sums == np.append(np.zeros(WORD, np.int32), sums[:-WORD])) & (codes != N))


def write_genome(path, chromosome, unique, loci, megabases, random):
    """Write copies of a chromosome that keep its repeats and differ elsewhere. Return fragments of them."""
    fragments, size = [], megabases * 10**6
    with xopen(path, "wt", compresslevel=1, threads=0) as file:
        file.write(f">loci\n{loci}\n")
        for number, first in enumerate(range(0, size, len(chromosome))):
            copy, changed = chromosome.copy(), random.choice(unique, len(unique) // 4)
            copy[changed] = A + random.integers(4, size=len(changed))
            copy = copy[: size - first]
            file.write(f">copy{number}\n{decode(copy).replace('U', 'T')}\n")
            starts = random.integers(
                len(copy) - 30, size=round(len(copy) / 1e6 * DISTINCT_PER_MB * (1 - REAL_SHARE))
            )
            fragments += unpack(cut_out(copy, starts, starts + random.integers(18, 31, len(starts))))
    return fragments


def write_library(path, fragments, real, megabases, random):
    """Write raw reads: fragments with Zipf's counts, and the commonest real reads for the rest."""
    counts = np.minimum(random.zipf(2, len(fragments)), 1000)
    commonest = np.argsort(-real.totals)[: round(megabases * DISTINCT_PER_MB * REAL_SHARE)]
    shares = real.totals[commonest] / real.totals[commonest].sum()
    counts = np.append(counts, np.ceil(shares * (megabases * READS_PER_MB - counts.sum())).astype(int))
    inserts = [*fragments, *np.array(unpack(real.reads))[commonest]]
    records = [f"@read\n{(insert.replace('U', 'T') + ADAPTER)[:50]}\n+\n{'I' * 50}\n" for insert in inserts]
    order = random.permutation(np.repeat(np.arange(len(records)), counts))
    with xopen(path, "wt", compresslevel=1, threads=0) as file:
        for batch in np.array_split(order, megabases):
            file.write("".join(map(records.__getitem__, batch.tolist())))
    return len(order), len(set(inserts))


def main(mirror, sizes):
    chromosome = encode("".join(next(stream_fasta(mirror / GENOMES["human"].name))[1]))
    chromosome = chromosome[chromosome != N]
    unique, real = unique_bases(chromosome), load_libraries(mirror / one.name for one in LIBRARIES["human"])
    loci = "N".join(one.sequence for one in read_fasta(mirror / WINDOWS[0].name) if one.id.startswith("hsa-"))
    print(f"{100 - 100 * len(unique) / len(chromosome):.0f} % of each copy stays as it is", flush=True)
    for megabases in sizes:
        with TemporaryDirectory() as folder:
            genome, library, random = (
                Path(folder, "genome.fa.gz"),
                Path(folder, "reads.fq.gz"),
                np.random.default_rng(1),
            )
            fragments = write_genome(genome, chromosome, unique, loci, megabases, random)
            reads, distinct = write_library(library, fragments, real, megabases, random)
            options = (
                "--reads",
                library,
                "--species",
                "human",
                "--threads",
                "2",
                "-o",
                Path(folder, "mirna.gff3"),
            )
            before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
            seconds, megabytes = program_cost(CROSSMIR, "annotate", genome, *options)
            busy = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
            genes = pd.read_csv(Path(folder, "mirna.genes.tsv"), sep="\t", skiprows=1)
        in_copies = genes.loc[genes["contig"] != "loci", "evidence"].value_counts().to_dict()
        print(
            f"{megabases} Mb, {reads:,} reads, {distinct:,} distinct: {seconds:.0f} s on 2 threads, "
            f"{busy:.0f} s of processor, {megabytes:.0f} MB; "
            f"genes in the copies: {in_copies}",
            flush=True,
        )


if __name__ == "__main__":
    main(DATA, map(int, sys.argv[1:] or [100]))
