"""Fit the weights that turn scores and matches into odds, on what the validation model never saw.

Every model takes these weights, so the test folds check them as the shipped model uses them.
"""

from collections.abc import Iterator
from importlib.metadata import version
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from crossmir.datasets.reference import Reference, load_reference
from crossmir.defaults import CANDIDATE_PRIOR, GENOME_PRIOR
from crossmir.models.detector.candidates import promising
from crossmir.models.detector.examples import best_of_each, examples_in, short_flanks
from crossmir.models.detector.homology import LIKENESS, TRUST, HomologyWeights
from crossmir.models.detector.judge import Judge
from crossmir.models.detector.model import GENOME, Detector, Structure
from crossmir.models.detector.reading import ANIMAL, KINGDOMS, PLANT
from crossmir.models.detector.repeats import NO_REPEATS
from crossmir.models.detector.shuffle_energy import fit_shuffle_energy
from crossmir.seeds import generator
from crossmir.sequences.encoding import Packed, join, pack
from crossmir.sequences.strands import both_strands
from crossmir.stats.log_ratios import fit_log_ratio
from crossmir.stats.odds import read_odds
from crossmir.studies.detector.backgrounds import OTHER_RNAS, TRANSPOSONS
from crossmir.studies.detector.folds import within
from crossmir.studies.detector.genes import CURATED, DOUBTFUL, FLANK
from crossmir.studies.detector.held_out import FLANK_LENGTHS, HeldOut, family_weights
from crossmir.studies.detector.pools import cut_genes, in_full_flanks
from crossmir.studies.detector.repeats import fit_repeats

KNOWN_GENE_TESTS = "Primates", "Mus"
"""Their genes test what the reference adds, so no weight is fitted on them."""

_LOOK_ALIKES = 3000
_GENOMIC_SHARE = 0.9  # of false candidates; the rest are transposons, other RNAs and inverted repeats
_DOUBTFUL_CANDIDATES = 0.02  # the share of false candidates that are taken to be doubtful entries of miRBase
_GENOME_FIT_PRIOR = 1e-3  # the few top loci that decide at a scan's prior would be too few to fit on
_LEFT_OUT = (
    *("Rodentia", "Laurasiatheria", "Aves", "Actinopterygii", "Endopterygota", "Nematoda", "Lophotrochozoa"),
    *("Poaceae", "Fabaceae", "Brassicaceae"),
)
_SAME_START = 3


class _Class(NamedTuple):
    """Rows of one class, and the share of it that each stands for."""

    rows: NDArray[np.float64]
    shares: NDArray[np.float64]


def _fit(real: list[_Class], false: list[_Class], prior: float) -> NDArray[np.float64]:
    rows, shares = map(np.concatenate, zip(*real, *false, strict=True))
    labels = np.arange(len(rows)) < sum(len(part.rows) for part in real)
    return fit_log_ratio(np.column_stack([rows, np.ones(len(rows))]), labels, shares, prior)


def _best_scores(structure: Structure, packed: Packed, kingdom: int, shares: NDArray) -> _Class:
    examples = examples_in(packed, np.full(len(packed.lengths), kingdom), kingdom)
    examples = examples.take(promising(packed, examples.stem_loops))
    scores = examples.scores(structure)
    best = best_of_each(examples, scores.sum(axis=1))
    return _Class(scores[best], shares[examples.owners[best]])


def _against_candidates(structure: Structure, held_out: HeldOut, kingdom: int) -> NDArray[np.float64]:
    # Few users name their species, so each kingdom's outputs must stand up to the other's DNA too.
    genes = held_out.genes(kingdom)
    dna = [(source, own) for own in (ANIMAL, PLANT) for source in held_out.dna(own)]
    shares = np.tile(family_weights(genes), len(FLANK_LENGTHS)) / len(FLANK_LENGTHS)
    real = _best_scores(
        structure, join(cut_genes(genes, (flank, flank))[0] for flank in FLANK_LENGTHS), kingdom, shares
    )
    kinds = [
        held_out.look_alikes(source, own, structure.network, _LOOK_ALIKES, FLANK_LENGTHS)
        for source, own in (*dna, (TRANSPOSONS, kingdom), (OTHER_RNAS, kingdom))
    ]
    kinds.append(pack(held_out.inverted_repeats(_LOOK_ALIKES)))
    others = len(kinds) - len(dna)
    totals = [_GENOMIC_SHARE / len(dna)] * len(dna) + [(1 - _GENOMIC_SHARE) / others] * others
    false = [
        _best_scores(
            structure, packed, kingdom, np.full(len(packed.lengths), total / max(len(packed.lengths), 1))
        )
        for packed, total in zip(kinds, totals, strict=True)
    ]
    return _fit([real], false, read_odds(CANDIDATE_PRIOR))


