"""A detector from a user's own precursors, with an estimate of how good it is."""

import logging
from collections.abc import Iterable, Iterator
from importlib.metadata import version
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from crossmir.datasets.decoys import markov_sequences, mask_known, repeat_sequence, shuffled_sequences
from crossmir.datasets.families import assign_families
from crossmir.datasets.genes import longest_of_each_gene
from crossmir.datasets.reference import load_reference, nearest_hairpins
from crossmir.defaults import CANDIDATE_PRIOR
from crossmir.errors import DataError
from crossmir.models.detector.candidates import structure_log_ratios
from crossmir.models.detector.examples import Examples, with_flanks
from crossmir.models.detector.ladder_network import LadderNetwork
from crossmir.models.detector.matching import matching_weights, strata
from crossmir.models.detector.model import Detector, load_detector
from crossmir.models.detector.prediction import MAX_LENGTH, MIN_LENGTH, refusal
from crossmir.models.detector.reading import LEAST_MARGIN, find_candidates
from crossmir.models.detector.refitting import NO_STEM_LOOP, best_examples, refit
from crossmir.parallel import available_cores
from crossmir.seeds import derive_seed, generator
from crossmir.sequences.encoding import pack, unpack
from crossmir.sequences.fasta import Record
from crossmir.stats.odds import read_odds
from crossmir.stats.precision import average_precision

FEWEST_FAMILIES = 25
MOST_EXAMPLES = 100_000

_PRECURSOR, _GIVEN, _FROM_CDS, _MADE_UP = "precursor", "given negative", "CDS stem-loop", "made up"
_CDS_BASES = 2_000_000
_LONGEST_CDS = 200_000  # twice that of titin
_CDS_ROWS_PER_POSITIVE = 8
_MADE_UP_WEIGHT = 0.15  # of all negatives
_SHARED_WORD, _WORD_STEP = 30, 10

logger = logging.getLogger(__name__)


class Trained(NamedTuple):
    """A detector, and its cross-validated performance beside the shipped one's."""

    detector: Detector
    estimate: pd.DataFrame


def _usable(records: Iterable[Record], what: str) -> pd.DataFrame:
    table = pd.DataFrame(
        [(record.id, record.sequence) for record in records], columns=["id", "sequence"], dtype="str"
    )
    if len(table) > MOST_EXAMPLES:
        raise DataError(
            f"{len(table):,} {what} are over the limit of {MOST_EXAMPLES:,}; give a random sample"
        )
    fitting = table[table["sequence"].map(refusal).eq("")]
    kept = fitting.drop_duplicates("sequence").sort_values("sequence")
    if len(kept) < len(table):
        logger.warning(
            "left out of the %s %s: %s outside %s to %s nt or largely ambiguous, and %s repeated",
            *(len(table), what, len(table) - len(fitting), MIN_LENGTH, MAX_LENGTH, len(fitting) - len(kept)),
        )
    return kept


def _given_examples(positives: Iterable[Record], negatives: Iterable[Record] | None) -> pd.DataFrame:
    classes = [_usable(positives, "positives").assign(real=True, kind=_PRECURSOR)]
    if negatives is not None:
        classes.append(_usable(negatives, "negatives").assign(real=False, kind=_GIVEN))
    given = pd.concat(classes, ignore_index=True)
    if len(both := given[given["sequence"].duplicated()]):
        raise DataError(
            f"{len(both)} sequences, such as {both['id'].iloc[0]!r}, are in both classes; keep each in one"
        )
    families = assign_families(given["id"].tolist(), given["sequence"].tolist())
    given = given.assign(group=[f"family {number}" for number in families])
    for real, what in [(True, "positives"), (False, "negatives")][: len(classes)]:
        if (count := given.loc[given["real"] == real, "group"].nunique()) < FEWEST_FAMILIES:
            raise DataError(
                f"the {what} hold {count} unrelated sequences of {MIN_LENGTH} to {MAX_LENGTH:,} nt, "
                f"and training needs {FEWEST_FAMILIES}; add those of related species"
            )
    return given


def _genes(cds: Iterable[Record]) -> Iterator[Record]:
    for record in cds:
        if len(record.sequence) > _LONGEST_CDS:
            raise DataError(
                f"{record.id[:80]!r} is a contig by its length; give coding sequences, not a genome"
            )
        yield record


def _gene_sample(cds: Iterable[Record], seed: int) -> list[str]:
    """Return random genes, none sharing 40 bases with another: copies would lie on both sides of a split."""
    sample, seen, bases = [], set[str](), 0
    genes = {gene.sequence for gene in longest_of_each_gene(_genes(cds))}
    for gene in sorted(genes, key=lambda gene: (derive_seed(seed, gene), gene)):
        words = [gene[start : start + _SHARED_WORD] for start in range(len(gene) - _SHARED_WORD)]
        if seen.isdisjoint(words):
            seen.update(words[::_WORD_STEP])
            sample.append(gene)
            if (bases := bases + len(gene)) >= _CDS_BASES:
                break
    return sample


