"""Hold a part of the species out, and record how the model and the baselines place their hairpins."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from crossmir.datasets.decoys import make_decoys
from crossmir.datasets.ends import trim_ends
from crossmir.datasets.taxonomy import Lineage
from crossmir.defaults import CONFIDENCE
from crossmir.models.origin.clades import Path, Step, contains, supported
from crossmir.models.origin.evidence import gather_evidence
from crossmir.models.origin.expectation import judge
from crossmir.models.origin.index import HairpinIndex, Labelled, build_index
from crossmir.models.origin.model import OriginModel, place, walk
from crossmir.models.origin.references import find_taxon
from crossmir.seeds import generator
from crossmir.studies.origin.baselines import forest_paths, nearest_neighbours

THRESHOLDS = (0.5, 0.8, CONFIDENCE, 0.99)
RANKS = ("kingdom", "phylum", "class", "order")

_DECOYS_OF_EACH_KIND = 1_000
_ORGANISMS = {"Metazoa": "animals", "Viridiplantae": "plants", "Viruses": "viruses"}
_NO_CALL = Step((), np.nan)


class Trial(NamedTuple):
    """A row for each held-out hairpin and ..."""

    calls: pd.DataFrame
    """... way of cutting it and confidence threshold."""
    forced: pd.DataFrame
    """... rank at which every method has to answer."""
    verdicts: pd.DataFrame
    """... expected taxon."""
    decoys: pd.DataFrame
    """Instead, a row for each decoy."""


def run_trial(
    model: OriginModel,
    fitted: Sequence[Labelled],
    held_out: Sequence[Labelled],
    families: Mapping[str, int],
    genes: Sequence[str],
    seed: int,
) -> Trial:
    """Place the held-out hairpins among the fitted ones. The genes are for decoys, and new to the model."""
    index, rng = build_index(fitted), generator(seed, "origin trial")
    known = {families[hairpin.id] for hairpin in fitted}
    truths, whole = [hairpin.lineage for hairpin in held_out], [hairpin.sequence for hairpin in held_out]
    about = pd.DataFrame(
        {
            "id": [hairpin.id for hairpin in held_out],
            "species": [truth[-1].name for truth in truths],
            "families": [f"{'known' if families[h.id] in known else 'new'} families" for h in held_out],
            "organisms": list(map(_organisms, truths)),
        }
    )
    evidence, forest = gather_evidence(index, whole), forest_paths(index, whole, seed)
    paths = place(model, index, evidence)
    trimmed = place(model, index, gather_evidence(index, [trim_ends(sequence, rng) for sequence in whole]))
    tips = {
        "model": [path[-1].lineage for path in walk(model, index, evidence, np.arange(len(whole)))],
        "forest": [path[-1].lineage for path in forest],
        "neighbour": nearest_neighbours(index, whole),
    }

    calls = []
    for threshold in THRESHOLDS:
        ours = _score_calls(paths, truths, threshold)
        for method in "forest", "neighbour":
            cut = [tip[:depth] for tip, depth in zip(tips[method], ours["depth"], strict=True)]
            ours[f"{method}_wrong"] = (ours["depth"] > 0) & ~np.array(list(map(_is_right, cut, truths)))
        ours["free_forest_wrong"] = _score_calls(forest, truths, _threshold_for(forest, ours["depth"].sum()))[
            "wrong"
        ]
        calls.append(about.join(ours).assign(ends="miRBase", threshold=threshold))
        calls.append(
            about.join(_score_calls(trimmed, truths, threshold)).assign(ends="trimmed", threshold=threshold)
        )

    sample = [whole[k] for k in rng.permutation(len(whole))[:_DECOYS_OF_EACH_KIND]]
    decoys = [
        (kind, bool(supported(path, CONFIDENCE)))
        for kind, sequences in make_decoys(sample, genes, rng).items()
        for path in place(model, index, gather_evidence(index, sequences))
    ]
    return Trial(
        pd.concat(calls, ignore_index=True),
        about.join(_score_ranks(index, tips, truths), how="inner"),
        about.join(_judge_all(paths, truths), how="inner"),
        pd.DataFrame(decoys, columns=["kind", "placed"]),
    )


def _organisms(lineage: Lineage) -> str:
    return next((_ORGANISMS[taxon.name] for taxon in lineage if taxon.name in _ORGANISMS), "other organisms")


def _score_calls(paths: list[Path], truths: list[Lineage], threshold: float) -> pd.DataFrame:
    calls = [[_NO_CALL, *supported(path, threshold)][-1] for path in paths]
    return pd.DataFrame(
        {
            "depth": [len(call.lineage) for call in calls],
            "confidence": [call.confidence for call in calls],
            "wrong": [not contains(call.lineage, truth) for call, truth in zip(calls, truths, strict=True)],
            **{rank: [any(taxon.rank == rank for taxon in call.lineage) for call in calls] for rank in RANKS},
        }
    )


def _is_right(answer: Lineage, truth: Lineage) -> bool:
    return bool(answer) and contains(answer, truth)


def _threshold_for(paths: list[Path], total_depth: int) -> float:
    """Return the highest threshold at which the calls' lineages hold this many taxa in all."""
    confidences = np.array([step.confidence for path in paths for step in path])
    gains = np.concatenate([np.diff([0, *(len(step.lineage) for step in path)]) for path in paths])
    order = np.argsort(-confidences)
    return confidences[order[np.searchsorted(np.cumsum(gains[order])[:-1], total_depth)]]


def _down_to(rank: str, lineage: Lineage) -> Lineage:
    return next((lineage[: k + 1] for k, taxon in enumerate(lineage) if taxon.rank == rank), ())


def _score_ranks(index: HairpinIndex, tips: dict[str, list[Lineage]], truths: list[Lineage]) -> pd.DataFrame:
    """Mark wrong answers at each rank, for the hairpins whose true taxon there is in the index."""
    rows = []
    for rank in RANKS:
        present = {_down_to(rank, lineage) for lineage in index.lineages} - {()}
        for row, truth in enumerate(truths):
            if (taxon := _down_to(rank, truth)) in present:
                rows.append((row, rank, *(not contains(taxon, answers[row]) for answers in tips.values())))
    return pd.DataFrame(rows, columns=["row", "rank", *tips]).set_index("row")


def _judge_all(paths: list[Path], truths: list[Lineage]) -> pd.DataFrame:
    """Judge mammals and plants as if in a mammal's sample, and every hairpin against its own taxa."""
    mammals, plants = find_taxon("Mammalia"), find_taxon("Viridiplantae")
    rows = []
    for row, (path, truth) in enumerate(zip(paths, truths, strict=True)):
        cases = {f"own {rank}": _down_to(rank, truth) for rank in ("kingdom", "order")}
        cases |= {"mammal": mammals} if contains(mammals, truth) else {}
        cases |= {"plant as mammal": mammals} if contains(plants, truth) else {}
        rows += [
            (row, case, judge(path, expected, CONFIDENCE)) for case, expected in cases.items() if expected
        ]
    return pd.DataFrame(rows, columns=["row", "case", "verdict"]).set_index("row")
