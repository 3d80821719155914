"""How much of the difference between species is the quality of their annotation, by MirGeneDB's verdict."""

from collections.abc import Iterable, Iterator, Mapping

import numpy as np
import pandas as pd
from scipy.special import logit

from crossmir.datasets.families import shared_words
from crossmir.datasets.taxonomy import species_code
from crossmir.errors import DataError
from crossmir.seeds import generator
from crossmir.sequences.fasta import Record
from crossmir.stats.anova import blocked_anova
from crossmir.stats.intervals import Evidence, correlation_of, f_ratio_of, mean_of
from crossmir.stats.metrics import accuracy
from crossmir.stats.variances import variance_ratio_of
from crossmir.studies.claims import Judgement, judge
from crossmir.studies.lopes.causes.refitting import fewest_hairpins, refit_and_count
from crossmir.studies.lopes.caveats import with_notes
from crossmir.studies.lopes.classifiers import PAPER_CLASSIFIERS
from crossmir.studies.lopes.data.splits import draw_samples
from crossmir.studies.lopes.own_species import compare_classifiers

POOLS = ("unselected", "confirmed")
FEWEST_TESTED = 10
"""Distinct hairpins behind a sensitivity."""


def confirmed_ids(hairpins: pd.DataFrame, precursors: Iterable[Record], species: str) -> set[str]:
    """Return the real hairpins that share a 30-mer with one of the species' curated precursors.

    The two databases cut a gene at different ends, and may read it from different assemblies.
    """
    own = (precursor.sequence for precursor in precursors if species_code(precursor.id) == species)
    words = {word for sequence in own for word in shared_words(sequence)}
    real = hairpins[hairpins["real"]]
    return set(real["id"][[not words.isdisjoint(shared_words(sequence)) for sequence in real["sequence"]]])


def score_confirmed(
    hairpins: pd.DataFrame, predictions: pd.DataFrame, confirmed: set[str], species: str
) -> pd.DataFrame:
    """Return one row: the share confirmed, and the 24 classifiers' mean sensitivity to each kind of gene."""
    real = hairpins["real"].sum()
    row = {"species": species, "hairpins": real, "percent_confirmed": 100 * len(confirmed) / real}
    tests = predictions.query("real")
    is_confirmed = tests["id"].isin(confirmed)
    for kind, calls in ("confirmed", tests[is_confirmed]), ("other", tests[~is_confirmed]):
        enough = calls["id"].nunique() >= FEWEST_TESTED
        row[f"sensitivity_{kind}"] = (
            100 * calls[list(PAPER_CLASSIFIERS)].mean(axis=None) if enough else np.nan
        )
    return pd.DataFrame([row])


def draw_pool_samples(
    hairpins: pd.DataFrame, confirmed: set[str], species: str, splits: Mapping[str, int], seed: int
) -> dict[str, pd.DataFrame]:
    """Return samples of the confirmed genes and of as many drawn regardless, with the same negatives.

    There are none if too few are confirmed.
    """
    real = hairpins.loc[hairpins["real"], "id"].sort_values()
    chosen = real[real.isin(confirmed)]
    if len(chosen) < fewest_hairpins(splits):
        return {}
    unselected = generator(seed, "unselected", species).choice(real, len(chosen), replace=False)
    return {
        pool: draw_samples(
            hairpins[~hairpins["real"] | hairpins["id"].isin(ids)], species, seed=seed, **splits
        )
        for pool, ids in zip(POOLS, (unselected, chosen), strict=True)
    }


def refit_on_confirmed(
    hairpins: pd.DataFrame,
    features: pd.DataFrame,
    confirmed: set[str],
    species: str,
    splits: Mapping[str, int],
    seed: int,
) -> pd.DataFrame:
    """Return the 24 classifiers' counts for each ``pool``.

    Only hairpins of the study's samples are drawn. They are a random part of all, and have their features.
    """
    pools = draw_pool_samples(hairpins[hairpins["id"].isin(features["id"])], confirmed, species, splits, seed)
    counts = [
        refit_and_count(samples, features, species, seed, PAPER_CLASSIFIERS).assign(pool=pool)
        for pool, samples in pools.items()
    ]
    return pd.concat(counts) if counts else pd.DataFrame()


