"""Hold a part of the species out, and record how the model and the baselines place their hairpins."""

from collections.abc import Mapping, Sequence
from functools import cache, partial
from typing import NamedTuple

import numpy as np
import pandas as pd

from crossmir.datasets.decoys import make_decoys
from crossmir.datasets.taxonomy import Lineage, lineages
from crossmir.defaults import CONFIDENCE
from crossmir.models.origin.clades import Path, Step, contains, supported
from crossmir.models.origin.evidence import gather_evidence
from crossmir.models.origin.expectation import expect_among, judge
from crossmir.models.origin.index import HairpinIndex, Labelled, build_index
from crossmir.models.origin.model import OriginModel, place, walk
from crossmir.models.origin.references import find_taxon
from crossmir.parallel import chunked
from crossmir.seeds import generator
from crossmir.studies.origin.baselines import Neighbours, find_neighbours, forest_paths, neighbour_path
from crossmir.studies.origin.ends import AS_GIVEN, ENDS, recut

THRESHOLDS = (0.5, 0.8, CONFIDENCE, 0.99)
RANKS = ("kingdom", "phylum", "class", "order")
MIRBASE = "miRBase's hairpins"

_DECOYS_OF_EACH_KIND = 1_000
_BASES_AT_ONCE = 500_000
_LEAST_WEIGHED = 0.01  # a forced answer is the likeliest taxon above this confidence
_ORGANISMS = {"Metazoa": "animals", "Viridiplantae": "plants", "Viruses": "viruses"}
_NO_CALL = Step((), np.nan)


class Trial(NamedTuple):
    """A row for each held-out hairpin and ..."""

    calls: pd.DataFrame
    """... way of cutting it and confidence threshold."""
    forced: pd.DataFrame
    """... rank at which every method has to answer."""
    verdicts: pd.DataFrame
    """... expected taxon; the genomes' non-precursors have rows too."""
    decoys: pd.DataFrame
    """Instead, a row for each non-precursor."""


def run_trial(
    model: OriginModel,
    fitted: Sequence[Labelled],
    held_out: Sequence[Labelled],
    non_precursors: pd.DataFrame,
    families: Mapping[str, int],
    genes: Sequence[str],
    seed: int,
) -> Trial:
    """Place the held-out hairpins among the fitted ones. Non-precursors and genes are new to the model."""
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
    paths = {ends: _paths(model, index, recut(whole, ends, rng)) for ends in ENDS}
    neighbours = find_neighbours(index, whole)
    baselines = {
        "forest": forest_paths(index, whole, seed),
        "neighbour": list(map(neighbour_path, neighbours)),
    }

    calls = []
    for ends in ENDS:
        for threshold in THRESHOLDS:
            ours = _score_calls(paths[ends], truths, threshold)
            if ends == AS_GIVEN:
                ours = ours.assign(**_score_baselines(baselines, truths, ours["depth"], about["families"]))
            calls.append(about.join(ours).assign(ends=ends, threshold=threshold))

    sample = [whole[k] for k in rng.permutation(len(whole))[:_DECOYS_OF_EACH_KIND]]
    made_up = [
        pd.DataFrame({"kind": kind, "species": "", "sequence": sequences})
        for kind, sequences in make_decoys(sample, genes, rng).items()
    ]
    decoys = pd.concat([non_precursors, *made_up], ignore_index=True)
    decoy_paths = _paths(model, index, decoys["sequence"].tolist())
    verdicts = [_judge_all(index, MIRBASE, paths[AS_GIVEN], truths)]
    for (kind, code), group in decoys[decoys["species"] != ""].groupby(["kind", "species"]):
        verdicts.append(
            _judge_all(index, kind, [decoy_paths[k] for k in group.index], [lineages()[code]] * len(group))
        )
    return Trial(
        pd.concat(calls, ignore_index=True),
        about.join(_score_ranks(model, index, whole, baselines["forest"], neighbours, truths), how="inner"),
        pd.concat(verdicts, ignore_index=True),
        decoys[["kind", "species"]].assign(
            placed=[bool(supported(path, CONFIDENCE)) for path in decoy_paths]
        ),
    )


def _paths(model: OriginModel, index: HairpinIndex, sequences: list[str]) -> list[Path]:
    return [
        placement.path
        for batch in chunked(sequences, len, _BASES_AT_ONCE)
        for placement in place(model, index, gather_evidence(index, batch), len(batch))
    ]


def _organisms(lineage: Lineage) -> str:
    return next((_ORGANISMS[taxon.name] for taxon in lineage if taxon.name in _ORGANISMS), "other organisms")


