"""Each command and its Python function, on fresh inputs of two sizes, beside a peer.

Commands are timed with their start-up. A function has none, so only the smaller input is given to it. A peer
is timed on a sample. The genomes are real, from ../shared.
"""

import os
import shutil
import tempfile
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import RNA
from timing import CROSSMIR, cpu_seconds, program_cost

from crossmir import api
from crossmir.paths import project_file
from crossmir.sequences.fasta import read_fasta, stream_fasta
from oracles import SHARED
from samples import hairpins_of, mirbase, write_sequences
from vienna import vienna_ensemble

SPAN = {"animal": 120, "plant": 300}
CHROMOSOMES = {"animal": "hsa_GRCh37_chr20", "plant": "ath_TAIR10_chr1"}
SPECIES = {"animal": "hsa", "plant": "ath"}
CDS = project_file("resources", "cds", "dme.fa.gz")
BASES = np.array(list("ACGT"))
random = np.random.default_rng()
POOLS = {
    "animal": [record.sequence for record in mirbase().values() if "-mir-" in record.id],
    "plant": [record.sequence for record in hairpins_of("ath") + hairpins_of("osa") + hairpins_of("gma")],
}
POOLS["animal"] = [sequence for sequence in POOLS["animal"] if 80 <= len(sequence) <= 100]


def hairpins(kingdom, count):
    """Real ones with a twentieth of their bases drawn anew, so that no two are the same."""
    for index in random.integers(0, len(POOLS[kingdom]), count):
        letters = np.array(list(POOLS[kingdom][index]))
        yield "".join(
            np.where(random.random(len(letters)) < 0.05, random.choice(BASES, len(letters)), letters)
        )


@cache
def chromosome(kingdom):
    path = SHARED / "data" / "genomes" / f"{CHROMOSOMES[kingdom]}.fa.gz"
    return "".join(piece.replace("N", "") for _, pieces in stream_fasta(path) for piece in pieces)


def stretch_of(sequence, length):
    start = random.integers(len(sequence) - length + 1)
    return sequence[start : start + length]


def genome(kingdom, length):
    return [stretch_of(chromosome(kingdom), length)]


