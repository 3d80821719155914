"""How classifiers trained against coding sequence fare against a genome's own stem-loops."""

from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy.stats import mannwhitneyu

from crossmir.datasets.families import shared_words
from crossmir.datasets.filters import Filters
from crossmir.errors import DataError
from crossmir.seeds import generator
from crossmir.stats.intervals import mean_of
from crossmir.studies.claims import judge
from crossmir.studies.lopes.causes.candidates import (
    BLOCK,
    CUTS,
    FLANK,
    Survey,
    collect_candidates,
    survey_genome,
)
from crossmir.studies.lopes.classifiers import ENSEMBLES, VOTING_SETS, classifier_names
from crossmir.studies.lopes.extraction import sample_features
from crossmir.studies.lopes.testing import add_votes, predict_singles
from crossmir.studies.lopes.training import Models

MEMBERS = classifier_names(VOTING_SETS)
UNANIMOUS = "all 24 agree"
"""The strictest call that the voting classifiers can make together."""
JUDGED = "Ewv24"


def _percent_called(predictions: pd.DataFrame) -> pd.Series:
    calls = predictions[[*MEMBERS, *ENSEMBLES]].assign(**{UNANIMOUS: predictions[list(MEMBERS)].all(axis=1)})
    return 100 * calls.mean()


def _unseen_genes(survey: Survey, training: pd.DataFrame) -> list[int]:
    """Return the genes that share no 30-mer with a training hairpin."""
    seen = {word for sequence in training["sequence"] for word in shared_words(sequence)}
    return [k for k, gene in enumerate(survey.genes) if seen.isdisjoint(shared_words(gene[FLANK:-FLANK]))]


def _length_auroc(candidates: pd.DataFrame) -> float:
    real, false = (candidates.loc[candidates["real"] == kind, "sequence"].str.len() for kind in (True, False))
    return (
        mannwhitneyu(real, false).statistic / (len(real) * len(false)) if len(real) and len(false) else np.nan
    )


def classify_stem_loops(
    genome: str | Path,
    known: Collection[str],
    species: str,
    kingdom: str,
    samples: pd.DataFrame,
    models: Models,
    predictions: pd.DataFrame,
    megabases: float,
    filters: Filters,
    seed: int,
) -> pd.DataFrame:
    """Return the rates of a species' classifiers without shuffles, by ``cut`` and ``repetition``.

    Each repetition has its own share of the sampled blocks, and the genes that it was not trained on. A gene
    that is no candidate counts as missed. Numbers per Mb are for both strands. ``predictions`` are the
    study's, on the species itself.
    """
    random = generator(seed, "stem-loops", species)
    real = samples[samples["real"]]
    known = sorted({*known, *real["sequence"]})
    survey = survey_genome(genome, known, max(round(megabases * 1e6 / BLOCK), len(models)), random)
    if len(survey.blocks) < len(models):
        raise DataError(f"{genome}: {len(models)} repetitions need {BLOCK:,} nt each; give a longer genome.")
    lengths = real.drop_duplicates("id")["sequence"].str.len().tolist()
    candidates = collect_candidates(survey, known, kingdom, lengths, filters, random)
    candidates["id"] = candidates.index
    features = sample_features(candidates, 0, seed, VOTING_SETS)
    length_aurocs = {cut: _length_auroc(candidates[candidates["cut"] == cut]) for cut in CUTS}

    rates = []
    for number, (repetition, fitted) in enumerate(models.items()):
        blocks = range(number, len(survey.blocks), len(models))
        sampled_mb = survey.megabases * len(blocks) / survey.all_blocks
        genes = _unseen_genes(survey, real.query("repetition == @repetition and role == 'train'"))
        rows = candidates[
            np.where(candidates["real"], candidates["part"].isin(genes), candidates["part"].isin(blocks))
        ]
        tests = rows.assign(test_species=species, repetition=repetition).merge(features, on="id")
        members = {repetition: {name: fitted[name] for name in MEMBERS}}
        calls = add_votes(predict_singles(members, tests), members, species, seed)
        study = predictions[predictions["repetition"] == repetition]
        for cut in CUTS:
            found, false = (calls[(tests["cut"] == cut) & (calls["real"] == kind)] for kind in (True, False))
            measures = {
                "species": species,
                "cut": cut,
                "repetition": repetition,
                "genes": len(survey.genes),
                "genes_per_mb": len(survey.genes) / survey.megabases,
                "candidates_per_mb": len(false) / sampled_mb,
                "length_auroc": length_aurocs[cut],
                "study_sensitivity": _percent_called(study[study["real"]]),
                "study_false_positive_rate": _percent_called(study[~study["real"]]),
                "recall": _percent_called(found).fillna(0) * len(found) / (len(genes) or np.nan),
                "false_calls_per_mb": _percent_called(false).fillna(0) / 100 * len(false) / sampled_mb,
            }
            rates.append(pd.DataFrame(measures).rename_axis("classifier").reset_index())
    return pd.concat(rates, ignore_index=True)


def _with_ratios(rates: pd.DataFrame) -> pd.DataFrame:
    found_per_mb = rates["genes_per_mb"] * rates["recall"] / 100
    return rates.assign(
        false_positive_rate=100 * rates["false_calls_per_mb"] / rates["candidates_per_mb"],
        precision=100 * found_per_mb / (found_per_mb + rates["false_calls_per_mb"]),
    )


def _judge(rates: pd.DataFrame, alpha: float) -> Iterator[dict[str, Any]]:
    judged = _with_ratios(rates[rates["classifier"] == JUDGED])
    groups = judged.groupby(["species", "cut"], sort=False)
    for claim, test, values, bound in (
        (
            "A genome's stem-loops are harder than pseudo hairpins",
            f"per cent of them that {JUDGED} calls real, less that of the study's pseudo hairpins",
            judged["false_positive_rate"] - judged["study_false_positive_rate"],
            0,
        ),
        (
            "Most calls in a genome are false",
            f"{JUDGED}'s false calls for each known gene",
            judged["false_calls_per_mb"] / judged["genes_per_mb"],
            1,
        ),
    ):
        for (species, cut), rows in groups:
            judgement = judge(claim, test, mean_of(values[rows.index], alpha), above=bound)
            yield {"species": species, "cut": cut, **judgement._asdict()}


def compare_stem_loops(rates: pd.DataFrame, alpha: float) -> dict[str, pd.DataFrame]:
    """Return ``by_classifier``, its rows of one ensemble as ``overview``, and ``claims``.

    Precision is at the genome's own density of known genes. The claims' units are the repetitions.
    """
    means = rates.groupby(["species", "cut", "classifier"], sort=False).mean().drop(columns="repetition")
    table = _with_ratios(means.reset_index()).astype({"genes": int})
    return {
        "by_classifier": table,
        "overview": table[table["classifier"] == JUDGED],
        "claims": pd.DataFrame(_judge(rates, alpha)),
    }
