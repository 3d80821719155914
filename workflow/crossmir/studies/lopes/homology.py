"""How much of the transfer between species is homology between training and test hairpins."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from crossmir.datasets.families import assign_families, shared_words
from crossmir.studies.lopes.classifiers import ALL_CLASSIFIERS
from crossmir.studies.lopes.cross_species import KINSHIPS, kinship


def find_relatives(samples_of: Mapping[str, pd.DataFrame], similarity: float) -> pd.DataFrame:
    """List the test hairpins that have a relative in some species' training sample of the same repetition.

    Real hairpins are related within a family (see :func:`assign_families`), pseudo hairpins by a shared
    30-mer. Returns ``train_species``, ``test_species``, ``repetition`` and ``id``.
    """
    samples = pd.concat(samples_of, names=["species"]).reset_index("species")
    real = samples[samples["real"]].drop_duplicates(["id", "sequence"])
    families = assign_families(real["id"].tolist(), real["sequence"].tolist(), similarity)
    family_of = dict(zip(zip(real["id"], real["sequence"], strict=True), families, strict=True))

    def marks(hairpin: Any) -> Iterable[int | str]:
        return [family_of[hairpin.id, hairpin.sequence]] if hairpin.real else shared_words(hairpin.sequence)

    related = []
    for repetition, rows in samples.groupby("repetition"):
        trained_on = defaultdict(set)
        for hairpin in rows.query("role == 'train'").itertuples():
            for mark in marks(hairpin):
                trained_on[mark].add(hairpin.species)
        for hairpin in rows.query("role == 'test'").itertuples():
            trainers = set().union(*(trained_on.get(mark, ()) for mark in marks(hairpin)))
            related += [(trainer, hairpin.species, repetition, hairpin.id) for trainer in sorted(trainers)]
    return pd.DataFrame(related, columns=["train_species", "test_species", "repetition", "id"])


def _tally(
    predictions: Iterable[pd.DataFrame], relatives: pd.DataFrame, species: pd.DataFrame
) -> pd.DataFrame:
    """Count each test hairpin's tests, and right calls by classifier, by kinship and by having a relative."""
    key, tally = ["test_species", "repetition", "id"], None
    for code, calls in zip(species["species"], predictions, strict=True):
        own_relatives = pd.MultiIndex.from_frame(relatives.loc[relatives["train_species"] == code, key])
        right = calls[list(ALL_CLASSIFIERS)].eq(calls["real"], axis="index").astype(np.int32)
        right = right.assign(
            tests=1,
            kinship=kinship(pd.Series(code, calls.index), calls["test_species"], species).codes,
            related=pd.MultiIndex.from_frame(calls[key]).isin(own_relatives),
            **calls[["test_species", "id", "real"]],
        ).set_index(["kinship", "test_species", "id", "real", "related"])
        tally = pd.concat([tally, right]).groupby(level=right.index.names).sum()
    return tally


def _rates(tally: pd.DataFrame, by: list[str]) -> pd.DataFrame:
    sums = tally.groupby(level=by).sum()
    return 100 * sums.drop(columns="tests").div(sums["tests"], axis="index")


def _balanced_accuracy(tally: pd.DataFrame) -> pd.DataFrame:
    return _rates(tally, ["kinship", "real"]).groupby(level="kinship").mean(skipna=False)


def _gains_from_a_relative(tally: pd.DataFrame) -> pd.DataFrame:
    """Compare each real hairpin with itself, under training samples with and without a relative."""
    rates = _rates(tally.query("real"), ["related", "kinship", "test_species", "id"])
    gains = rates.query("related").droplevel("related") - rates.query("not related").droplevel("related")
    return gains.dropna()


def remove_homologues(
    predictions: Iterable[pd.DataFrame], relatives: pd.DataFrame, species: pd.DataFrame
) -> pd.DataFrame:
    """Return each classifier's accuracy by kinship, in per cent, with and without the related test hairpins.

    ``predictions`` follows the order of ``species``. Accuracy is the mean of sensitivity and specificity,
    since removal unbalances the classes. Hairpins with relatives are the conserved ones, which may be easier
    anyway; ``sensitivity_gain_same_hairpin`` is free of that bias.
    """
    tally = _tally(predictions, relatives, species)
    gains = _gains_from_a_relative(tally).groupby(level="kinship")
    measures = {
        "accuracy": _balanced_accuracy(tally),
        "accuracy_without_relatives": _balanced_accuracy(tally.query("not related")),
        "sensitivity_gain_same_hairpin": gains.mean(),
    }
    table = pd.DataFrame(
        {name: wide.rename_axis(columns="classifier").T.stack() for name, wide in measures.items()}
    )
    table.insert(2, "change", table["accuracy_without_relatives"] - table["accuracy"])
    tests = (
        tally["tests"].groupby(level=["kinship", "real", "related"]).sum().unstack("related", fill_value=0)
    )
    removed = (100 - 100 * tests[False] / tests.sum(axis="columns")).unstack("real")
    table = table.join(
        removed.rename(columns={True: "percent_real_removed", False: "percent_pseudo_removed"})
    )
    table = table.join(gains.size().astype("Int64").rename("hairpins_compared")).reset_index()
    return table.assign(kinship=pd.Categorical.from_codes(table["kinship"], KINSHIPS))
