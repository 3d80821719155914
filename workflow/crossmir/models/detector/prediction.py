"""The table of ``crossmir predict``: each candidate's precursor, its probability, and the evidence."""

from collections import defaultdict
from functools import partial

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from crossmir.datasets.reference import Reference
from crossmir.models.detector.candidates import WRONG_STRAND_ODDS, Findings, find_precursors
from crossmir.models.detector.description import describe_hairpins
from crossmir.models.detector.judge import Judge, kingdoms_for
from crossmir.models.detector.model import CALL_FROM, CANDIDATES, Detector, probabilities
from crossmir.models.detector.precursors import KNOWN, NAMES, STRUCTURE, describe_precursors, withhold_names
from crossmir.models.detector.reading import Rows
from crossmir.models.detector.reasons import give_reasons
from crossmir.scoring import Scorer
from crossmir.sequences.encoding import N, cut_out, pack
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
_MOST_AMBIGUOUS_IN_PRECURSOR = 0.125


def _on_given_strand(findings: Findings, starts: Rows, ends: Rows) -> tuple[Rows, Rows, Rows]:
    """Return the sequence that holds each span of either strand, and the span within it as it was given."""
    packed = findings.verdicts.reading.packed
    total = len(packed.codes)
    starts, ends = np.where(starts < total // 2, (starts, ends), (total - ends, total - starts))
    sequences = packed.owners(starts)
    return sequences, starts - packed.starts[sequences], ends - packed.starts[sequences]


def _further_precursors(findings: Findings, reported: Rows, odds: float, judge: Judge) -> dict[int, str]:
    """Return, by sequence, a note on the called precursors of both strands besides its ``reported`` site."""
    verdicts, loops = findings.verdicts, findings.verdicts.reading.stem_loops
    called = probabilities(verdicts.sites["log_ratio"].to_numpy() - findings.dilutions, odds) >= CALL_FROM
    if judge.detector.format1:  # it scores a sequence whole, so only a known mature singles out a place
        called &= verdicts.sites["match"].to_numpy() >= 0
    rows = verdicts.sites["stem_loop"].to_numpy()
    owners, starts, ends = _on_given_strand(findings, loops.starts[rows], loops.ends[rows])
    sites = np.flatnonzero(called & (reported[owners] >= 0))
    centres, rivals = (starts + ends)[sites] // 2, reported[owners[sites]]
    sites = sites[(centres < starts[rivals]) | (centres >= ends[rivals])]

    # A gene's other strand folds back too, so of sites that overlap only the best supported is named.
    is_other = findings.owners >= len(reported)
    support = verdicts.sites["support"].to_numpy() + np.log(WRONG_STRAND_ODDS) * is_other
    firsts = reported[np.unique(owners[sites])]
    sites = np.concatenate([firsts, sites[np.argsort(-support[sites], kind="stable")]])
    spans = describe_precursors(verdicts, sites, judge.reference)[["start", "end"]].to_numpy()
    named: dict[int, list[tuple[int, int, bool]]] = defaultdict(list)
    for owner, start, end, other in zip(*_on_given_strand(findings, *spans.T), is_other[sites], strict=True):
        if all(end <= first or last <= start for first, last, _ in named[owner]):
            named[owner].append((start, end, other))
    return {
        owner: "more precursors at "
        + ", ".join(
            f"{start + 1}-{end}{' (other strand)' if other else ''}" for start, end, other in sorted(further)
        )
        for owner, (_, *further) in named.items()
        if further
    }


def _other_strand(findings: Findings, rows: Rows, reference: Reference) -> list[str]:
    """Return the reason for each sequence whose gene lies on its other strand, with its name and place."""
    genes = describe_precursors(findings.verdicts, findings.best.other_sites[rows], reference)
    names = genes["nearest"].where(genes["evidence"] == KNOWN, genes["family"])
    _, starts, ends = _on_given_strand(findings, genes["start"].to_numpy(), genes["end"].to_numpy())
    return [
        f"{OTHER_STRAND} ({f'{name}, ' * bool(name)}at {start + 1}-{end})"
        for name, start, end in zip(names, starts, ends, strict=True)
    ]


def _precursors(findings: Findings, shown: NDArray[np.bool_], reference: Reference) -> pd.DataFrame:
    """Describe the best precursor of the sequences that are to show one. The others get their whole span."""
    starts = findings.verdicts.reading.packed.starts[: len(shown) + 1]
    table = describe_precursors(findings.verdicts, findings.best.sites[shown], reference)
    table = table.set_axis(np.flatnonzero(shown)).reindex(range(len(shown)))
    blanks = dict.fromkeys(("nearest", *NAMES, "mature_5p", "mature_3p"), "") | {"evidence": STRUCTURE}
    spans = {"start": pd.Series(starts[:-1]), "end": pd.Series(starts[1:])}
    return table.fillna(blanks | spans).astype(dict.fromkeys(spans, np.int64))


def _predict(sequences: list[str], judge: Judge, odds: float) -> pd.DataFrame:
    packed = pack(sequences)
    findings = find_precursors(judge, packed)
    best, probability = findings.best, findings.best.probabilities(odds)
    called = probability >= CALL_FROM
    other_gene = probabilities(best.other_log_ratios, odds) >= CALL_FROM
    mirrored = other_gene & ~called & ((best.rivals > 0) | (best.rivals == -np.inf))
    shown, faulty = (best.sites >= 0) & ~mirrored, ~called & ~mirrored

    precursors = withhold_names(_precursors(findings, shown, judge.reference), called)
    starts, ends = precursors["start"].to_numpy(), precursors["end"].to_numpy()
    ambiguous_before = np.concatenate([[0], np.cumsum(packed.codes == N)])
    table = precursors.join(describe_hairpins(sequences, judge.detector.shuffle_energy)).assign(
        probability=probability,
        call=pd.array(np.where(called, CALLED, REJECTED), "str"),
        start=np.where(shown, starts - packed.starts[:-1] + 1, np.nan),
        end=np.where(shown, ends - packed.starts[:-1], np.nan),
        structure_probability=findings.by_structure.probabilities(odds),
        site=best.sites,
        stablest_site=findings.stablest_sites(),
        log_ratio=best.log_ratios,
        ambiguous=(ambiguous_before[ends] - ambiguous_before[starts]) / (ends - starts),
    )

    reasons, notes = np.full((2, len(table)), "", object)
    reasons[faulty] = give_reasons(
        findings.verdicts, table[faulty], cut_out(packed.codes, starts[faulty], ends[faulty])
    )
    reasons[mirrored] = _other_strand(findings, np.flatnonzero(mirrored), judge.reference)
    reported = np.where(mirrored, best.other_sites, best.sites)
    for row, note in _further_precursors(findings, reported, odds, judge).items():
        notes[row] = note
    # Ambiguous bases cannot pair, so they would make any precursor look false.
    unclear = faulty & (table["ambiguous"].to_numpy() > _MOST_AMBIGUOUS_IN_PRECURSOR)
    notes[unclear] = (
        "not scored: too many bases of its best stem-loop are ambiguous; give a better assembled sequence"
    )
    table = table.assign(reason=pd.array(reasons, "str"))[~unclear].reindex(table.index)
    return table.assign(note=notes)[list(COLUMNS)]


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
