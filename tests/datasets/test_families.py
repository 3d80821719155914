import gzip

import pandas as pd
import pytest
from sklearn.metrics.cluster import pair_confusion_matrix

from crossmir.datasets.families import assign_families, name_family
from crossmir.paths import project_file
from crossmir.sequences.fasta import read_fasta
from oracles import shared_file


@pytest.mark.parametrize(
    ("name", "family"),
    [
        ("hsa-mir-548aa-1", "mir-548"),
        ("cel-lin-4", "lin-4"),
        ("dme-bantam", "bantam"),
        ("dme-mir-iab-4", "mir-iab-4"),
        ("ebv-mir-BART10", "mir-bart10"),
        ("Hsa-Mir-10-P1b_pre", "mir-10"),
        ("osa-MIR444b", "MIR444"),
        ("chr1:10-90", None),
    ],
)
def test_names(name, family):
    assert name_family(name) == family


def test_families_agree_with_mirbase():
    """Nearly all pairs within a miFam family are joined, and unrelated families are not chained together."""
    curated = {}
    with gzip.open(shared_file("data/mirbase/21/miFam.dat.gz"), "rt") as lines:
        for key, *fields in map(str.split, lines):
            if key == "ID":
                family = fields[0]
            elif key == "MI":
                curated[fields[1]] = family
    records = read_fasta(project_file("resources/mirbase21/hairpin.fa.gz"))
    chosen = [
        r for r in records if r.id in curated and r.id[:3] in ("hsa", "dre", "dme", "cel", "ath", "osa")
    ]
    ours = assign_families([record.id for record in chosen], [record.sequence for record in chosen])
    theirs = pd.factorize(pd.Series([curated[record.id] for record in chosen]))[0]
    (_, only_ours), (only_theirs, both) = pair_confusion_matrix(theirs, ours)
    assert both / (both + only_theirs) > 0.85
    assert both / (both + only_ours) > 0.95
