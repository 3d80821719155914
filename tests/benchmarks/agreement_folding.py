"""Print how well crossmir and ViennaRNA agree on miRBase 21. About 7 minutes."""

import sys
from itertools import batched
from pathlib import Path

import pandas as pd
import RNA

from crossmir.datasets.bundled import HAIRPINS
from crossmir.folding.mfe import fold
from crossmir.folding.structures import dot_brackets
from crossmir.sequences.encoding import pack
from crossmir.sequences.fasta import read_fasta

sys.path.append(str(Path(__file__).parents[1]))
from vienna import agreement

BATCH = 64
ENSEMBLE_STEP = 10  # ViennaRNA's ensembles take most of the time

hairpins = sorted({record.sequence for record in read_fasta(HAIRPINS)}, key=lambda text: (-len(text), text))
packed = pack(hairpins)
folds = fold(packed)
ours = zip(dot_brackets(folds.partners, packed.starts), folds.energies, strict=True)
theirs = ((structure, round(energy, 2)) for structure, energy in map(RNA.fold, hairpins))
same = sum(one == other for one, other in zip(ours, theirs, strict=True))
print(f"{same} of {len(hairpins)} distinct hairpins have the same structure and energy", flush=True)

batches = batched(hairpins[::ENSEMBLE_STEP], BATCH, strict=False)
table = pd.DataFrame(row for batch in batches for row in agreement(batch))
print(f"largest errors in {len(table)} ensembles:", table.select_dtypes(float).max().to_string(), sep="\n")