def _cds_examples(
    cds: Iterable[Record], precursors: list[str], network: LadderNetwork, seed: int
) -> pd.DataFrame:
    """Return the most stable stem-loops of coding sequences, cut with flanks like those of the precursors."""
    real, random = best_examples(precursors, network), generator(seed, "CDS")
    kingdom = int(real.kingdoms.mean() > 0.5)
    packed = pack(mask_known(_gene_sample(cds, seed), precursors))
    found = find_candidates(packed, kingdom, LEAST_MARGIN)
    found = found.take(
        np.sort(np.argsort(-found.margins, kind="stable")[: _CDS_ROWS_PER_POSITIVE * len(precursors)])
    )
    false = Examples(packed, found, np.full(len(found.starts), kingdom))
    if (count := len(set(false.owners))) < FEWEST_FAMILIES:
        raise DataError(
            f"only {count} coding sequences gave hairpins, and training needs {FEWEST_FAMILIES}; "
            "give more genes"
        )
    starts, ends = real.precursors(network)
    flanks = np.array([starts - real.packed.starts[real.owners], real.packed.starts[real.owners + 1] - ends])
    cut, _ = with_flanks(packed, *false.precursors(network), random.choice(flanks, len(found.starts), axis=1))
    table = pd.DataFrame({"sequence": unpack(cut), "group": [f"gene {owner}" for owner in false.owners]})
    return table.drop_duplicates("sequence").assign(real=False, kind=_FROM_CDS)


def _made_up_examples(precursors: pd.DataFrame, seed: int) -> pd.DataFrame:
    """Return shuffles, random sequences and repeats, which a model of hairpins alone might call."""
    random, lengths = generator(seed, "made up"), precursors["sequence"].str.len().to_numpy()
    kinds = (
        shuffled_sequences(precursors["sequence"], seed),
        markov_sequences(lengths, random),
        [repeat_sequence(length, random)[1] for length in lengths],
    )
    return pd.concat(
        precursors[["group"]].assign(sequence=sequences, real=False, kind=_MADE_UP) for sequences in kinds
    )


def _weights(examples: pd.DataFrame) -> NDArray[np.float64]:
    """Count a family of n as the root of n, and match the negatives to the positives in length and G + C."""
    real, made_up = examples["real"].to_numpy(bool), (examples["kind"] == _MADE_UP).to_numpy()
    weights, cells, false = np.ones(len(examples)), strata(examples["sequence"]), ~real & ~made_up
    weights[real] = examples[real].groupby("group")["group"].transform("size") ** -0.5
    weights[false] = matching_weights(cells[false], weights[false], cells[real], weights[real])
    weights[made_up] = _MADE_UP_WEIGHT / (1 - _MADE_UP_WEIGHT) * weights[false].sum() / made_up.sum()
    return weights


def _estimate(examples: pd.DataFrame, shipped: Detector) -> pd.DataFrame:
    real, weights, odds = (
        examples["real"].to_numpy(bool),
        examples["weight"].to_numpy(),
        read_odds(CANDIDATE_PRIOR),
    )
    models = {
        "yours, cross-validated": examples["cross_validated"].to_numpy(),
        "shipped": np.maximum(structure_log_ratios(shipped, examples["sequence"].tolist()), NO_STEM_LOOP),
    }
    rows = []
    for name, scores in models.items():
        called = scores >= -np.log(odds)
        evidence = average_precision(scores, real, examples["group"], weights, odds)
        rows.append((name, real.sum(), (~real).sum(), *evidence, called[real].mean(), called[~real].mean()))
    columns = ["positives", "negatives", "average_precision", "low", "high", "recall", "false_positive_rate"]
    table = pd.DataFrame(rows, columns=["model", *columns])
    known = (nearest_hairpins(pack(examples.loc[real, "sequence"]), load_reference())["hairpin"] >= 0).sum()
    note = f"optimistic: the shipped network may have trained on relatives of {known} of the positives"
    return table.assign(note=note if known else "")


def train_detector(
    positives: Iterable[Record],
    negatives: Iterable[Record] | None,
    cds: Iterable[Record] | None,
    seed: int,
    threads: int | None = None,
) -> Trained:
    """Train on the positives, and on given negatives, hairpins cut from coding sequences, or both.

    The estimate is from structure alone, on the positives as given against those negatives, at odds of 1:10.
    Each family, with all that was made from it, stays on one side of every split.
    """
    if negatives is None and cds is None:
        raise DataError("give negatives, or coding sequences to cut them from")
    given, shipped = _given_examples(positives, negatives), load_detector()
    precursors = given[given["real"]]
    parts = [given, _made_up_examples(precursors, seed)]
    if cds is not None:
        parts.append(_cds_examples(cds, precursors["sequence"].tolist(), shipped.structure.network, seed))
    examples = pd.concat(parts, ignore_index=True)
    examples["weight"] = _weights(examples)
    with threadpool_limits(1):  # these fits are too small to gain from threads of their own
        detector, examples["cross_validated"] = refit(shipped, examples, seed, threads or available_cores())
    estimate = _estimate(examples[examples["kind"] != _MADE_UP], shipped)
    card = {
        "crossmir": version("crossmir"),
        "ViennaRNA": version("ViennaRNA"),
        "seed": seed,
        "examples": examples["kind"].value_counts().sort_index().to_dict(),
        "estimate": estimate.to_dict("records"),
    }
    return Trained(detector._replace(card=card), estimate)
