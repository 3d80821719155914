"""The scan on a real genome, with a detector that saw nothing of its species."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pandas as pd

from crossmir.datasets.taxonomy import lineages, species_code
from crossmir.models.detector.examples import PRECURSOR
from crossmir.models.detector.model import Detector
from crossmir.models.detector.stem_loops import reach
from crossmir.models.genome.loci import score_loci
from crossmir.models.genome.pieces import Segment, genome_pieces
from crossmir.models.genome.search import search_genome, search_piece, stem_loops_in
from crossmir.seeds import generator
from crossmir.sequences.fasta import Record, read_fasta
from crossmir.sequences.strands import reverse_complement
from crossmir.studies.detector.evaluation import fit_for_testing, fold_of, species_of

CALLS_PER_MB = (2, 5, 10, 20, 50, 100)

_PLANTED_FOLD = 1
_PLANTED = 500
_FLANK = 300
_CONSERVED_IN = 3
_HIT_OVERLAP = 0.8
_KINGDOM_TAXA = {"animal": "Metazoa", "plant": "Viridiplantae"}
_PLACE = ["id", "contig", "start", "end", "strand"]


def _members(taxon: str) -> set[str]:
    return {code for code, lineage in lineages().items() if any(name == taxon for name, _ in lineage)}


def locate(hairpins: Iterable[Record], contigs: list[Record]) -> pd.DataFrame:
    """Return the first exact match of each hairpin in each contig and strand; one place has one name."""
    rows = [
        (hairpin.id, contig.id, start, start + len(text), strand)
        for hairpin in hairpins
        for strand, text in (("+", hairpin.sequence), ("-", reverse_complement(hairpin.sequence)))
        for contig in contigs
        if (start := contig.sequence.find(text)) >= 0
    ]
    return (
        pd.DataFrame(rows, columns=_PLACE)
        .drop_duplicates(["id", "contig"])
        .drop_duplicates(_PLACE[1:], ignore_index=True)
    )


def _best_matches(truth: pd.DataFrame, found: pd.DataFrame, same_strand: bool = False) -> pd.DataFrame:
    """Join each true place with the first found one that covers most of the shorter of the two."""
    pairs = truth.reset_index().merge(
        found.assign(rank=range(1, len(found) + 1)), on="contig", suffixes=("", "_found")
    )
    overlap = np.minimum(pairs["end"], pairs["end_found"]) - np.maximum(pairs["start"], pairs["start_found"])
    shorter = np.minimum(pairs["end"] - pairs["start"], pairs["end_found"] - pairs["start_found"])
    pairs["right_strand"] = pairs["strand"] == pairs["strand_found"]
    pairs = pairs[(overlap >= _HIT_OVERLAP * shorter) & (pairs["right_strand"] | (not same_strand))]
    return pairs.sort_values("rank").drop_duplicates("index").set_index("index").reindex(truth.index)


def _outcomes(truth: pd.DataFrame, candidates: pd.DataFrame, loci: pd.DataFrame) -> pd.DataFrame:
    matched = _best_matches(truth, loci)
    return truth.assign(
        found_by_folding=_best_matches(truth, candidates, same_strand=True)["rank"].notna(),
        rank=matched["rank"].astype("Int64"),
        probability=matched["probability"].fillna(0),
        right_strand=matched["right_strand"].astype("boolean"),
    )


def _plant(
    hairpins: pd.DataFrame, contigs: list[Record], detector: Detector, kingdom: str, seed: int
) -> pd.DataFrame:
    """Scan each hairpin, and the same place without it, between real flanks."""
    background = "".join(contig.sequence for contig in contigs).replace("N", "")
    places = generator(seed, "flanks").integers(_FLANK, len(background) - _FLANK - 1000, len(hairpins))
    truth = hairpins.assign(
        contig=hairpins["id"], start=_FLANK, end=_FLANK + hairpins["sequence"].str.len(), strand="+"
    )

    def piece(inserts: Iterable[str]) -> list[Segment]:
        texts = (
            background[at - _FLANK : at] + insert + background[at : at + _FLANK]
            for at, insert in zip(places, inserts, strict=True)
        )
        return [
            Segment(k, name, 0, len(text), 0, text)
            for k, (name, text) in enumerate(zip(truth["id"], texts, strict=True))
        ]

    planted = piece(truth["sequence"])
    loci = score_loci([search_piece(planted, detector, kingdom)])
    empty = piece(
        background[-at - length : -at] for at, length in zip(places, truth["end"] - _FLANK, strict=True)
    )
    by_chance = _best_matches(truth, stem_loops_in(empty, kingdom), same_strand=True)["rank"].notna()
    return _outcomes(truth, stem_loops_in(planted, kingdom), loci).assign(found_by_chance=by_chance)


def _held_out_hairpins(examples: pd.DataFrame, kingdom: str, seed: int) -> pd.DataFrame:
    precursors = examples.loc[examples["kind"] == PRECURSOR, ["id", "group", "sequence"]]
    species = species_of(precursors)
    precursors["conserved"] = species.groupby(precursors["group"]).transform("nunique") >= _CONSERVED_IN
    chosen = precursors[
        species.isin(_members(_KINGDOM_TAXA[kingdom])) & (fold_of(precursors["group"], seed) == _PLANTED_FOLD)
    ]
    shuffled = chosen.sample(frac=1, random_state=generator(seed, "planted"))
    return shuffled.groupby("group").head(3).head(_PLANTED).reset_index(drop=True)


def evaluate_scan(
    examples: pd.DataFrame, species: str, genome: str | Path, kingdom: str, known: Iterable[Record], seed: int
) -> dict[str, pd.DataFrame]:
    """Return ``loci``, the fate of each known locus, and ``recall``, by the calls per Mb outside known loci.

    The detector trains without the species' precursors, genes and genome. For a virus it trains without any
    virus; otherwise without a fold of families, some of whose hairpins are then planted in the genome.
    """
    is_virus = species in _members("Viruses")
    unseen = species_of(examples).isin(_members("Viruses") if is_virus else {species})
    families = examples["group"].isin(examples.loc[examples["real"], "group"])
    if not is_virus:
        unseen |= families & (fold_of(examples["group"], seed) == _PLANTED_FOLD)
    detector, contigs = fit_for_testing(examples[~unseen], seed), list(read_fasta(genome))

    truth = locate((record for record in known if species_code(record.id) == species), contigs)
    candidates = pd.concat(
        stem_loops_in(piece, kingdom) for piece in genome_pieces(genome, 2 * reach(kingdom))
    )
    hits = search_genome(genome, detector, kingdom, threads=1)
    loci = score_loci(hits)
    natural = _outcomes(truth, candidates, loci)
    others = loci["probability"].drop(natural["rank"].dropna() - 1).to_numpy()

    tested = {"known loci": natural}
    if not is_virus:
        planted = _plant(_held_out_hairpins(examples, kingdom, seed), contigs, detector, kingdom, seed)
        tested |= {"planted": planted, "planted, conserved families": planted[planted["conserved"]]}
    megabases = sum(len(contig.sequence) for contig in contigs) / 1e6
    thresholds = {
        f"{rate} other calls per Mb": np.append(others, 0)[min(int(rate * megabases), len(others))]
        for rate in CALLS_PER_MB
    }
    thresholds |= {f"probability {level}": level for level in (0.1, 0.03, 0.01, 0.003, 0)}
    rows = []
    for name, outcomes in tested.items():
        measures = [("stem-loop finder", np.nan, len(candidates) / megabases, outcomes["found_by_folding"])]
        if "found_by_chance" in outcomes:
            measures.append(
                ("stem-loop finder, nothing planted", np.nan, np.nan, outcomes["found_by_chance"])
            )
        measures.append(("right strand, of those listed", np.nan, np.nan, outcomes["right_strand"]))
        for cut, level in thresholds.items():
            measures.append((cut, level, (others > level).sum() / megabases, outcomes["probability"] > level))
        rows += [(species, name, len(outcomes), *cut, found.mean()) for *cut, found in measures]
    columns = ["genome", "hairpins", "count", "cut", "probability", "calls_per_mb", "recall"]
    return {"loci": natural.assign(genome=species), "recall": pd.DataFrame(rows, columns=columns)}
