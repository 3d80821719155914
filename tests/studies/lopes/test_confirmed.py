import numpy as np
import pandas as pd
import pytest

from crossmir.errors import DataError
from crossmir.sequences.fasta import Record
from crossmir.studies.lopes.causes.confirmed import (
    compare_confirmed,
    confirmed_ids,
    draw_pool_samples,
    score_confirmed,
)
from crossmir.studies.lopes.classifiers import PAPER_CLASSIFIERS
from crossmir.studies.lopes.figures.causes import draw_confirmed
from crossmir.studies.report.style import save_figure
from synthetic_lopes import SPECIES, counts_with

HAIRPINS = pd.DataFrame(
    {
        "id": [f"h{number}" for number in range(80)],
        "real": [True] * 40 + [False] * 40,
        "sequence": ["".join(row) for row in np.random.default_rng(0).choice(list("ACGU"), (80, 70))],
    }
)
SPLITS = {"repetitions": 8, "train_size": 10, "test_size": 4, "min_train_size": 6}


def test_only_an_overlap_with_the_species_own_precursor_confirms():
    first, second, third = HAIRPINS.sequence[:3]
    precursors = [
        Record("Dme-Mir-1_pre", "", first[35:] + "ACGU" * 5),
        Record("Hsa-Mir-2_pre", "", second),
        Record("Dme-Mir-3_pre", "", third[:22]),
        Record("Dme-Mir-4_pre", "", HAIRPINS.sequence[79]),
    ]
    assert confirmed_ids(HAIRPINS, precursors, "dme") == {"h0"}


def test_sensitivities_count_real_hairpins_and_need_ten_of_a_kind():
    confirmed = set(HAIRPINS.id[:10])
    predictions = HAIRPINS.assign(**dict.fromkeys(PAPER_CLASSIFIERS, HAIRPINS.index < 25))
    assert score_confirmed(HAIRPINS, predictions, confirmed, "dme").iloc[0].tolist() == [
        "dme",
        40,
        25,
        100,
        50,
    ]
    assert score_confirmed(HAIRPINS, predictions, {"h0"}, "dme").sensitivity_confirmed.isna().all()


def test_the_pools_differ_only_in_which_real_hairpins_they_hold():
    confirmed = set(HAIRPINS.id[:12])
    unselected, chosen = draw_pool_samples(HAIRPINS, confirmed, "dme", SPLITS, 1).values()
    assert set(chosen.id[chosen.real]) == confirmed != set(unselected.id[unselected.real])
    assert unselected.id[unselected.real].nunique() == 12
    pd.testing.assert_frame_equal(chosen[~chosen.real], unselected[~unselected.real])
    assert draw_pool_samples(HAIRPINS, set(HAIRPINS.id[:9]), "dme", SPLITS, 1) == {}


def compared(on_confirmed, species=SPECIES):
    unselected = dict(zip(SPECIES.species, [90, 60, 80, 70, 86], strict=True))
    counts = pd.concat(
        counts_with(lambda table, of=of: table.test_species.map(of), species).assign(pool=pool)
        for pool, of in (
            ("unselected", unselected),
            ("confirmed", dict(zip(unselected, on_confirmed, strict=True))),
        )
    )
    top = np.array(list(unselected.values()))
    scores = SPECIES[["species"]].assign(
        percent_confirmed=top + np.arange(5) / 10, sensitivity_confirmed=95, sensitivity_other=top
    )
    return compare_confirmed(scores, counts, SPECIES.assign(top=top, paper_top=150 - top), SPECIES, 0.05)


def test_planted_effects_decide_the_verdicts():
    levelled = compared([95, 94, 95, 94, 95])["claims"].verdict.tolist()
    assert levelled[:7] == ["holds", "does not hold", *["holds"] * 5]
    shifted = compared([86, 56, 77, 66, 82])["claims"].verdict.tolist()
    assert shifted[3:6] == ["does not hold"] * 3


@pytest.mark.filterwarnings("error")
def test_a_species_with_too_few_confirmed_keeps_its_row(tmp_path):
    table = compared([95, 91, 93, 92, 94], SPECIES[:4])["by_species"]
    figure = draw_confirmed(table, SPECIES)
    save_figure(figure, [tmp_path / "figure.png"])
    axes = figure.axes[3]
    assert [label.get_text() for label in axes.get_yticklabels()] == ["mmu‡", "ath", "hsa", "lus†‡", "dme"]
    drawn = {line.get_label(): line.get_xdata() for line in axes.lines}
    np.testing.assert_allclose(drawn["confirmed"], [91, 92, 93, np.nan, 95])
    np.testing.assert_allclose(drawn["unselected"], [60, 70, 80, np.nan, 90])


def test_a_single_species_is_refused():
    with pytest.raises(DataError, match="only 1 of the study's species"):
        compared([95] * 5, SPECIES[:1])


def test_the_luck_of_shared_test_samples_is_no_difference_between_species():
    def luck(table):
        draws = np.random.default_rng(1).integers(-9, 10, (len(SPECIES), 4))
        return 80 + draws[pd.factorize(table.test_species)[0], table.repetition]

    counts = counts_with(luck)
    scores = SPECIES[["species"]].assign(percent_confirmed=50, sensitivity_confirmed=90, sensitivity_other=80)
    both = pd.concat(counts.assign(pool=pool) for pool in ("unselected", "confirmed"))
    tables = compare_confirmed(scores, both, SPECIES.assign(top=80, paper_top=80), SPECIES, 0.05)
    assert (tables["anova"].query("term == 'species'").p < 0.001).all()
    assert tables["claims"].set_index("claim").verdict["Species still differ on confirmed genes"] == "unclear"
