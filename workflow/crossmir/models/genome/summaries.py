"""What ``scan`` and ``annotate`` found, in a few sentences."""

import pandas as pd

from crossmir.models.detector.model import CALL_FROM
from crossmir.models.detector.precursors import HOMOLOGUE, KNOWN

NEW = "new"
NOVELTIES = KNOWN, HOMOLOGUE, NEW
FOUND, MISSING = "found", "missing"

_MOST_NAMED = 12


def novelty(loci: pd.DataFrame) -> pd.Series:
    """Return whether each locus is ``known``, a ``homologue`` or ``new``."""
    kinds = loci["evidence"].str.removesuffix("+reads")
    return kinds.where(kinds.isin(NOVELTIES), NEW)


def _count(number: int, one: str, many: str) -> str:
    return f"{number:,} {one if number == 1 else many}"


def _expected_false(loci: pd.DataFrame) -> str:
    false = (1 - loci["probability"]).sum()
    number = f"about {false:,.0f}" if round(false) else "less than 1"
    return f"expect {number} of them to be false"


def _by_novelty(loci: pd.DataFrame) -> str:
    counts = novelty(loci).value_counts().reindex(NOVELTIES, fill_value=0)
    homologues = _count(counts[HOMOLOGUE], "homologue", "homologues")
    return f"{counts[KNOWN]:,} known, {homologues}, {counts[NEW]:,} new"


def summarise_loci(loci: pd.DataFrame) -> list[str]:
    """Say how many loci a scan lists and calls, and how many of them their probabilities take to be false."""
    if loci.empty:
        return ["Found no locus."]
    called = loci[loci["probability"] >= CALL_FROM]
    calls = f"{len(called):,} ({_by_novelty(called)}); {_expected_false(called)}" if len(called) else "none"
    return [
        f"Found {_count(len(loci), 'locus', 'loci')}; {_expected_false(loci)}.",
        f"With a probability of {CALL_FROM} or more: {calls}.",
    ]


def scan_caveats(kingdom: str, prior: str | float, min_probability: float) -> list[str]:
    """Say what a scan's probabilities rest on, and how far to trust its loci."""
    left_out = f"loci under {min_probability:g} are left out" if min_probability else "no cut-off was applied"
    return [
        f"Probabilities are for {kingdom} precursors, at a prior of {prior} among stem-loops; {left_out}.",
        "A new locus is a candidate until small-RNA reads confirm it and its strand.",
    ]


def summarise_genes(genes: pd.DataFrame, contigs: dict[str, int], libraries: pd.DataFrame) -> list[str]:
    """Say how many genes there are, and on what evidence."""
    genome = f"{sum(contigs.values()):,} bases in {_count(len(contigs), 'contig', 'contigs')}"
    lines = [
        f"{name}: {100 * share:.1f} % of its reads match the genome."
        for name, share in zip(libraries["name"], libraries["mapped_share"], strict=True)
    ]
    if genes.empty:
        lines.append(f"Found no gene among {genome}.")
    else:
        lines.append(
            f"Found {_count(len(genes), 'gene', 'genes')} among {genome}: {_by_novelty(genes)}; "
            f"{_expected_false(genes)}."
        )
    if libraries.empty:
        lines.append("Without small-RNA reads, only genes of known families can be found.")
    elif len(genes):
        supported = genes[genes["evidence"].str.endswith("reads")]
        lines.append(
            f"Reads support {len(supported):,} of them: {supported['star_seen'].sum():,} with both arms of "
            f"the duplex, and {supported['shares_reads'].sum():,} whose reads mostly match another place too."
        )
    return lines


def summarise_families(families: pd.DataFrame, taxon: str | None) -> str:
    """Say how many of the lineage's families were found, and name the first of those that were not."""
    expected = families[families["expected"]]
    if taxon is None:
        return "No species was given, so the genome counts as an animal's, and no families are expected."
    if expected.empty:
        return f"The reference gives no families to expect in {taxon}."
    missing = expected.loc[expected["status"] == MISSING, "family"].tolist()
    found, rest = len(expected) - len(missing), len(missing) - _MOST_NAMED
    named = ", ".join(missing[:_MOST_NAMED]) + f" and {rest} more" * (rest > 0)
    share = f"{found} of {len(expected)} found ({100 * found / len(expected):.0f} %)"
    return f"Families expected in {taxon}: {share}{f'; missing: {named}' * bool(missing)}."
