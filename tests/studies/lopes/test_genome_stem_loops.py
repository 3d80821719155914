import numpy as np
import pandas as pd
import pytest

from crossmir.datasets.filters import DEFAULT_FILTERS
from crossmir.errors import DataError
from crossmir.features.sets import FEATURE_SETS
from crossmir.sequences.strands import reverse_complement
from crossmir.studies.lopes.causes.candidates import CUTS, FLANK, collect_candidates, survey_genome
from crossmir.studies.lopes.causes.stem_loops import MEMBERS, classify_stem_loops, compare_stem_loops
from crossmir.studies.lopes.classifiers import ALL_CLASSIFIERS, split_name
from crossmir.studies.lopes.figures.causes import draw_stem_loops
from crossmir.studies.lopes.training import fit_learner
from crossmir.studies.report.style import save_figure
from synthetic_lopes import SPECIES

ARMS = ["".join(row) for row in np.random.default_rng(0).choice(list("ACGU"), (7, 32))]
HAIRPINS = [f"{arm}CUAACAAC{reverse_complement(arm)}" for arm in ARMS]
GENES, STRANGERS = HAIRPINS[:3], HAIRPINS[3:]


@pytest.fixture
def genome(tmp_path):
    """Two contigs of one block each. Only the planted hairpins fold, on both strands."""
    spacer = "N" * 1000
    first = spacer.join([GENES[0], STRANGERS[0], reverse_complement(GENES[1]), STRANGERS[1]])
    second = spacer.join([STRANGERS[2], GENES[2], STRANGERS[3]])
    (tmp_path / "genome.fa").write_text(f">a\n{first}\n>b\n{second}\n".replace("U", "t"))
    return tmp_path / "genome.fa"


def test_genes_are_found_once_on_their_strand_and_kept_out_of_the_negatives(genome):
    random, known = np.random.default_rng(0), [*GENES, GENES[0][5:-5]]
    survey = survey_genome(genome, known, 5, random)
    assert sorted(gene[FLANK:-FLANK] for gene in survey.genes) == sorted(GENES)
    candidates = collect_candidates(survey, known, "animal", [60], DEFAULT_FILTERS, random)
    windows, stems = (candidates[candidates.cut == cut] for cut in CUTS)
    assert set(windows.sequence.str.len()) == {60}
    assert sorted(stems.sequence[stems.real]) == sorted(GENES)
    false = stems[~stems.real]
    assert sorted(false.sequence) == sorted([*STRANGERS, *map(reverse_complement, STRANGERS)])
    for part, sequence in zip(false.part, false.sequence, strict=True):
        assert sequence[:32] in survey.blocks[part]


def test_another_species_genome_is_refused(genome):
    with pytest.raises(DataError, match="no known hairpin"):
        survey_genome(genome, ["ACGU" * 20], 1, np.random.default_rng(0))


def calling_all_real(name):
    """Without a feature that varies, a tree calls everything by the larger class."""
    features = FEATURE_SETS[split_name(name)[0]]
    return fit_learner(
        "J48", pd.DataFrame(0.0, range(20), features).assign(real=np.arange(20) >= 5), features, 0
    )


@pytest.mark.filterwarnings("error")
def test_classifiers_that_call_everything_have_the_precision_of_the_prior(genome, tmp_path):
    members = {name: calling_all_real(name) for name in MEMBERS}
    models = {1: members, 2: members}
    samples = pd.DataFrame(
        {"repetition": [1, 2], "role": "train", "real": True, "id": ["a", "b"], "sequence": GENES[:2]}
    )
    predictions = pd.DataFrame({"test_species": "dme", "repetition": [1, 1, 2, 2], "real": [True, False] * 2})
    predictions = predictions.assign(**dict.fromkeys(ALL_CLASSIFIERS, predictions.real))
    rates = classify_stem_loops(
        genome, GENES, "dme", "animal", samples, models, predictions, 1, DEFAULT_FILTERS, 1
    )
    tables = compare_stem_loops(rates, 0.05)
    table = tables["by_classifier"]
    measures = ["genes", "recall", "false_positive_rate", "study_false_positive_rate", "precision"]
    np.testing.assert_allclose(table[measures], [[3, 100, 100, 0, 100 * 3 / 11]] * len(table))
    np.testing.assert_allclose(tables["claims"].estimate, [100, 100, 8 / 3, 8 / 3])

    figure = draw_stem_loops(table, SPECIES)
    save_figure(figure, [tmp_path / "figure.png"])
    assert [line.get_xdata()[0] for line in figure.axes[0].lines] == pytest.approx([0, 100, 100])
    assert figure.axes[2].lines[0].get_xdata()[0] == pytest.approx(100 * 3 / 11)
    low, high = figure.axes[2].get_xlim()
    assert sum(low <= tick <= high for tick in figure.axes[2].get_xticks()) > 1
