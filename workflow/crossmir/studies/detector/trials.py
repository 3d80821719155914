"""Put a fold's detector to its tests, through the judge that the commands use. Each gives rows of scores."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from crossmir.datasets.reference import Reference, load_reference
from crossmir.datasets.reference.names import parse_name
from crossmir.defaults import CANDIDATE_PRIOR
from crossmir.models.detector.candidates import choose_by_structure
from crossmir.models.detector.judge import Judge
from crossmir.models.detector.ladders import NOWHERE
from crossmir.models.detector.matching import strata
from crossmir.models.detector.model import GENOME, Detector
from crossmir.models.detector.precursors import locate
from crossmir.models.detector.prediction import CALLED, MAX_LENGTH, MIN_LENGTH, predict_scorer
from crossmir.models.detector.reading import CUTS, KINGDOMS
from crossmir.models.genome.loci import merge_hits
from crossmir.models.genome.pieces import Segment
from crossmir.models.genome.search import WEAKEST_HIT, search_piece
from crossmir.parallel import chunked
from crossmir.scoring import score_sequences
from crossmir.sequences.encoding import unpack
from crossmir.sequences.fasta import Record
from crossmir.stats.odds import read_odds
from crossmir.studies.detector.backgrounds import OTHER_RNAS, TRANSPOSONS
from crossmir.studies.detector.family_check import namesake_families
from crossmir.studies.detector.folds import HELD_OUT_CLADES, new_species, within
from crossmir.studies.detector.genes import CURATED, DOUBTFUL, FLANK
from crossmir.studies.detector.held_out import FLANK_LENGTHS, HeldOut
from crossmir.studies.detector.pools import cut_genes, mirror_genes

GENE, LOOK_ALIKE, PERFECT_REPEATS = "curated gene", "stable genomic stem-loop", "perfect inverted repeats"

_GENE_LABELS = ["id", "group", "kingdom", "new_species"]
_LOOK_ALIKES = 4000
_PERFECT_REPEATS = 1000
_BASES_AT_ONCE = 300_000


def _best_sites(judge: Judge, genes: pd.DataFrame) -> pd.DataFrame:
    """Return the ``score`` of the best precursor over half of each gene, and its errors in ``CUTS``."""
    packed, places = cut_genes(genes, (FLANK, FLANK))
    verdicts = judge.weigh_stable(packed)
    sites = np.arange(len(verdicts.sites))
    found = locate(verdicts, sites)
    true = places.iloc[packed.owners(found["start"].to_numpy())].reset_index(names="gene")
    overlap = np.minimum(found["end"], true["end"]) - np.maximum(found["start"], true["start"])
    shorter = np.minimum(found["end"] - found["start"], true["end"] - true["start"])
    errors = (
        (found[list(CUTS)] - true[list(CUTS)])
        .abs()
        .assign(gene=true["gene"], score=verdicts.sites["log_ratio"])
    )
    best = errors[2 * overlap >= shorter].sort_values("score").drop_duplicates("gene", keep="last")
    # A gene that is not found has every cut wrong; one without a mature on an arm has no cut to get right.
    best = best.set_index("gene").reindex(genes.index).fillna({"score": -np.inf}).fillna(np.inf)
    return best.mask((genes[list(CUTS)] == NOWHERE).reindex(columns=best.columns, fill_value=False))


def score_genes(detector: Detector, held_out: HeldOut) -> pd.DataFrame:
    """Return each gene's ``score`` in a scan, its other strand's ``mirror_score``, and errors in ``CUTS``."""
    tables = []
    for kingdom in range(len(KINGDOMS)):
        judge, genes = Judge(detector, load_reference(["none"]), (kingdom,), GENOME), held_out.genes(kingdom)
        mirrored = _best_sites(judge, mirror_genes(genes))["score"]
        tables.append(genes[_GENE_LABELS].join(_best_sites(judge, genes)).assign(mirror_score=mirrored))
    return pd.concat(tables, ignore_index=True)


def score_genomes(detector: Detector, held_out: HeldOut) -> pd.DataFrame:
    """Return the ``score`` of each false locus in the fold's genomes, and the ``megabases`` searched.

    A genome's last row is the least score that a scan lists, which stands for all weaker loci.
    """
    tables = []
    for kingdom, name in enumerate(KINGDOMS):
        judge = Judge(detector, load_reference(["none"]), (kingdom,), GENOME)
        for genome in held_out.genomes(kingdom):
            blocks = held_out.records(genome)["sequence"]
            segments = (Segment(number, "", 0, len(block), 0, block) for number, block in enumerate(blocks))
            pieces = chunked(segments, lambda segment: segment.end, _BASES_AT_ONCE)
            loci = merge_hits(pd.concat(search_piece(piece, judge) for piece in pieces))
            megabases = (blocks.str.len() - blocks.str.count("N")).sum() / 1e6
            tables.append(
                pd.DataFrame({"score": np.append(loci["log_ratio"], WEAKEST_HIT)}).assign(
                    genome=genome, kingdom=name, megabases=megabases
                )
            )
    return pd.concat(tables, ignore_index=True)


def structure_probabilities(detector: Detector, sequences: Sequence[str]) -> NDArray[np.float64]:
    """Return what ``predict --reference none`` gives."""
    batches = choose_by_structure(detector, sequences)
    return np.concatenate([[], *(best.probabilities(read_odds(CANDIDATE_PRIOR)) for best in batches)])


def _candidates(detector: Detector, held_out: HeldOut) -> Iterator[pd.DataFrame]:
    for kingdom, name in enumerate(KINGDOMS):
        genes = held_out.genes(kingdom)
        for flank in FLANK_LENGTHS:
            yield genes[_GENE_LABELS].assign(
                kind=GENE, flank=flank, sequence=unpack(cut_genes(genes, (flank, flank))[0])
            )
            for genome in held_out.genomes(kingdom):
                sequences = unpack(
                    held_out.look_alikes(genome, kingdom, detector.structure.network, _LOOK_ALIKES, (flank,))
                )
                groups = [f"{genome} {number}" for number in range(len(sequences))]
                yield pd.DataFrame({"sequence": sequences, "group": groups}).assign(
                    kind=LOOK_ALIKE, flank=flank, kingdom=name
                )
    for source in TRANSPOSONS, OTHER_RNAS:
        yield held_out.records(source)[["group", "sequence"]].assign(kind=source)
    yield pd.DataFrame({"sequence": held_out.inverted_repeats(_PERFECT_REPEATS)}).assign(kind=PERFECT_REPEATS)


def score_candidates(detector: Detector, held_out: HeldOut, mirbase: Reference) -> pd.DataFrame:
    """Return the ``kind`` of each candidate, its ``probability`` from structure, and its ``stratum``."""
    hairpins = mirbase.hairpins
    unseen = new_species(hairpins, held_out.fold, held_out.seed) | (hairpins["kingdom"] == "virus")
    roles = hairpins["id"].map(held_out.all_genes.drop_duplicates("id").set_index("id")["role"])
    kinds = np.where(roles == DOUBTFUL, "miRBase 22, not confirmed by MirGeneDB", "miRBase 22, the rest")
    entries = hairpins.assign(kind=kinds).loc[
        unseen & (hairpins["kingdom"] != ""), ["id", "kind", "kingdom", "sequence"]
    ]
    table = pd.concat([*_candidates(detector, held_out), entries], ignore_index=True)
    table = table[table["sequence"].str.len().between(MIN_LENGTH, MAX_LENGTH)]
    sequences = table.pop("sequence").tolist()
    table = table.assign(probability=structure_probabilities(detector, sequences), stratum=strata(sequences))
    return table.assign(new_species=table["new_species"].eq(True))


def score_known_genes(detector: Detector, genes: pd.DataFrame, clades: Sequence[str]) -> pd.DataFrame:
    """Return whether ``predict`` calls some clades' genes and doubtful entries, with the right family."""
    reference = load_reference()
    precursors = pd.Series(unpack(cut_genes(genes, (0, 0))[0]), genes.index)
    curated = (genes["role"] == CURATED) & (genes["kingdom"] == "animal")
    namesakes = namesake_families(
        reference,
        (
            Record(name, "", text)
            for name, text in zip(genes["id"][curated], precursors[curated], strict=True)
        ),
    )
    genes = genes[within(genes["taxon"], clades) & genes["role"].isin([CURATED, DOUBTFUL])]
    table = score_sequences(
        precursors[genes.index].tolist(), predict_scorer(detector, reference, CANDIDATE_PRIOR), 1
    )
    table = table.set_axis(genes.index)
    right = [
        parse_name(name).stem == namesakes.get(family)
        for name, family in zip(genes["id"], table["family"], strict=True)
    ]
    return genes[["id", "species", "role"]].assign(
        called=table["call"] == CALLED,
        structure_probability=table["structure_probability"],
        evidence=table["evidence"],
        family=table["family"],
        right_family=right,
    )


def run_trials(detector: Detector, held_out: HeldOut, mirbase: Reference) -> dict[str, pd.DataFrame]:
    """Return all of a fold's rows. Known genes are those of the animal clades that it held out."""
    clades = [clade for clade in HELD_OUT_CLADES[held_out.fold] if clade != "Brassicaceae"]
    tables = {
        "genes": score_genes(detector, held_out),
        "loci": score_genomes(detector, held_out),
        "candidates": score_candidates(detector, held_out, mirbase),
        "known": score_known_genes(detector, held_out.all_genes, clades),
    }
    return {name: table.assign(fold=held_out.fold) for name, table in tables.items()}
