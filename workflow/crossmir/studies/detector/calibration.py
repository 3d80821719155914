"""Fit the weights that turn scores into odds, on what the validation model never saw.

Every model takes these weights, so the test folds check them as the shipped model uses them.
"""

from importlib.metadata import version
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crossmir.defaults import CANDIDATE_PRIOR
from crossmir.models.detector.candidates import promising
from crossmir.models.detector.examples import best_of_each, examples_in
from crossmir.models.detector.model import Detector, Structure
from crossmir.models.detector.reading import ANIMAL, KINGDOMS, PLANT
from crossmir.models.detector.repeats import NO_REPEATS
from crossmir.models.detector.shuffle_energy import fit_shuffle_energy
from crossmir.sequences.encoding import Packed, join, pack
from crossmir.stats.log_ratios import fit_log_ratio
from crossmir.stats.odds import read_odds
from crossmir.studies.detector.backgrounds import OTHER_RNAS, TRANSPOSONS
from crossmir.studies.detector.held_out import FLANK_LENGTHS, HeldOut, family_weights
from crossmir.studies.detector.match_weights import UNWEIGHTED, fit_homology
from crossmir.studies.detector.pools import cut_genes, in_full_flanks
from crossmir.studies.detector.repeats import fit_repeats

_LOOK_ALIKES = 3000
_GENOMIC_SHARE = 0.9  # of false candidates; the rest are transposons, other RNAs and inverted repeats
_GENOME_FIT_PRIOR = 1e-3  # the few top loci that decide at a scan's prior would be too few to fit on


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


def calibrate(structure: Structure, held_out: HeldOut) -> Detector:
    """Return the validation model as a whole detector."""
    calibrations = np.array(
        [
            [fit(structure, held_out, kingdom) for kingdom in range(len(KINGDOMS))]
            for fit in (_against_candidates, _against_genomes)
        ]
    )
    detector = Detector(
        structure, calibrations, UNWEIGHTED, fit_shuffle_energy(held_out.seed), NO_REPEATS, {}
    )
    return detector._replace(homology=fit_homology(detector, held_out))


def assemble(calibrated: Detector, structure: Structure, data: HeldOut) -> Detector:
    """Return a fold's detector: its own learners and repeats, with the weights of the validation model."""
    card = {
        "crossmir": version("crossmir"),
        "ViennaRNA": version("ViennaRNA"),
        "seed": data.seed,
        "fold": data.fold,
    }
    return calibrated._replace(structure=structure, repeats=fit_repeats(data), card=card)
