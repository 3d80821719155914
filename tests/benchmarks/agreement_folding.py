"""Print how well crossmir and ViennaRNA agree on all of miRBase 21. About 20 minutes."""

import sys
from pathlib import Path

import pandas as pd

from crossmir.paths import project_file
from crossmir.sequences.fasta import read_fasta

sys.path.append(str(Path(__file__).parents[1]))
from vienna import agreement

BATCH = 64

records = read_fasta(project_file("resources/mirbase21/hairpin.fa.gz"))
hairpins = sorted({record.sequence for record in records}, key=len)
table = pd.DataFrame(
    row for first in range(0, len(hairpins), BATCH) for row in agreement(hairpins[first : first + BATCH])
)
print(f"{len(table)} distinct hairpins")
print(table.select_dtypes(bool).sum().to_string())
print("largest errors:", table.select_dtypes(float).max().to_string(), sep="\n")
