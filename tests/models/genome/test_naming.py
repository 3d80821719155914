import numpy as np
import pandas as pd
import pytest

from crossmir.datasets.reference import load_reference
from crossmir.models.genome.naming import name_genes, name_matures
from samples import hairpin, random_bases
from small_rna import mature


@pytest.fixture(scope="module")
def reference():
    return load_reference()


def genes(*rows):
    """Genes from their evidence, family, nearest hairpin and identity. Close ones get its sequence."""
    rows = [(*row, hairpin(row[2]) if row[3] > 0.85 else random_bases(70, k)) for k, row in enumerate(rows)]
    return pd.DataFrame(rows, columns=["evidence", "family", "nearest", "identity", "sequence"])


NOVEL = ("reads", "", "", np.nan)


@pytest.mark.parametrize(
    ("code", "rows", "names"),
    [
        ("hsa", [("known+reads", "let-7", "hsa-mir-98", 1)], ["hsa-mir-98"]),
        ("pan", [("known", "let-7", "hsa-mir-98", 1)], ["pan-mir-98"]),
        ("", [("known", "let-7", "hsa-mir-98", 1), NOVEL], ["mir-98", "novel-1"]),
        (
            "bte",
            [("homologue", "mir-8", "ame-mir-8", 0.8), NOVEL, NOVEL],
            ["bte-mir-8", "bte-novel-1", "bte-novel-2"],
        ),
        ("bte", [("homologue", "mir-2", "ame-mir-2b", 0.8)] * 2, ["bte-mir-2-1", "bte-mir-2-2"]),
        ("xyz", [("homologue", "MIR156", "ath-MIR156c", 0.8)] * 2, ["xyz-MIR156a", "xyz-MIR156b"]),
        # The reference gives the letters up to j, and the numbers up to 2, to other genes.
        ("ath", [("homologue", "MIR156", "ath-MIR156c", 0.8)], ["ath-MIR156k"]),
        ("hsa", [("homologue", "mir-1", "hsa-mir-1-1", 0.8)], ["hsa-mir-1-3"]),
        (
            "hsa",
            [("known", "mir-21", "hsa-mir-21", 0.99), ("known", "mir-21", "hsa-mir-21", 1)],
            ["hsa-mir-21-copy2", "hsa-mir-21"],
        ),
        ("hsa", [("known", "mir-941", "hsa-mir-941-2", 1)] * 2, ["hsa-mir-941-2", "hsa-mir-941-3"]),
        ("hsa", [("homologue", "mir-21", "hsa-mir-21", 0.8)], ["hsa-mir-21-2"]),
        # A family holds several numbers, and the nearest relative tells which.
        ("bte", [("homologue", "mir-2", "aae-mir-308", 0.7)], ["bte-mir-308"]),
        ("xyz", [("homologue", "MIR166", "ath-MIR165a", 0.6)] * 2, ["xyz-MIR165a", "xyz-MIR165b"]),
        ("dme", [("homologue", "mir-2", "dme-mir-13a", 0.6)], ["dme-mir-13-1"]),
        ("dsu", [("known", "mir-2", "dme-mir-308", 1)] * 2, ["dsu-mir-308", "dsu-mir-308-2"]),
        ("dsu", [("known", "mir-2", "dme-mir-6-1", 1)] * 2, ["dsu-mir-6-1", "dsu-mir-6-2"]),
        ("xyz", [("known", "MIR156", "ath-MIR157a", 1)] * 2, ["xyz-MIR157a", "xyz-MIR157b"]),
        # A novel gene of an earlier annotation is its own family, and has the code already.
        ("dsu", [("homologue", "dsu-novel-2", "", np.nan)] * 2, ["dsu-novel-2-1", "dsu-novel-2-2"]),
        # This strain's gene is a little more like that of the sister species.
        ("dme", [("known", "mir-986", "dsi-mir-986", 0.99)], ["dme-mir-986"]),
    ],
)
def test_names_of_genes(reference, code, rows, names):
    assert name_genes(genes(*rows), reference, code) == names


@pytest.mark.parametrize("seed", range(6))
def test_names_are_distinct_and_never_those_of_the_species_other_genes(reference, seed):
    random, code = np.random.default_rng(seed), ["hsa", "ath", "new"][seed % 3]
    pool = reference.hairpins.query(
        "family in ('let-7', 'mir-1', 'MIR156') and species in ('hsa', 'mmu', 'ath')"
    )
    drawn = pool.sample(90, replace=True, random_state=random)
    likeness = [("known", 1), ("homologue", 0.8), ("homologue", 0.7)]
    kinds = [likeness[k] for k in random.integers(0, 3, len(drawn))]
    table = genes(*[(e, f, n, i) for (e, i), f, n in zip(kinds, drawn["family"], drawn["id"], strict=True)])
    names = pd.Series(name_genes(table, reference, code))
    assert names.str.lower().is_unique
    assert names.str.startswith(f"{code}-").all()
    assert not names[table["evidence"] == "homologue"].isin(reference.hairpins["id"]).any()


def test_a_mature_s_name_means_one_sequence(reference):
    guide = mature("hsa-miR-124-3p")
    table = pd.DataFrame(
        {"id": ["hsa-mir-124-1", "hsa-mir-124-2", "hsa-novel-1"], "mature_5p": "", "mature_3p": guide}
    )
    names = name_matures(table, reference, "hsa")
    assert names["name_3p"].tolist() == ["hsa-miR-124-3p", "hsa-miR-124-3p", "hsa-novel-1-3p"]
    assert (names["name_5p"] == "").all()
    table.loc[1, "mature_3p"] = guide[1:] + "A"
    names = name_matures(table, reference, "hsa")
    assert names["name_3p"].tolist()[:2] == ["hsa-miR-124-1-3p", "hsa-miR-124-2-3p"]
