"""The paper's claims, each put to a test in which the species are the independent units."""

from collections.abc import Callable, Iterator

import pandas as pd
from Bio.Phylo.BaseTree import Clade

from crossmir.stats.intervals import Evidence, difference_of, f_ratio_of, mean_of
from crossmir.stats.metrics import accuracy
from crossmir.studies.claims import Judgement, judge
from crossmir.studies.lopes.classifiers import (
    ALL_CLASSIFIERS,
    ENSEMBLES,
    PAPER_CLASSIFIERS,
    PAPER_SETS,
    classifier_names,
)
from crossmir.studies.lopes.cross_species import KINSHIPS, kinship
from crossmir.studies.lopes.distance import judge_distance
from crossmir.studies.lopes.jackknife import jackknife
from crossmir.studies.lopes.own_species import compare_classifiers

LEADING_FEATURES = ["MFEI1", "p", "zG"]
VENN_SETS = ["FS1", "FS6", "FS7", "SELECT"]
_OWN, _GROUP, _OUTSIDE = KINSHIPS[:1], KINSHIPS[1:2], KINSHIPS[2:]
_Difference = Callable[[pd.DataFrame, pd.DataFrame, pd.DataFrame], pd.Series]
"""From each species' means with itself, with the rest of its group and with other groups."""


def _within_species(counts: pd.DataFrame, species: pd.DataFrame, alpha: float) -> Iterator[Judgement]:
    anova = compare_classifiers(counts, species, PAPER_CLASSIFIERS, alpha)["anova"]
    interaction, residual = anova.iloc[-2], anova.iloc[-1]
    yield judge(
        "The best classifier depends on the species",
        "F ratio of the classifier x species interaction in ANOVA 1",
        f_ratio_of(interaction["f"], interaction["df"], residual["df"], alpha),
        above=1,
    )
    clusters = compare_classifiers(counts, species, ALL_CLASSIFIERS, alpha)["clusters"]
    top = 100 * (clusters.pivot(index="species", columns="classifier", values="classifier_cluster") == 1)
    ensembles, singles = top[list(ENSEMBLES)], top[list(PAPER_CLASSIFIERS)]
    yield judge(
        "Ensembles reach the top cluster more often than single classifiers",
        "per cent of the 8 ensembles in a species' top cluster, less that of the 24",
        mean_of(ensembles.mean(axis="columns") - singles.mean(axis="columns"), alpha),
        above=0,
    )
    best_ensemble, best_single = ensembles.mean().idxmax(), singles.mean().idxmax()
    yield judge(
        "An ensemble reaches the top cluster most often",
        f"per cent of species with the best ensemble ({best_ensemble}) in the top cluster, "
        f"less that with the best of the 24 ({best_single})",
        mean_of(top[best_ensemble] - top[best_single], alpha),
        above=0,
    )


def _across_species(counts: pd.DataFrame, species: pd.DataFrame, alpha: float) -> Iterator[Judgement]:
    accuracies = counts.assign(accuracy=100 * accuracy(counts)).pivot_table(
        "accuracy", index=["train_species", "test_species"], columns="classifier"
    )
    kinds = {
        "singles": PAPER_CLASSIFIERS,
        "ensembles": ENSEMBLES,
        **{learner: classifier_names(PAPER_SETS, (learner,)) for learner in ("SVM", "RF")},
    }
    pairs = pd.DataFrame({kind: accuracies[list(names)].mean(axis=1) for kind, names in kinds.items()})

    def positive(claim: str, test: str, difference: _Difference) -> Judgement:
        return judge(claim, test, _by_kinship(pairs, species, difference, alpha), above=0)

    taxa, as_test = species.set_index("species"), pairs["singles"].groupby("test_species").mean()
    yield judge(
        "Plants are easier to classify than vertebrates",
        "accuracy on plant test species, less that on vertebrates, over all training species",
        difference_of(as_test[taxa["kingdom"] == "plant"], as_test[taxa["group"] == "Vertebrata"], alpha),
        above=0,
    )
    yield positive(
        "A species' own hairpins train best",
        "accuracy when trained on the test species, less that on the rest of its group",
        lambda own, group, outside: (own - group).singles,
    )
    yield positive(
        "A species' own group trains better than other groups",
        "accuracy when trained on the rest of the group, less that on other groups",
        lambda own, group, outside: (group - outside).singles,
    )
    yield positive(
        "SVMs depend on kinship more than forests",
        "the SVMs' loss of accuracy from the rest of the group to other groups, less the forests'",
        lambda own, group, outside: (group - outside).SVM - (group - outside).RF,
    )
    yield positive(
        "Ensembles transfer across groups better than single classifiers",
        "accuracy of the 8 ensembles when trained on other groups, less that of the 24",
        lambda own, group, outside: outside.ensembles - outside.singles,
    )
    yield positive(
        "Ensembles lose less than single classifiers across groups",
        "the 24 classifiers' loss of accuracy from own species to other groups, less the ensembles'",
        lambda own, group, outside: (own - outside).singles - (own - outside).ensembles,
    )