def _against_genomes(structure: Structure, held_out: HeldOut, kingdom: int) -> NDArray[np.float64]:
    genes, dna = held_out.genes(kingdom), held_out.dna(kingdom)
    found = in_full_flanks(genes, kingdom)
    scores = found.examples.scores(structure)
    best = best_of_each(found.examples, scores.sum(axis=1))
    real = _Class(scores[best], family_weights(genes)[found.genes[best]].to_numpy())
    backgrounds = (held_out.stem_loops(source, kingdom).scores(structure) for source in dna)
    return _fit(
        [real],
        [_Class(rows, np.full(len(rows), 1 / len(rows) / len(dna))) for rows in backgrounds],
        _GENOME_FIT_PRIOR,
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


def _fit_likeness(
    detector: Detector, held_out: HeldOut, references: tuple[Reference, Reference]
) -> NDArray[np.float64]:
    """Weigh genes against chance matches. Half have their species in the reference, and half no near kin."""
    real, false = [], []
    for kingdom, share in (ANIMAL, 0.8), (PLANT, 0.2):
        genes = held_out.genes(kingdom)
        genes = genes[~within(genes["taxon"], KNOWN_GENE_TESTS)]
        for reference, own in zip(references, (genes, genes[within(genes["taxon"], _LEFT_OUT)]), strict=True):
            judge = Judge(detector, reference, (kingdom,), GENOME)
            real += [
                rows.assign(share=rows["share"] * share / 2)
                for rows in _gene_matches(judge, own, held_out.seed)
            ]
        # Chance is the same in any DNA, so both kingdoms' matures are sought in all genomes.
        genomes = [(name, own) for own in (ANIMAL, PLANT) for name in held_out.genomes(own)]
        count = sum(len(held_out.stem_loops(name, own).kingdoms) for name, own in genomes)
        for name, _ in genomes:
            chance = _matches(judge, both_strands(pack(held_out.records(name)["sequence"])))
            false.append(chance.drop_duplicates("site").assign(share=share / count))
    rows = pd.concat([*real, *false])
    labels = np.arange(len(rows)) < sum(map(len, real))
    return fit_log_ratio(
        rows[list(LIKENESS)], labels, rows["share"], _GENOME_FIT_PRIOR, rows["structure"], ridge=1e-4
    )


def _fit_trust(
    detector: Detector, held_out: HeldOut, reference: Reference
) -> tuple[NDArray[np.float64], float]:
    """Weigh miRBase's entries that MirGeneDB confirms against the doubtful, and return their odds too."""
    entries = held_out.all_genes.query("kingdom == 'animal' and flanked")
    entries = entries[~within(entries["taxon"], KNOWN_GENE_TESTS)]
    judge, classes = Judge(detector, reference, (ANIMAL,), GENOME), []
    for genes in held_out.genes(ANIMAL), entries[entries["role"] == DOUBTFUL]:
        rows = pd.concat(_gene_matches(judge, genes[genes.index.isin(entries.index)], held_out.seed)).query(
            "mismatches == 0"
        )
        classes.append(rows.assign(share=rows["share"] / rows["share"].sum()))
    rows = pd.concat(classes)
    weights = fit_log_ratio(
        rows[list(TRUST)], np.arange(len(rows)) < len(classes[0]), rows["share"], 1, ridge=1e-3
    )
    return weights, (entries["role"] == DOUBTFUL).sum() / (entries["role"] == CURATED).sum()


def calibrate(structure: Structure, held_out: HeldOut) -> Detector:
    """Return the validation model as a whole detector."""
    calibrations = np.array(
        [
            [fit(structure, held_out, kingdom) for kingdom in range(len(KINGDOMS))]
            for fit in (_against_candidates, _against_genomes)
        ]
    )
    unweighted = HomologyWeights(np.zeros(len(LIKENESS)), np.zeros(len(TRUST)), np.ones(2))
    detector = Detector(
        structure, calibrations, unweighted, fit_shuffle_energy(held_out.seed), NO_REPEATS, {}
    )
    reference = load_reference()
    trust, doubtful_odds = _fit_trust(detector, held_out, reference)
    likeness = _fit_likeness(detector, held_out, (reference, load_reference(without=_LEFT_OUT)))
    shares = np.array([_DOUBTFUL_CANDIDATES, doubtful_odds * read_odds(GENOME_PRIOR)])
    return detector._replace(homology=HomologyWeights(likeness, trust, shares))


def assemble(calibrated: Detector, structure: Structure, data: HeldOut) -> Detector:
    """Return a fold's detector: its own learners and repeats, with the weights of the validation model."""
    card = {
        "crossmir": version("crossmir"),
        "ViennaRNA": version("ViennaRNA"),
        "seed": data.seed,
        "fold": data.fold,
    }
    return calibrated._replace(structure=structure, repeats=fit_repeats(data), card=card)
