"""Pseudo hairpins beside ViennaRNA folding as many windows, and from a CDS file of Ensembl's size."""

import resource
import tempfile
from pathlib import Path

import numpy as np
import RNA
from timing import cpu_seconds, report

from crossmir.paths import project_file
from crossmir.sequences.encoding import decode
from crossmir.sequences.fasta import Record, read_fasta
from crossmir.studies.lopes.data.pseudo_hairpins import draw_pseudo_hairpins
from samples import write_fasta

hairpins = read_fasta(project_file("resources", "mirbase21", "hairpin.fa.gz"))
lengths = [len(record.sequence) for record in hairpins if record.id.startswith("dme-")]
genes = list(read_fasta(project_file("resources", "cds", "dme.fa.gz")))

drawn = draw_pseudo_hairpins(genes, lengths, 1000, seed=1)
ours = cpu_seconds(lambda: draw_pseudo_hairpins(genes, lengths, 1000, seed=1))
# The peer folds only the windows that were judged, at the shorter lengths where most rejections fall.
judged = drawn.tallies["tried"] - drawn.tallies["overlapping"]
shorter = sorted(drawn.records, key=lambda record: len(record.sequence))[:500]
rejected = np.resize([record.sequence for record in shorter], judged - len(drawn.records)).tolist()
windows = [record.sequence for record in drawn.records] + rejected
report("1,000 pseudo hairpins", ours, "ViennaRNA", cpu_seconds(lambda: list(map(RNA.fold, windows))))

with tempfile.TemporaryDirectory() as folder:
    path, random = Path(folder, "cds.fa"), np.random.default_rng(1)
    write_fasta(
        (Record(str(k), "", decode(random.integers(1, 5, 1600, np.uint8))) for k in range(125_000)), path
    )
    seconds = cpu_seconds(lambda: draw_pseudo_hairpins(read_fasta(path), lengths, 1000, seed=1))
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
print(f"1,000 pseudo hairpins from 200 MB of random genes: {seconds:.3g} s, peak {peak:.0f} MB")
