"""From the rows of one or more folds' trials to the tables of the model card."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from crossmir.defaults import CANDIDATE_PRIOR
from crossmir.models.detector.matching import matching_weights
from crossmir.models.detector.model import CALL_FROM
from crossmir.seeds import generator
from crossmir.stats.intervals import Evidence, pooled_share_of
from crossmir.stats.odds import read_odds
from crossmir.stats.precision import average_precision
from crossmir.studies.detector.genes import CURATED
from crossmir.studies.detector.held_out import family_weights
from crossmir.studies.detector.trials import GENE, LOOK_ALIKE

FALSE_LOCI_PER_MB = 2, 5, 20

_ALPHA = 0.05
_PROBABILITY_BINS = 0, 0.02, 0.1, 0.3, 0.5, 0.7, 0.9, 1
_EVIDENCE = list(Evidence._fields)


def _by_species(genes: pd.DataFrame) -> Iterator[tuple[str, pd.DataFrame]]:
    """All the genes are of unseen families. Yield those of unseen species too, and then all."""
    for species, rows in ("unseen", genes[genes["new_species"]]), ("any", genes):
        if len(rows):
            yield species, rows


def _share(genes: pd.DataFrame, hits: pd.Series) -> tuple:
    weights = family_weights(genes)
    families = pd.DataFrame({"hits": weights * hits, "trials": weights}).groupby(genes["group"]).sum()
    share = pooled_share_of(families["hits"], families["trials"], _ALPHA, generator(0, "bootstrap"))
    return len(genes), len(families), *share


def recall_table(genes: pd.DataFrame, loci: pd.DataFrame) -> pd.DataFrame:
    """Return the share of genes that outscore all but some false loci per Mb, by each genome's own model."""
    rows = []
    for (fold, genome, kingdom, megabases), false in loci.groupby(["fold", "genome", "kingdom", "megabases"]):
        falling = np.sort(false["score"])[::-1]
        for species, own in _by_species(genes[(genes["fold"] == fold) & (genes["kingdom"] == kingdom)]):
            for rate in FALSE_LOCI_PER_MB:
                threshold = falling[min(int(rate * megabases), len(falling) - 1)]
                rows.append((genome, species, rate, *_share(own, own["score"] > threshold)))
    return pd.DataFrame(
        rows, columns=["genome", "species", "false_loci_per_mb", "genes", "families", *_EVIDENCE]
    )


def site_table(genes: pd.DataFrame) -> pd.DataFrame:
    """Return how often the strand, and the 5' ends of the matures, are right."""
    rows = []
    for kingdom, of_kingdom in genes.groupby("kingdom"):
        for species, own in _by_species(of_kingdom):
            rows.append((kingdom, species, "right strand", *_share(own, own["score"] > own["mirror_score"])))
            matures = own.melt(["group"], ["start_5p", "start_3p"], value_name="error").dropna()
            both = own.dropna(subset=["start_5p", "start_3p"])
            for name, leeway in ("within 1 nt", 1), ("exact", 0):
                rows.append(
                    (
                        kingdom,
                        species,
                        f"a mature's 5' end {name}",
                        *_share(matures, matures["error"] <= leeway),
                    )
                )
                hits = both[["start_5p", "start_3p"]].max(axis="columns") <= leeway
                rows.append((kingdom, species, f"both 5' ends at once {name}", *_share(both, hits)))
    return pd.DataFrame(rows, columns=["kingdom", "species", "measure", "count", "families", *_EVIDENCE])


def _against_look_alikes(genes: pd.DataFrame, false: pd.DataFrame) -> pd.DataFrame:
    """Join genes with look-alikes, weighted to match them in length and G + C and to be ten times as many."""
    weights = family_weights(genes).to_numpy()
    matched = matching_weights(
        false["stratum"].to_numpy(), np.ones(len(false)), genes["stratum"].to_numpy(), weights
    )
    matched /= matched.sum() * read_odds(CANDIDATE_PRIOR)
    return pd.concat([genes.assign(real=True, weight=weights), false.assign(real=False, weight=matched)])


def _contests(candidates: pd.DataFrame) -> Iterator[tuple[str, str, int, pd.DataFrame]]:
    for (kingdom, flank), rows in candidates.groupby(["kingdom", "flank"]):
        for species, genes in _by_species(rows[rows["kind"] == GENE]):
            yield kingdom, species, int(flank), _against_look_alikes(genes, rows[rows["kind"] == LOOK_ALIKE])


def flank_table(candidates: pd.DataFrame) -> pd.DataFrame:
    """Return, by flank, the shares of genes and of look-alikes that are called, and the average precision."""
    rows = []
    for *labels, contest in _contests(candidates):
        called = [
            np.average(own["probability"] >= CALL_FROM, weights=own["weight"])
            for own in (contest[contest["real"]], contest[~contest["real"]])
        ]
        precision = average_precision(
            contest["probability"],
            contest["real"],
            contest["group"],
            contest["weight"].to_numpy(),
            read_odds(CANDIDATE_PRIOR),
        )
        rows.append((*labels, contest["real"].sum(), *called, *precision))
    columns = ["kingdom", "species", "flank", "genes", "genes_called", "look_alikes_called"]
    return pd.DataFrame(rows, columns=[*columns, "average_precision", "low", "high"])


def calibration_table(candidates: pd.DataFrame) -> pd.DataFrame:
    """Return the share of real ones by probability, among genes of unseen families and their look-alikes."""
    rows = pd.concat(contest for _, species, _, contest in _contests(candidates) if species == "any")
    rows = rows.assign(
        predicted=rows["probability"] * rows["weight"], observed=rows["real"] * rows["weight"], rows=1
    )
    bins = pd.cut(rows["probability"], _PROBABILITY_BINS, include_lowest=True).astype("str")
    sums = rows.groupby(["kingdom", bins])[["rows", "weight", "predicted", "observed"]].sum()
    return (
        sums[["rows"]].join(sums[["predicted", "observed"]].div(sums["weight"], axis="index")).reset_index()
    )


def call_table(candidates: pd.DataFrame) -> pd.DataFrame:
    """Return the share that is called of each other kind of sequence."""
    rows = candidates[~candidates["kind"].isin([GENE, LOOK_ALIKE])]
    rows = rows.assign(called=rows["probability"] >= CALL_FROM, kingdom=rows["kingdom"].fillna(""))
    return rows.groupby(["kind", "kingdom"], as_index=False)["called"].agg(tested="size", called="mean")


def known_table(known: pd.DataFrame) -> pd.DataFrame:
    """Return the shares that are called with and without the reference, and that get the right family."""
    rows = known.assign(
        called_by_structure=known["structure_probability"] >= CALL_FROM,
        right_family=known["right_family"].astype(float).where(known["role"] == CURATED),
    )
    groups = rows.groupby(["role", "species"])
    return (
        groups[["called", "called_by_structure", "right_family"]]
        .mean()
        .assign(tested=groups.size())
        .reset_index()
    )


def summarise(
    genes: pd.DataFrame, loci: pd.DataFrame, candidates: pd.DataFrame, known: pd.DataFrame
) -> dict[str, pd.DataFrame]:
    """Return all tables, given the rows of the folds with their ``fold``."""
    return {
        "recall": recall_table(genes, loci),
        "sites": site_table(genes),
        "flanks": flank_table(candidates),
        "calibration": calibration_table(candidates),
        "calls": call_table(candidates),
        "known": known_table(known),
    }
