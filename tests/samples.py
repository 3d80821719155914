"""Real hairpins, made-up genomes that hold them, and FASTA files of either."""

from functools import cache

import numpy as np
from xopen import xopen

from crossmir.datasets.bundled import HAIRPINS
from crossmir.sequences.fasta import Record, read_fasta
from crossmir.sequences.strands import reverse_complement


@cache
def mirbase():
    return {record.id: record for record in read_fasta(HAIRPINS)}


def hairpin(name):
    return mirbase()[name].sequence


def hairpins_of(species):
    return [record for name, record in mirbase().items() if name.startswith(f"{species}-")]


def random_bases(length, seed=0):
    return "".join(np.random.default_rng(seed).choice(list("ACGU"), length, p=[0.3, 0.2, 0.2, 0.3]))


def planted(length, places):
    """Random sequence with a hairpin at each (start, strand, name)."""
    text = random_bases(length)
    for start, strand, name in places:
        insert = hairpin(name) if strand == "+" else reverse_complement(hairpin(name))
        text = text[:start] + insert + text[start + len(insert) :]
    return text


def write_fasta(records, path):
    with xopen(path, "wt", threads=0) as file:
        for record in records:
            print(f">{record.id} {record.description}".rstrip(), record.sequence, sep="\n", file=file)


def write_sequences(sequences, path):
    write_fasta((Record(f"s{k}", "", text.replace("U", "T")) for k, text in enumerate(sequences)), path)
    return path