def _by_kinship(
    pairs: pd.DataFrame, species: pd.DataFrame, difference: _Difference, alpha: float
) -> Evidence:
    """Return the mean of a difference over the second species of the pairs."""
    codes = pairs.index.to_frame(index=False)
    kin = kinship(codes.iloc[:, 0], codes.iloc[:, 1], species)

    def mean(kept: pd.DataFrame) -> pd.Series:
        chosen = (kept[kept["kinship"].isin(kinds)] for kinds in (_OWN, _GROUP, _OUTSIDE))
        means = (rows.groupby(level=1).mean(numeric_only=True) for rows in chosen)
        return pd.Series([difference(*means).mean()])

    return jackknife(pairs.assign(kinship=kin), mean, alpha).item()


def _importance(importance: pd.DataFrame, species: pd.DataFrame, alpha: float) -> Iterator[Judgement]:
    relative = importance.pivot(index="species", columns="feature", values="relative_importance")
    leading, others = relative[LEADING_FEATURES], relative.drop(columns=LEADING_FEATURES)
    yield judge(
        "One of MFEI1, p and zG leads in a species",
        "relative importance of the best of the three, less that of the best other feature",
        mean_of(leading.max(axis="columns") - others.max(axis="columns"), alpha),
        above=0,
    )
    weakest, rival = leading.mean().idxmin(), others.mean().idxmax()
    yield judge(
        "MFEI1, p and zG are the three leading features",
        f"relative importance of {weakest}, the weakest of them, less that of {rival}, the best other",
        mean_of(relative[weakest] - relative[rival], alpha),
        above=0,
    )
    pairs = relative.T.corr().rename_axis(columns="other").stack().to_frame("r")
    yield judge(
        "Feature importance correlates best within a group",
        "a species' mean correlation with the rest of its group, less that with other groups",
        _by_kinship(pairs, species, lambda own, group, outside: (group - outside).r, alpha),
        above=0,
    )


def _errors(errors: pd.DataFrame, alpha: float) -> Iterator[Judgement]:
    shared = errors[(errors["error"] == "e7") & errors["feature_set"].isin(VENN_SETS)]
    yield judge(
        "All three learners fail on about 3 to 7 % of hairpins",
        f"e7 in per cent of the hairpins tested, averaged over {', '.join(VENN_SETS)}",
        mean_of(shared.groupby("species")["percent_of_tested"].mean(), alpha),
        above=3,
        below=7,
    )


def species_scopes(species: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """Return all species and, if some but not nearly all have stand-ins, also those with their own CDS."""
    own = species[species["own_cds"]]
    return {"all species": species} | ({"own CDS": own} if 1 < len(own) < len(species) else {})


def judge_claims(
    counts: pd.DataFrame,
    importance: pd.DataFrame,
    errors: pd.DataFrame,
    species: pd.DataFrame,
    tree: Clade,
    alpha: float,
) -> pd.DataFrame:
    """Return a verdict for each claim and scope of species; each scope is analysed afresh."""
    tables = {}
    for scope, chosen in species_scopes(species).items():
        codes = chosen["species"]
        own_counts = counts[counts["train_species"].isin(codes) & counts["test_species"].isin(codes)]
        tables[scope] = pd.DataFrame(
            [
                *_within_species(own_counts, chosen, alpha),
                *_across_species(own_counts, chosen, alpha),
                *judge_distance(own_counts, tree, alpha),
                *_importance(importance[importance["species"].isin(codes)], chosen, alpha),
                *_errors(errors[errors["species"].isin(codes)], alpha),
            ]
        )
    stacked = pd.concat(tables, names=["scope", "number"]).sort_index(level="number", sort_remaining=False)
    return stacked.reset_index("scope").reset_index(drop=True)
