"""Pseudo hairpins beside ViennaRNA folding as many windows."""

import numpy as np
import RNA
from timing import cpu_seconds, report

from crossmir.paths import project_file
from crossmir.sequences.fasta import read_fasta
from crossmir.studies.lopes.data.pseudo_hairpins import draw_pseudo_hairpins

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
