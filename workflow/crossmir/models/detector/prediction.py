"""The table of ``crossmir predict``: each candidate's precursor, its probability, and the evidence."""

from collections import defaultdict
from functools import partial

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from crossmir.datasets.reference import Reference
from crossmir.models.detector.candidates import Findings, find_precursors
from crossmir.models.detector.description import describe_hairpins
from crossmir.models.detector.judge import Judge, Verdicts, kingdoms_for, known_matures, locate, pin_matches
from crossmir.models.detector.ladders import NOWHERE
from crossmir.models.detector.model import CALL_FROM, CANDIDATES, Detector, probabilities
from crossmir.models.detector.precursors import KNOWN, matched_matures, mature_sequences, name_precursors
from crossmir.models.detector.reading import CUTS, Rows
from crossmir.models.detector.reasons import give_reasons
from crossmir.scoring import Scorer
from crossmir.sequences.encoding import N, Packed, cut_out, decode, pack, unpack
from crossmir.sequences.letters import count_ambiguous
from crossmir.stats.odds import read_odds

CALLED, REJECTED = "pre-miRNA", "rejected"
OTHER_STRAND = "the gene is on the other strand"
MIN_LENGTH, MAX_LENGTH = 40, 3000

COLUMNS = (
    *("probability", "call", "reason", "length", "mfe", "stem_pairs", "duplex_pairs", "shuffle_z"),
    *("nearest", "identity", "family", "mature", "sequence", "structure"),
    *("start", "end", "mature_5p", "mature_3p", "guide", "evidence", "structure_probability", "note"),
)

_MOST_AMBIGUOUS = 0.25
_MOST_AMBIGUOUS_IN_PRECURSOR = 0.12
_SURROUNDINGS = 100


def _precursors(verdicts: Verdicts, sites: Rows, starts: Rows, ends: Rows) -> pd.DataFrame:
    """Locate each site. For -1, the precursor is the whole of its sequence, from ``starts`` to ``ends``."""
    found = sites[sites >= 0]
    located = locate(verdicts, found, pin_matches(verdicts, known_matures(verdicts, found)))
    table = located.join(matched_matures(verdicts, found)).set_axis(np.flatnonzero(sites >= 0))
    table = table.reindex(range(len(sites)), fill_value=NOWHERE)
    return table.assign(
        start=table["start"].where(sites >= 0, starts), end=table["end"].where(sites >= 0, ends)
    )


def _name(
    packed: Packed, precursors: pd.DataFrame, called: NDArray[np.bool_], reference: Reference
) -> pd.DataFrame:
    starts, ends = precursors["start"].to_numpy(), precursors["end"].to_numpy()
    owners = packed.owners(starts)
    surroundings = cut_out(
        packed.codes,
        np.maximum(starts - _SURROUNDINGS, packed.starts[owners]),
        np.minimum(ends + _SURROUNDINGS, packed.starts[owners + 1]),
    )
    return name_precursors(surroundings, unpack(surroundings), precursors, called, reference)


def _further_precursors(findings: Findings, precursors: pd.DataFrame, odds: float) -> dict[int, str]:
    """Return, by sequence, a note on the called precursors besides its best one."""
    verdicts, owners = findings.verdicts, findings.owners
    log_ratios = verdicts.sites["log_ratio"].to_numpy() - findings.dilutions
    sites = np.flatnonzero((owners < len(precursors)) & (probabilities(log_ratios, odds) >= CALL_FROM))
    rows, loops = verdicts.sites["stem_loop"].to_numpy()[sites], verdicts.reading.stem_loops
    centres = (loops.starts[rows] + loops.ends[rows]) // 2
    best = precursors[["start", "end"]].to_numpy()
    sites = sites[(centres < best[owners[sites], 0]) | (centres > best[owners[sites], 1])]
    sites = sites[np.argsort(-log_ratios[sites], kind="stable")]
    spans = locate(verdicts, sites, pin_matches(verdicts, known_matures(verdicts, sites)))[["start", "end"]]
    others: dict[int, list[tuple[int, int]]] = defaultdict(list)
    for owner, (start, end) in zip(owners[sites].tolist(), spans.to_numpy().tolist(), strict=True):
        if all(end <= first or last <= start for first, last in (best[owner], *others[owner])):
            others[owner].append((start, end))
    offsets = verdicts.reading.packed.starts
    return {
        owner: "more precursors at "
        + ", ".join(f"{start - offsets[owner] + 1}-{end - offsets[owner]}" for start, end in sorted(own))
        for owner, own in others.items()
        if own
    }