def _species_ratio(counts: pd.DataFrame, alpha: float) -> Evidence:
    """Return the species' F ratio, with a test sample as the unit.

    ANOVA 1 counts each sample once for every classifier, so it finds that species differ where they do not.
    """
    tests = counts.assign(accuracy=accuracy(counts), classifier="all")
    means = tests.groupby(["classifier", "test_species", "repetition"], as_index=False)["accuracy"].mean()
    anova = blocked_anova(means, "accuracy", ("classifier", "test_species"), "repetition")
    term = anova.table.set_index("term").loc["test_species"]
    return f_ratio_of(term["f"], term["df"], anova.residual_df, alpha)


def _judge(
    table: pd.DataFrame, anova: pd.DataFrame, counts: pd.DataFrame, alpha: float
) -> Iterator[Judgement]:
    for top, whose in ("top", "this run's"), ("paper_top", "the paper's"):
        yield judge(
            f"{whose.capitalize()} accuracy follows the share of confirmed hairpins",
            f"correlation of that share with the mean accuracy of a species' top cluster in {whose} Table 3",
            correlation_of(table["percent_confirmed"], table[top], alpha),
            above=0,
        )
    yield judge(
        "Confirmed hairpins are recognised more often than others",
        "the study's sensitivity to confirmed test hairpins, less that to the others",
        mean_of(table["sensitivity_confirmed"] - table["sensitivity_other"], alpha),
        above=0,
    )
    confirmed, unselected = table["accuracy_confirmed"], table["accuracy_unselected"]
    yield judge(
        "Confirmed genes are easier to learn",
        "accuracy when training and testing on them, less that on as many unselected",
        mean_of(confirmed - unselected, alpha),
        above=0,
    )
    yield judge(
        "Annotation explains most of the variance between species",
        "variance of the species' accuracies on confirmed genes, over that on unselected ones",
        variance_ratio_of(confirmed, unselected, alpha),
        below=0.5,
    )
    yield judge(
        "It still does with the ceiling of 100 % taken out",
        "the same ratio, for the logarithm of the odds of a right call",
        variance_ratio_of(logit(confirmed / 100), logit(unselected / 100), alpha),
        below=0.5,
    )
    yield judge(
        "Species still differ on confirmed genes",
        "F ratio of the species against the repetitions, for the mean accuracy of the 24 classifiers",
        _species_ratio(counts[counts["pool"] == "confirmed"], alpha),
        above=1,
    )
    terms = anova[anova["pool"] == "confirmed"].set_index("term")
    interaction = terms.loc["classifier:species"]
    yield judge(
        "The best classifier still depends on the species",
        "F ratio of the term classifier:species in ANOVA 1 on confirmed genes",
        f_ratio_of(interaction["f"], interaction["df"], terms.at["residual", "df"], alpha),
        above=1,
    )


def compare_confirmed(
    scores: pd.DataFrame, counts: pd.DataFrame, paper: pd.DataFrame, species: pd.DataFrame, alpha: float
) -> dict[str, pd.DataFrame]:
    """Return ``by_species``, ANOVA 1 on each pool as ``anova``, and ``claims``.

    ``paper`` is Table 3 beside the published one. A species with too few confirmed genes has no accuracies.
    """
    refitted = species[species["species"].isin(counts.get("test_species", []))]
    if len(refitted) < 2:
        raise DataError(
            f"only {len(refitted)} of the study's species have enough hairpins that MirGeneDB confirms, and "
            "this needs 2; add animals such as hsa and dme to lopes.species, or raise lopes.repetitions."
        )
    table = scores.merge(paper[["species", "top", "paper_top"]], on="species").set_index("species")
    anovas = {}
    for pool in POOLS:
        tables = compare_classifiers(counts[counts["pool"] == pool], refitted, PAPER_CLASSIFIERS, alpha)
        table[[f"accuracy_{pool}", f"top_{pool}"]] = tables["by_species"].set_index("species")[["mean", "C1"]]
        anovas[pool] = tables["anova"]
    anova = pd.concat(anovas, names=["pool"]).reset_index("pool").reset_index(drop=True)
    return {
        "by_species": with_notes(table.reset_index(), species),
        "anova": anova,
        "claims": pd.DataFrame(_judge(table, anova, counts, alpha)),
    }