def _score_calls(paths: list[Path], truths: list[Lineage], threshold: float) -> pd.DataFrame:
    steps = [supported(path, threshold) or [_NO_CALL] for path in paths]
    calls, widest = [called[-1] for called in steps], [called[0] for called in steps]
    return pd.DataFrame(
        {
            "depth": [len(call.lineage) for call in calls],
            "confidence": [call.confidence for call in calls],
            "wrong": _are_wrong([call.lineage for call in calls], truths),
            "wrong_kingdom": _are_wrong([step.lineage for step in widest], truths),
            "to_phylum": [bool(_down_to("phylum", call.lineage)) for call in calls],
        }
    )


def _are_wrong(answers: Sequence[Lineage], truths: Sequence[Lineage]) -> list[bool]:
    return [not contains(answer, truth) for answer, truth in zip(answers, truths, strict=True)]


def _score_baselines(
    baselines: Mapping[str, list[Path]], truths: list[Lineage], depths: pd.Series, families: pd.Series
) -> dict[str, pd.Series]:
    """Mark errors at the model's depths, and at a baseline's own, to the same total by kind of family."""
    columns = {}
    for method, paths in baselines.items():
        cut = [[_NO_CALL, *path][-1].lineage[:depth] for path, depth in zip(paths, depths, strict=True)]
        columns[f"{method}_wrong"] = pd.Series(_are_wrong(cut, truths))
        free = columns[f"free_{method}_wrong"] = pd.Series(False, depths.index)
        for _, group in depths.groupby(families):
            own = [paths[row] for row in group.index]
            threshold = _threshold_for(own, group.sum())
            free[group.index] = _score_calls(own, [truths[row] for row in group.index], threshold)[
                "wrong"
            ].array
    return columns


def _threshold_for(paths: list[Path], total_depth: int) -> float:
    """Return the lowest threshold at which the calls' lineages hold at most this many taxa in all."""
    confidences = [step.confidence for path in paths for step in path]
    gains = [gain for path in paths for gain in np.diff([0, *(len(step.lineage) for step in path)])]
    totals = pd.Series(gains).groupby(confidences).sum()[::-1].cumsum()
    return min(totals.index[totals <= total_depth], default=np.inf)


def _down_to(rank: str, lineage: Lineage) -> Lineage:
    return next((lineage[: k + 1] for k, taxon in enumerate(lineage) if taxon.rank == rank), ())


def _score_ranks(
    model: OriginModel,
    index: HairpinIndex,
    sequences: list[str],
    forest: list[Path],
    neighbours: list[Neighbours],
    truths: list[Lineage],
) -> pd.DataFrame:
    """Mark wrong answers at each rank, for the hairpins with a significant hit and references in their taxon.

    Some lineages lack a rank. The model names a taxon that has it, and so does ``ranked_neighbour``.
    """
    evidence, rows = gather_evidence(index, sequences), []
    weighed = walk(model, index, evidence, np.arange(len(evidence.numbers)), _LEAST_WEIGHED)
    for rank in RANKS:
        present = {_down_to(rank, lineage) for lineage in index.lineages} - {()}
        for row, steps in zip(evidence.numbers.tolist(), weighed, strict=True):
            if (taxon := _down_to(rank, truths[row])) in present:
                ranked = (step for step in steps if step.lineage[-1].rank == rank)
                answers = (
                    max(ranked, key=lambda step: step.confidence, default=_NO_CALL).lineage,
                    forest[row][-1].lineage,
                    neighbours[row][0][1],
                    next((lineage for _, lineage in neighbours[row] if _down_to(rank, lineage)), ()),
                )
                rows.append((row, rank, *(not contains(taxon, answer) for answer in answers)))
    columns = ["row", "rank", "model", "forest", "neighbour", "ranked_neighbour"]
    return pd.DataFrame(rows, columns=columns).set_index("row")


def _judge_all(index: HairpinIndex, kind: str, paths: list[Path], truths: list[Lineage]) -> pd.DataFrame:
    """Judge mammals and plants as if in a mammal's sample, and every sequence against its own taxa."""
    mammals, plants = find_taxon("Mammalia"), find_taxon("Viridiplantae")
    expectation = cache(partial(expect_among, species=index.lineages))
    rows = []
    for path, truth in zip(paths, truths, strict=True):
        cases = {f"own {rank}": _down_to(rank, truth) for rank in ("kingdom", "order")}
        if kind == MIRBASE:
            cases |= {"mammal": mammals} if contains(mammals, truth) else {}
            cases |= {"plant as mammal": mammals} if contains(plants, truth) else {}
        rows += [
            (kind, truth[-1].name, case, judge(path, expectation(expected), CONFIDENCE)[0])
            for case, expected in cases.items()
            if expected
        ]
    return pd.DataFrame(rows, columns=["kind", "species", "case", "verdict"])
