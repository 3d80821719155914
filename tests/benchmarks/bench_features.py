"""The cost of each feature set, and FS1 with 1,000 shuffles beside a ViennaRNA loop doing the same folds."""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from timing import CROSSMIR, cpu_seconds, program_cost, report

from crossmir.features.extract import extract_features
from crossmir.features.sets import FEATURE_SETS
from crossmir.paths import project_file
from crossmir.sequences.encoding import pack, unpack
from crossmir.sequences.fasta import read_fasta
from crossmir.sequences.shuffle import shuffle_dinucleotides
from samples import write_sequences
from vienna import vienna_ensemble

SHUFFLES = 1000
PEER_SHUFFLES = 10  # the peer's time is scaled up from these


def main():
    records = read_fasta(project_file("resources", "mirbase21", "hairpin.fa.gz"))
    hairpins = np.random.default_rng(1).choice([record.sequence for record in records], 2000, replace=False)
    extract_features(hairpins[:40], FEATURE_SETS["unique85"])

    for label, names in FEATURE_SETS.items():
        sample = hairpins[:50] if {"zD", "p"} & set(names) else hairpins
        seconds = cpu_seconds(lambda sample=sample, names=names: extract_features(sample, names))
        print(f"{label}: {1000 * seconds / len(sample):.3g} ms per hairpin", flush=True)

    # Plant hairpins as long as these take most of their species' time in the study.
    long = [hairpin for hairpin in hairpins if 400 <= len(hairpin) <= 500][:2]
    seconds = cpu_seconds(lambda: extract_features(long, FEATURE_SETS["unique85"]))
    print(f"unique85 at 400 to 500 nt: {seconds / len(long):.3g} s per hairpin", flush=True)

    sample = hairpins[:100]
    ours = cpu_seconds(lambda: extract_features(sample, FEATURE_SETS["FS1"], SHUFFLES))
    shuffles = unpack(shuffle_dinucleotides(pack(sample), PEER_SHUFFLES, seed=1))
    theirs = cpu_seconds(lambda: list(map(vienna_ensemble, shuffles))) * (SHUFFLES + 1) / PEER_SHUFFLES
    report(f"FS1 of {len(sample)} hairpins with {SHUFFLES} shuffles", ours, "ViennaRNA", theirs)
    with TemporaryDirectory() as folder:
        path = write_sequences(sample, Path(folder, "sample.fa"))
        seconds, _ = program_cost(CROSSMIR, "features", path, "--shuffles", str(SHUFFLES), "--threads", "1")
    report("The same through the command", seconds, "ViennaRNA", theirs)


if __name__ == "__main__":
    main()
