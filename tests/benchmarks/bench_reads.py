"""Load and map a large library built from the real ones. The argument is its share of 50 million reads."""

import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from xopen import xopen

from crossmir.models.genome.pieces import genome_pieces
from crossmir.reads.keys import MAX_LENGTH
from crossmir.reads.libraries import load_libraries
from crossmir.reads.mapping import MAX_PLACES, Mapper, Spans
from crossmir.reads.stacks import find_stacks
from crossmir.sequences.encoding import decode, pack, unpack
from crossmir.sequences.strands import reverse_complement_codes

DATA = Path(__file__).resolve().parents[3] / "shared" / "data"
GENOME = DATA / "genomes" / "hsa_GRCh37_chr20.fa.gz"
ADAPTER = "TGGAATTCTCGGGTGCCAAGGAACTCCAGTCAC"


def pieces():
    for piece in genome_pieces(GENOME, MAX_LENGTH, 1_000_000):
        spans = [(part.contig_number, part.offset, part.start, part.end) for part in piece]
        yield pack(part.sequence for part in piece), Spans(*zip(*spans, strict=True))


def build_library(path, reads, distinct):
    """Real human reads at their own abundance, and enough fragments of the chromosome to reach `distinct`."""
    rng = np.random.default_rng(0)
    real = load_libraries(sorted(DATA.glob("reads/hsa_*.collapsed.fa.gz")))
    drawn = rng.choice(len(real.totals), reads - distinct, p=real.totals / real.totals.sum())
    inserts = unpack(real.reads)
    codes = np.concatenate([sequences.codes for sequences, _ in pieces()])
    fragments = distinct - len(np.unique(drawn))
    drawn = np.append(drawn, len(inserts) + np.arange(distinct) % fragments)
    for start in rng.integers(len(codes) - 30, size=fragments):
        fragment = codes[start : start + 20 + start % 7]
        inserts.append(decode(reverse_complement_codes(fragment) if start % 2 else fragment))
    raw = [(insert.replace("U", "T") + ADAPTER)[:50] for insert in inserts]
    with xopen(path, "wt", threads=0, compresslevel=1) as file:
        for number, read in enumerate(rng.permutation(drawn)):
            file.write(f"@run.{number} length=50\n{raw[read]}\n+\n{'I' * 50}\n")


def timed(task, work):
    start = time.process_time()
    result = work()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"{task}: {time.process_time() - start:.2f} s, peak so far {peak:.0f} MB", flush=True)
    return result


def measure(path):
    libraries = timed("load", lambda: load_libraries([path]))
    print(libraries.summaries[0], f"{len(libraries.totals):,} distinct", sep="\n")
    mapper = timed("index", lambda: Mapper(libraries))
    genome = timed("read the genome", lambda: list(pieces()))
    mapper.search(*genome[0])

    def map_genome():
        for piece in genome:
            mapper.add(mapper.search(*piece))
        return mapper.finish()

    mapping = timed(f"map {sum(len(piece[0].codes) for piece in genome) / 1e6:.0f} Mb", map_genome)
    stacks = timed("stacks", lambda: find_stacks(mapping))
    repeats = mapping.places[mapping.places > MAX_PLACES]
    print(f"{len(mapping.sites):,} placements, {len(stacks.reads):,} stacks")
    print(f"{len(repeats):,} repeat-derived reads at {repeats.sum():,} places")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["build", path, reads, distinct]:
            build_library(path, int(reads), int(distinct))
        case ["measure", path]:
            measure(path)
        case arguments:
            reads = int(50e6 * float(arguments[0] if arguments else 0.1))
            with tempfile.TemporaryDirectory() as folder:  # apart, for a true peak of memory
                path = f"{folder}/library.fq.gz"
                for step in (["build", path, str(reads), str(reads // 10)], ["measure", path]):
                    subprocess.run([sys.executable, __file__, *step], check=True)
