"""Fit what a known mature adds to a stem-loop's odds, on what the validation model never saw."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from crossmir.datasets.reference import Reference, load_reference
from crossmir.defaults import GENOME_PRIOR
from crossmir.models.detector.examples import short_flanks
from crossmir.models.detector.homology import (
    FOOTING,
    LOG_VARIANTS,
    SEQUENCE,
    TRUST,
    HomologyWeights,
    measure_closeness,
)
from crossmir.models.detector.judge import Judge
from crossmir.models.detector.model import GENOME, Detector
from crossmir.models.detector.reading import ANIMAL, PLANT
from crossmir.seeds import generator
from crossmir.sequences.encoding import Packed, pack
from crossmir.sequences.strands import both_strands
from crossmir.stats.log_ratios import fit_log_ratio
from crossmir.stats.odds import read_odds
from crossmir.studies.detector.folds import within
from crossmir.studies.detector.genes import CURATED, DOUBTFUL, FLANK
from crossmir.studies.detector.held_out import HeldOut, family_weights
from crossmir.studies.detector.pools import cut_genes

_TESTED_WITH_A_REFERENCE = "Primates", "Mus", "Drosophila", "Brassicaceae"  # so no weight is fitted on them

_FOOTING_FIT_PRIOR = 0.05  # about the odds that a distant match leaves
_LEFT_OUT = (
    *("Rodentia", "Laurasiatheria", "Aves", "Actinopterygii", "Endopterygota", "Nematoda", "Lophotrochozoa"),
    *("Poaceae", "Fabaceae", "Brassicaceae"),
)
_SAME_START = 3
_DOUBTFUL_CANDIDATES = 0.02  # the share of false candidates that are taken to be doubtful entries of miRBase
_RIDGE = 1e-3

UNWEIGHTED = HomologyWeights(
    np.zeros(len(SEQUENCE)), np.zeros(len(FOOTING)), np.zeros(len(TRUST)), np.ones(2)
)


def _matches(judge: Judge, packed: Packed) -> pd.DataFrame:
    stem_loops, matches = judge.find(packed)
    described = judge.weigh(packed, stem_loops, matches, np.zeros(len(stem_loops.starts), bool)).matches
    # A site counts once, by its closest match.
    ranked = described.assign(
        merit=described["structure"] + described["cut_chance"] + described["log_orders"]
    )
    return ranked.sort_values(["mismatches", "merit"], ascending=[True, False], kind="stable")


def _gene_matches(judge: Judge, genes: pd.DataFrame, seed: int) -> Iterator[pd.DataFrame]:
    """Yield the best match at each gene's own matures with its ``share``, in full and in short flanks."""
    for flanks in np.full((2, len(genes)), FLANK), short_flanks(len(genes), generator(seed, "known genes")):
        packed, places = cut_genes(genes, flanks)
        matches = _matches(judge, packed)
        matches["gene"] = packed.owners(matches["position"].to_numpy())
        starts = places[["start_5p", "start_3p"]].to_numpy()[matches["gene"]]
        own = np.abs(starts - matches[["position"]].to_numpy()).min(axis=1, initial=FLANK) <= _SAME_START
        best = matches[own].drop_duplicates("gene")
        yield best.assign(share=family_weights(genes).to_numpy()[best["gene"]] / 2)


def _real_and_chance(
    detector: Detector, held_out: HeldOut, references: tuple[Reference, Reference]
) -> pd.DataFrame:
    """Return matches, ``real`` or not. Half the genes' species are in the reference, and half have no kin."""
    real, false = [], []
    for kingdom, share in (ANIMAL, 0.8), (PLANT, 0.2):
        genes = held_out.genes(kingdom)
        genes = genes[~within(genes["taxon"], _TESTED_WITH_A_REFERENCE)]
        # Clades count alike, or vertebrates, which always have close kin, would speak for all new genomes.
        clades = [own for clade in _LEFT_OUT if len(own := genes[within(genes["taxon"], [clade])])]
        for reference, groups in zip(references, ([genes], clades), strict=True):
            judge = Judge(detector, reference, (kingdom,), GENOME)
            real += [
                rows.assign(share=rows["share"] * share / 2 / len(groups))
                for own in groups
                for rows in _gene_matches(judge, own, held_out.seed)
            ]
        # Chance is the same in any DNA, so both kingdoms' matures are sought in all genomes.
        genomes = [(name, own) for own in (ANIMAL, PLANT) for name in held_out.genomes(own)]
        count = sum(len(held_out.stem_loops(name, own).kingdoms) for name, own in genomes)
        for name, _ in genomes:
            chance = _matches(judge, both_strands(pack(held_out.records(name)["sequence"])))
            false.append(chance.drop_duplicates("site").assign(share=share / count))
    return pd.concat(
        [pd.concat(real).assign(real=True), pd.concat(false).assign(real=False)], ignore_index=True
    )


