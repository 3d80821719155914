import pandas as pd
import pytest

from crossmir.errors import DataError
from crossmir.studies.lopes.data.splits import draw_samples, training_size


def hairpins(real, pseudo):
    ids = [f"h{k}" for k in range(real + pseudo)]
    return pd.DataFrame({"id": ids, "real": [True] * real + [False] * pseudo, "sequence": ids})


@pytest.mark.parametrize(("real", "pseudo", "trained"), [(200, 300, 60), (85, 300, 55), (200, 70, 40)])
def test_samples_are_balanced_and_disjoint_and_only_training_shrinks(real, pseudo, trained):
    samples = draw_samples(hairpins(real, pseudo), "hsa", 3, 60, 30, seed=1)
    assert samples.groupby(["role", "repetition", "real"]).size().tolist() == [30] * 6 + [trained] * 6
    assert not samples.duplicated(["repetition", "id"]).any()
    assert len(samples.merge(hairpins(real, pseudo))) == len(samples)
    assert training_size(samples) == trained


def test_a_species_below_the_floor_is_refused():
    with pytest.raises(DataError, match="mdm has 69 non-redundant real hairpins, and the splits need 70"):
        draw_samples(hairpins(69, 300), "mdm", 3, 60, 30, seed=1)


def test_a_sample_depends_on_seed_species_and_repetition_alone():
    pool = hairpins(200, 300)

    def drawn(table=pool, species="hsa", repetitions=2, seed=1, repetition=2):
        samples = draw_samples(table, species, repetitions, 60, 30, seed)
        return samples["id"][samples["repetition"] == repetition].tolist()

    assert drawn() == drawn(pool[::-1], repetitions=5)
    assert drawn() not in (drawn(seed=2), drawn(species="mmu"), drawn(repetition=1))