def one_by_one(work, times=1):
    def seconds(path, kingdom):
        sequences = sorted((record.sequence for record in read_fasta(path)), key=len)
        step = max(1, len(sequences) // 30)
        sample = sequences[step // 2 :: step]
        return cpu_seconds(lambda: list(map(work, sample))) * times * len(sequences) / len(sample)

    return seconds


def local_folding(path, kingdom):
    (contig,) = read_fasta(path)
    sample = [stretch_of(contig.sequence, 5000) for _ in range(2)]
    with Path(os.devnull).open("w") as sink:
        seconds = cpu_seconds(lambda: [RNA.Lfold(stretch, SPAN[kingdom], sink) for stretch in sample])
    return 2 * seconds * len(contig.sequence) / sum(map(len, sample))


def blast(path, kingdom):
    if not shutil.which("blastn"):
        return np.nan
    database, queries = path.with_name("mirbase.fa"), [record.sequence for record in read_fasta(path)]
    if not database.exists():
        write_sequences((record.sequence for record in mirbase().values()), database)
        program_cost("makeblastdb", "-dbtype", "nucl", "-in", database)
    count = min(len(queries), 1000)  # all of a small file, so that the start-up counts once
    sample = write_sequences(queries[:count], path.with_name("sample.fa"))
    options = ["-task", "blastn", "-strand", "plus", "-outfmt", "6", "-max_target_seqs", "24"]
    return program_cost("blastn", *options, "-db", database, "-query", sample)[0] * len(queries) / count


class Case(NamedTuple):
    sizes: dict[str, tuple[int, int]]
    peer: str = "none"
    peer_seconds: Callable = lambda path, kingdom: np.nan
    draw: Callable = hairpins


CASES = {
    "fold": Case({"animal": (10_000, 100_000), "plant": (1000, 10_000)}, "RNA.fold", one_by_one(RNA.fold)),
    "features": Case(
        {"animal": (30, 300), "plant": (5, 50)}, "ViennaRNA loop", one_by_one(vienna_ensemble, 129)
    ),
    "predict": Case({"animal": (10_000, 50_000), "plant": (300, 3000)}, "RNA.fold", one_by_one(RNA.fold)),
    "origin": Case({"animal": (1000, 20_000), "plant": (500, 5000)}, "blastn", blast),
    "scan": Case(
        {"animal": (500_000, 5_000_000), "plant": (100_000, 1_200_000)}, "RNA.Lfold", local_folding, genome
    ),
    "annotate": Case({"animal": (2_000_000, 20_000_000)}, draw=genome),
    "train": Case({"animal": (60, 300)}),
}


def interfaces(name, path, kingdom):
    """The command line, and the same work as a function."""
    command, function = [CROSSMIR, name], partial(getattr(api, name), threads=1)
    if name == "train":
        command += ["--positives", path, "--cds", CDS, "-o", path.with_suffix(".npz")]
        return command, lambda: function(read_fasta(path), cds=read_fasta(CDS))
    if name == "scan":
        return [*command, path, "--kingdom", kingdom], lambda: function(path, kingdom=kingdom)
    if name == "annotate":
        species = SPECIES[kingdom]
        return [*command, path, "--species", species], lambda: function(path, species=species)
    return [*command, path], lambda: function(read_fasta(path))


def measure(name, kingdom, size, path):
    case = CASES[name]
    write_sequences(case.draw(kingdom, size), path)
    command, function = interfaces(name, path, kingdom)
    is_smaller = size == min(case.sizes[kingdom])
    if is_smaller and kingdom == "animal":
        function()  # compiles and loads
    (seconds, megabytes), peer = program_cost(*command, "-t", "1"), case.peer_seconds(path, kingdom)
    in_python = cpu_seconds(function) if is_smaller else np.nan
    gain = np.nan if is_smaller else seconds / program_cost(*command, "-t", "2")[0]
    cells = f"{seconds:.3g}", f"{megabytes:.0f}", f"{in_python:.3g}", case.peer, f"{peer:.3g}"
    cells += f"{peer / seconds:.3g}", f"{peer / in_python:.3g}", f"{gain:.2f}"
    print(name, kingdom, size, *("" if cell == "nan" else cell for cell in cells), sep="\t", flush=True)


def measure_start_up(path):
    print(f"--help: {program_cost(CROSSMIR, '--help')[0]:.2f} s")
    mirror = "--configfile", project_file("config", "mirror.yaml"), "--config", f"mirror={SHARED / 'data'}"
    seconds, _ = program_cost(CROSSMIR, "run", "-n", *mirror, cwd=path.parent)
    print(f"dry run of the full study: {seconds:.1f} s")
    write_sequences(hairpins("animal", 1), path)
    new_caches = [
        f"{variable}={path.with_name('cache')}" for variable in ("XDG_CACHE_HOME", "NUMBA_CACHE_DIR")
    ]
    seconds, _ = program_cost("env", *new_caches, CROSSMIR, "predict", path)
    print(f"predict, one hairpin, the very first run: {seconds:.1f} s")
    for name in ("fold", "features", "predict", "origin", "scan"):
        command, _ = interfaces(name, path, "animal")
        _, *seconds = (program_cost(*command)[0] for _ in range(4))  # the first may compile
        print(f"{name}, one hairpin: {np.median(seconds):.2f} s", flush=True)


def main(path):
    measure_start_up(path)
    columns = (
        "command kingdom size seconds mb python_seconds peer peer_seconds ratio python_ratio two_threads"
    )
    print(*columns.split(), sep="\t")
    for name, case in CASES.items():
        for kingdom, sizes in case.sizes.items():
            for size in sizes:
                measure(name, kingdom, size, path)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder, "input.fa"))
