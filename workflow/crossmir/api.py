"""The commands as Python functions: sequences in, and the command's table out as a DataFrame.

Sequences are read as files are: DNA or RNA in any case, without their spaces and gaps. ``threads``
defaults to the cores that the process may use, and never changes a result.
"""

from collections.abc import Iterable, Sequence
from pathlib import Path

import pandas as pd

from crossmir.datasets.reference import Reference, load_reference
from crossmir.defaults import (
    CANDIDATE_PRIOR,
    CONFIDENCE,
    FEATURE_SET,
    GENE_PROBABILITY,
    GENOME_PRIOR,
    MIN_PROBABILITY,
    SEED,
    SHUFFLES,
)
from crossmir.features.scorer import features_scorer
from crossmir.folding.scorer import fold_scorer
from crossmir.models.detector.model import Detector, load_detector
from crossmir.models.detector.prediction import predict_scorer
from crossmir.models.genome.loci import rank_loci
from crossmir.models.genome.search import genome_judge, search_genome
from crossmir.models.origin.references import label_references
from crossmir.models.origin.scorer import origin_scorer
from crossmir.scoring import Sequences, as_records, score_sequences
from crossmir.sequences.fasta import Record
lazy from crossmir.models.detector.custom import Trained, train_detector
lazy from crossmir.models.genome.gene_set import Settings, build_gene_set

Sources = str | Path | Sequence[str | Path]
Taxa = str | Sequence[str]


def fold(sequences: Sequences, *, threads: int | None = None) -> pd.DataFrame:
    """Return ``id``, ``mfe`` (kcal/mol), ``structure`` (dot-bracket) and ``note`` for each sequence.

    >>> fold({"stem": "ggggaaaacccc"}).loc[0].tolist()
    ['stem', np.float64(-5.4), '((((....))))', '']
    """
    return score_sequences(sequences, fold_scorer(), threads)


def features(
    sequences: Sequences,
    feature_set: str | list[str] = FEATURE_SET,
    *,
    shuffles: int = SHUFFLES,
    seed: int = SEED,
    threads: int | None = None,
) -> pd.DataFrame:
    """Return ``id``, the features of a set or list (NaN where undefined) and ``note`` for each sequence.

    ``shuffles`` and ``seed`` matter only to the z-scores and ``p``.

    >>> features(["GGGGAAAACCCC"], "FS3")[["id", "dG"]]
      id    dG
    0  1 -0.45
    """
    return score_sequences(sequences, features_scorer(feature_set, shuffles, seed), threads)


def predict(
    sequences: Sequences,
    *,
    model: Detector | str | Path | None = None,
    prior: str | float = CANDIDATE_PRIOR,
    reference: Sources = (),
    without: Taxa = (),
    species: str | None = None,
    threads: int | None = None,
) -> pd.DataFrame:
    """Return ``id``, ``probability``, ``call``, the evidence, the precursor with its matures, and ``note``.

    ``prior`` gives the odds of a real precursor among the candidates, or their share. ``reference``
    adds known miRNAs (FASTA files, or a database's name) to miRBase 21, which ``"none"`` drops. ``without``
    leaves taxa out of them, and ``species`` is the organism or its nearest clade.

    >>> let7 = "UGAGGUAGUAGGUUGUAUAGUUUUAGGGUCACACCCACCACUGGGAGAUAACUAUACAAUCUACUGUCUUUC"
    >>> predict([let7, "A" * 80])["call"].tolist()
    ['pre-miRNA', 'rejected']
    """
    scorer = predict_scorer(_detector(model), _reference(reference, without, species), prior)
    return score_sequences(sequences, scorer, threads)


def scan(
    genome: str | Path,
    *,
    kingdom: str | None = None,
    model: Detector | str | Path | None = None,
    prior: str | float = GENOME_PRIOR,
    min_probability: float = MIN_PROBABILITY,
    reference: Sources = (),
    without: Taxa = (),
    species: str | None = None,
    threads: int | None = None,
) -> pd.DataFrame:
    """Return a FASTA file's loci, the most probable first, with coordinates as in BED.

    ``kingdom`` is by default that of ``species``, or else ``animal``. Other options are as in ``predict``.
    """
    judge = genome_judge(_detector(model), _reference(reference, without, species), kingdom)
    return rank_loci(search_genome(genome, judge, threads), judge, prior, min_probability)


def annotate(
    genome: str | Path,
    reads: Sources = (),
    *,
    species: str | None = None,
    adapter: str | None = None,
    code: str | None = None,
    reference: Sources = (),
    without: Taxa = (),
    model: Detector | str | Path | None = None,
    min_probability: float = GENE_PROBABILITY,
    threads: int | None = None,
) -> pd.DataFrame:
    """Return a FASTA file's miRNA genes in its order, with coordinates as in BED.

    ``reads`` are the files of small-RNA libraries, and names start with ``code``, by default that of
    ``species``. The table's ``attrs`` hold the lineage's ``families_found`` and ``families_missing``, and the
    lines of the ``summary`` and ``provenance``.
    """
    settings = Settings(
        genome,
        _listed(reads),
        adapter,
        species,
        code,
        _listed(reference),
        _listed(without),
        model,
        min_probability,
    )
    summary: list[str] = []
    found = build_gene_set(settings, threads, say=summary.append)
    expected = found.families[found.families["expected"]]
    found.genes.attrs = {
        "families_found": expected.loc[expected["genes"] > 0, "family"].tolist(),
        "families_missing": expected.loc[expected["genes"] == 0, "family"].tolist(),
        "summary": summary,
        "provenance": found.provenance,
    }
    return found.genes


def train(
    positives: Sequences,
    *,
    negatives: Sequences | None = None,
    cds: Sequences | None = None,
    seed: int = SEED,
    threads: int | None = None,
) -> Trained:
    """Return a ``detector`` for ``model=``, and an ``estimate`` of its merit beside the shipped one's."""
    false, genes = (None if sequences is None else as_records(sequences) for sequences in (negatives, cds))
    return train_detector(as_records(positives), false, genes, seed, threads)


def _detector(model: Detector | str | Path | None) -> Detector:
    return model if isinstance(model, Detector) else load_detector(model)


def _reference(sources: Sources, without: Taxa, species: str | None) -> Reference:
    return load_reference(_listed(sources), without=_listed(without), species=species)


def _listed(one_or_many: Sources) -> list:
    return [one_or_many] if isinstance(one_or_many, str | Path) else list(one_or_many)


def origin(
    sequences: Sequences,
    *,
    expect: str | None = None,
    reference: Iterable[Record] = (),
    confidence: float = CONFIDENCE,
    threads: int | None = None,
) -> pd.DataFrame:
    """Return ``id``, ``taxon``, ``rank``, ``confidence``, ``lineage``, ``nearest``, ``identity``, ``note``.

    ``expect`` names the sample's taxon, and adds ``verdict``, ``verdict_taxon`` and ``verdict_confidence``.
    ``reference`` holds further hairpins, each with its taxon as its description.

    >>> origin(["ACGU" * 20])["taxon"].tolist()
    ['unknown']
    """
    scorer = origin_scorer(label_references(reference, "reference"), expect, confidence)
    return score_sequences(sequences, scorer, threads)