def _other_strand(findings: Findings, rows: Rows, reference: Reference) -> list[str]:
    """Return the reason for each sequence whose gene lies on its other strand, with its place and name."""
    packed = findings.verdicts.reading.packed
    genes = _precursors(findings.verdicts, findings.best.other_sites[rows], rows, rows)
    names = _name(packed, genes, np.ones(len(rows), bool), reference)
    names = names["nearest"].where(names["evidence"] == KNOWN, names["family"])
    starts, ends = (
        len(packed.codes) - genes[name].to_numpy() - packed.starts[rows] for name in ("end", "start")
    )
    return [
        f"{OTHER_STRAND} ({f'{name}, ' * bool(name)}at {start + 1}-{end})"
        for name, start, end in zip(names, starts, ends, strict=True)
    ]


def _predict(sequences: list[str], judge: Judge, odds: float) -> pd.DataFrame:
    packed = pack(sequences)
    findings = find_precursors(judge, packed)
    best, probability = findings.best, findings.best.probabilities(odds)
    called, found = probability >= CALL_FROM, best.sites >= 0
    other_gene = probabilities(best.other_log_ratios, odds) >= CALL_FROM
    mirrored = other_gene & ~called & ((best.rivals > 0) | (best.rivals == -np.inf))

    precursors = _precursors(findings.verdicts, best.sites, packed.starts[:-1], packed.starts[1:])
    precursors.loc[mirrored, [*CUTS, "known_5p", "known_3p", "mismatches"]] = NOWHERE
    starts, ends = precursors["start"].to_numpy(), precursors["end"].to_numpy()
    ambiguous_before = np.concatenate([[0], np.cumsum(packed.codes == N)])
    parts = (
        describe_hairpins(sequences, judge.detector.shuffle_energy),
        _name(packed, precursors, called, judge.reference),
        mature_sequences(decode(packed.codes), precursors),
    )
    table = pd.concat(parts, axis="columns").assign(
        probability=probability,
        call=pd.array(np.where(called, CALLED, REJECTED), "str"),
        start=np.where(found & ~mirrored, starts - packed.starts[:-1] + 1, np.nan),
        end=np.where(found & ~mirrored, ends - packed.starts[:-1], np.nan),
        structure_probability=findings.by_structure.probabilities(odds),
        site=best.sites,
        log_ratio=best.log_ratios,
        ambiguous=(ambiguous_before[ends] - ambiguous_before[starts]) / (ends - starts),
    )

    reasons, notes = np.full((2, len(table)), "", object)
    faulty = ~called & ~mirrored
    reasons[faulty] = give_reasons(
        findings.verdicts, table[faulty], cut_out(packed.codes, starts[faulty], ends[faulty])
    )
    reasons[mirrored] = _other_strand(findings, np.flatnonzero(mirrored), judge.reference)
    for row, note in _further_precursors(findings, precursors, odds).items():
        notes[row] = note * bool(called[row])
    table = table.assign(reason=pd.array(reasons, "str"))
    # Ambiguous bases cannot pair, so they would make any precursor look false.
    unclear = faulty & (table["ambiguous"].to_numpy() > _MOST_AMBIGUOUS_IN_PRECURSOR)
    notes[unclear] = (
        "not scored: too many bases of its best stem-loop are ambiguous; give a better assembled sequence"
    )
    return table[~unclear].reindex(table.index).assign(note=notes)[list(COLUMNS)]


def refusal(sequence: str) -> str:
    """Return why a sequence is not to be scored, or nothing."""
    if len(sequence) < MIN_LENGTH:
        return (
            f"{len(sequence)} nt looks like a mature miRNA or a read; give the hairpin around it, "
            "with about 60 nt of genome (plants: 150) on the side of its partner"
        )
    if len(sequence) > MAX_LENGTH:
        return (
            f"{len(sequence):,} nt looks like a transcript or contig; find its hairpins with 'crossmir scan'"
        )
    if count_ambiguous(sequence) > _MOST_AMBIGUOUS * len(sequence):
        return "over a quarter of the bases are ambiguous; give a better assembled sequence"
    return ""


def predict_scorer(detector: Detector, reference: Reference, prior: str | float) -> Scorer:
    """Return the computation behind ``predict``, for streaming with ``score_records``."""
    judge = Judge(detector, reference, kingdoms_for(reference), CANDIDATES)
    return Scorer(partial(_predict, judge=judge, odds=read_odds(prior)), MAX_LENGTH, refusal=refusal)
