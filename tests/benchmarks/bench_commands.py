"""Each command and its Python function, on fresh inputs of two sizes, beside a peer.

Commands are timed with their start-up. A peer that takes sequences one by one is timed on a sample.
"""

import os
import shutil
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import RNA
from timing import CROSSMIR, cpu_seconds, program_cost

from crossmir import api
from crossmir.paths import project_file
from crossmir.sequences.fasta import Record, read_fasta
from samples import hairpins_of, mirbase, write_fasta

SPAN = {"animal": 120, "plant": 300}
CDS = project_file("resources", "cds", "dme.fa.gz")
BASES = np.array(list("ACGT"))
random = np.random.default_rng()
POOLS = {
    "animal": [record.sequence for record in mirbase().values() if "-mir-" in record.id],
    "plant": [record.sequence for record in hairpins_of("ath") + hairpins_of("osa") + hairpins_of("gma")],
}
POOLS["animal"] = [sequence for sequence in POOLS["animal"] if 80 <= len(sequence) <= 100]


def save(sequences, path):
    write_fasta((Record(f"s{k}", "", text.replace("U", "T")) for k, text in enumerate(sequences)), path)
    return path


def hairpins(kingdom, count):
    """Real ones with a twentieth of their bases drawn anew, so that no two are the same."""
    for index in random.integers(0, len(POOLS[kingdom]), count):
        letters = np.array(list(POOLS[kingdom][index]))
        yield "".join(
            np.where(random.random(len(letters)) < 0.05, random.choice(BASES, len(letters)), letters)
        )


def genome(kingdom, length):
    return ["".join(random.choice(BASES, length, p=[0.3, 0.2, 0.2, 0.3]))]


def one_by_one(work, times=1):
    def seconds(path, kingdom):
        sequences = sorted((record.sequence for record in read_fasta(path)), key=len)
        step = max(1, len(sequences) // 30)
        sample = sequences[step // 2 :: step]
        return cpu_seconds(lambda: list(map(work, sample))) * times * len(sequences) / len(sample)

    return seconds


def vienna_ensemble(sequence):
    compound = RNA.fold_compound(sequence)
    compound.exp_params_rescale(compound.mfe()[1])
    compound.pf()


def local_folding(path, kingdom):
    (contig,), stretch = read_fasta(path), 5000
    with Path(os.devnull).open("w") as sink:
        seconds = cpu_seconds(lambda: RNA.Lfold(contig.sequence[:stretch], SPAN[kingdom], sink))
    return 2 * seconds * len(contig.sequence) / stretch


def blast(path, kingdom):
    if not shutil.which("blastn"):
        return np.nan
    database, queries = path.with_name("mirbase.fa"), [record.sequence for record in read_fasta(path)]
    if not database.exists():
        save((record.sequence for record in mirbase().values()), database)
        program_cost("makeblastdb", "-dbtype", "nucl", "-in", database)
    sample = save(queries[:300], path.with_name("sample.fa"))
    options = ["-task", "blastn", "-strand", "plus", "-outfmt", "6", "-max_target_seqs", "24"]
    return program_cost("blastn", *options, "-db", database, "-query", sample)[0] * len(queries) / 300


class Case(NamedTuple):
    sizes: dict[str, int]
    peer: str
    peer_seconds: Callable


CASES = {
    "fold": Case({"animal": 10_000, "plant": 1000}, "RNA.fold", one_by_one(RNA.fold)),
    "features": Case({"animal": 30, "plant": 5}, "ViennaRNA loop", one_by_one(vienna_ensemble, 129)),
    "predict": Case({"animal": 10_000, "plant": 300}, "RNA.fold", one_by_one(RNA.fold)),
    "origin": Case({"animal": 1000, "plant": 500}, "blastn", blast),
    "scan": Case({"animal": 1_000_000, "plant": 40_000}, "RNA.Lfold", local_folding),
    "train": Case({"animal": 60}, "none", lambda path, kingdom: np.nan),
}


def interfaces(name, path, kingdom):
    """The command line, and the same work as a function."""
    if name == "train":
        command = [CROSSMIR, name, "--positives", path, "--cds", CDS, "-o", path.with_suffix(".npz")]
        return command, lambda: api.train(read_fasta(path), cds=read_fasta(CDS), threads=1)
    if name == "scan":
        return [CROSSMIR, name, path, "--kingdom", kingdom], partial(
            api.scan, path, kingdom=kingdom, threads=1
        )
    return [CROSSMIR, name, path], lambda: getattr(api, name)(read_fasta(path), threads=1)


def measure(name, case, kingdom, size, path, two_threads):
    save((genome if name == "scan" else hairpins)(kingdom, size), path)
    command, function = interfaces(name, path, kingdom)
    (seconds, megabytes), peer = program_cost(*command, "-t", "1"), case.peer_seconds(path, kingdom)
    start = time.perf_counter()
    function()
    in_python = time.perf_counter() - start
    gain = seconds / program_cost(*command, "-t", "2")[0] if two_threads else np.nan
    cells = f"{seconds:.3g}", f"{megabytes:.0f}", f"{in_python:.3g}", case.peer, f"{peer:.3g}"
    cells += f"{peer / seconds:.3g}", f"{peer / in_python:.3g}", f"{gain:.2f}"
    print(name, kingdom, size, *("" if cell == "nan" else cell for cell in cells), sep="\t", flush=True)


def main(path):
    print(f"--help: {program_cost(CROSSMIR, '--help')[0]:.2f} s")
    print(f"dry run of the full study: {program_cost(CROSSMIR, 'run', '-n', cwd=path.parent)[0]:.1f} s")
    save(hairpins("animal", 1), path)
    for name in list(CASES)[:-1]:
        command, function = interfaces(name, path, "animal")
        function()  # compiles
        print(f"{name}, one hairpin: {program_cost(*command)[0]:.2f} s")
    columns = (
        "command kingdom size seconds mb python_seconds peer peer_seconds ratio python_ratio two_threads"
    )
    print(*columns.split(), sep="\t")
    for name, case in CASES.items():
        for kingdom, size in case.sizes.items():
            measure(name, case, kingdom, size, path, two_threads=False)
            measure(name, case, kingdom, 10 * size, path, two_threads=kingdom == "animal")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder, "input.fa"))
