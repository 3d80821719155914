"""Each family of sequence features beside a plain Python loop, and the cost of motif discovery."""

import sys
from pathlib import Path

import numpy as np
from timing import cpu_seconds, report

from crossmir.features.information import information_features
from crossmir.features.kmers import kmer_frequencies
from crossmir.features.markov import ORDERS, MarkovScorer
from crossmir.features.motif_discovery import discover_motifs
from crossmir.features.profiles import profile_scores
from crossmir.paths import project_file
from crossmir.sequences.encoding import pack, unpack
from crossmir.sequences.fasta import read_fasta

sys.path.append(str(Path(__file__).parents[1]))
import plain_features as plain


def compare(task, ours, theirs):
    ours()
    report(task, cpu_seconds(ours, 5), "plain Python", cpu_seconds(theirs))


def plain_markov(hairpins, classes):
    """Leaves nothing out, which favours the loop."""
    for order in ORDERS:
        for members in classes:
            chain = plain.markov_chain([hairpins[row] for row in members], order)
            for hairpin in hairpins:
                plain.markov_score(hairpin, chain, order)


def main():
    records = list(read_fasta(project_file("resources", "mirbase21", "hairpin.fa.gz")))
    sample = np.random.default_rng(1).choice([record.sequence for record in records], 1000, replace=False)
    packed = pack(sample)
    hairpins, rows = unpack(packed), np.arange(len(sample))
    classes, scorer, motifs = (rows[:400], rows[400:800]), MarkovScorer(packed), discover_motifs(packed)

    compare(
        "k-mers, 1,000 hairpins", lambda: kmer_frequencies(packed), lambda: list(map(plain.kmers, hairpins))
    )
    compare(
        "information, 1,000 hairpins",
        lambda: information_features(packed),
        lambda: list(map(plain.information, hairpins)),
    )
    for task, work in (
        ("Markov, 1,000 hairpins, first split", lambda: MarkovScorer(packed).scores(*classes, rows)),
        ("Markov, 1,000 hairpins, further split", lambda: scorer.scores(*classes, rows)),
    ):
        compare(task, work, lambda: plain_markov(hairpins, classes))
    compare(
        "100 profiles, 50 hairpins",
        lambda: profile_scores(pack(hairpins[:50]), motifs),
        lambda: [plain.profile_score(hairpin, motif) for hairpin in hairpins[:50] for motif in motifs],
    )
    for species in "lmi", "aae", "dre", "hsa":
        taxon = pack(record.sequence for record in records if record.id.startswith(f"{species}-"))
        seconds = cpu_seconds(lambda taxon=taxon: discover_motifs(taxon))
        print(
            f"discovery of 100 motifs in {len(taxon.lengths):,} {species} hairpins: {seconds:.2f} s",
            flush=True,
        )


if __name__ == "__main__":
    main()