def _as_closer(matches: pd.DataFrame, mismatches: int) -> pd.DataFrame:
    """Return chance matches as if they had fewer mismatches, and so were rarer."""
    return matches.assign(
        share=matches["share"] * np.exp(LOG_VARIANTS[mismatches] - matches["log_variants"]),
        **measure_closeness(np.full(len(matches), mismatches), matches["log_orders"].to_numpy()),
    )


def fit_sequence(matches: pd.DataFrame) -> NDArray[np.float64]:
    """Weigh what a match's sequence says, in genes against chance.

    No sample of DNA has close matches by chance, but their rate follows from that of distant ones, which
    stand in for them. All rates are scaled up to one level for the fit, and the weights back down.
    """
    far = matches.query("not real and mismatches >= 2")  # closer ones are relatives of genes, not chance
    closer = (
        _as_closer(far[far["mismatches"] >= count + 2], count) for count in range(len(LOG_VARIANTS) - 2)
    )
    false = pd.concat([far, *closer])
    false["share"] *= np.exp(LOG_VARIANTS[-1] - false["log_variants"])
    rows, prior = pd.concat([matches[matches["real"]], false]), false["share"].sum()
    weights = pd.Series(
        fit_log_ratio(rows[list(SEQUENCE)], rows["real"], rows["share"], prior, ridge=_RIDGE), SEQUENCE
    )
    weights[["constant", "log_variants"]] += np.array([LOG_VARIANTS[-1], -1])
    return weights.to_numpy()


def _fit_footing(matches: pd.DataFrame) -> NDArray[np.float64]:
    """Weigh what a match's place on its stem-loop adds to the structure, within each kingdom."""
    shares = matches["share"] / matches.groupby(["real", "plant"])["share"].transform("sum")
    return fit_log_ratio(
        matches[list(FOOTING)],
        matches["real"],
        shares,
        _FOOTING_FIT_PRIOR,
        matches["structure"],
        ridge=_RIDGE,
    )


def _fit_trust(
    detector: Detector, held_out: HeldOut, reference: Reference
) -> tuple[NDArray[np.float64], float]:
    """Weigh miRBase's entries that MirGeneDB confirms against the doubtful, and return their odds too."""
    entries = held_out.all_genes.query("kingdom == 'animal' and flanked")
    entries = entries[~within(entries["taxon"], _TESTED_WITH_A_REFERENCE)]
    judge, classes = Judge(detector, reference, (ANIMAL,), GENOME), []
    for genes in held_out.genes(ANIMAL), entries[entries["role"] == DOUBTFUL]:
        rows = pd.concat(_gene_matches(judge, genes[genes.index.isin(entries.index)], held_out.seed)).query(
            "mismatches == 0"
        )
        classes.append(rows.assign(share=rows["share"] / rows["share"].sum()))
    rows = pd.concat(classes)
    weights = fit_log_ratio(
        rows[list(TRUST)], np.arange(len(rows)) < len(classes[0]), rows["share"], 1, ridge=_RIDGE
    )
    return weights, (entries["role"] == DOUBTFUL).sum() / (entries["role"] == CURATED).sum()


def fit_homology(detector: Detector, held_out: HeldOut) -> HomologyWeights:
    """Return the weights of matches, for a detector whose structure is calibrated."""
    reference = load_reference()
    trust, doubtful_odds = _fit_trust(detector, held_out, reference)
    matches = _real_and_chance(detector, held_out, (reference, load_reference(without=_LEFT_OUT)))
    shares = np.array([_DOUBTFUL_CANDIDATES, doubtful_odds * read_odds(GENOME_PRIOR)])
    return HomologyWeights(fit_sequence(matches), _fit_footing(matches), trust, shares)
