"""An outside tool's scores: read from the user's table, set on the study's samples, and turned into calls."""

import re
from itertools import islice
from pathlib import Path

import numpy as np
import pandas as pd

from crossmir.errors import DataError
from crossmir.sheets import column_name, read_sheet
from crossmir.studies.lopes.methods.declared import TRAINED, Scored
from crossmir.studies.lopes.methods.splits import as_tests, outside_ids

_SPLIT = ["train_species", "repetition"]
_NO_SCORE = {"", "na", "n/a", "#n/a", "nan", "none", "null", "-", "."}
_MAYBE_THOUSANDS = re.compile(r"-?[1-9]\d{0,2},\d{3}")


def read_scores(path: Path, method: Scored, most_rows: int | None = None) -> pd.Series:
    """Return the scores by ``id``, and by ``train_species`` and ``repetition`` if the tool was retrained."""
    column = column_name(method.column)
    wanted = ["id", *_SPLIT, column]
    schema = {"required": ["id", method.column], "properties": {"id": {}, column: {}}}
    rows = islice(read_sheet(path, schema), most_rows)
    table = pd.DataFrame(
        ([line, *map(cells.get, wanted)] for line, cells in rows), columns=["line", "id", *_SPLIT, "score"]
    ).set_index("line")
    table["score"] = _numbers(table["score"].fillna("").astype(str), path)
    table = table.dropna(subset=["id", "score"])
    if table.empty:
        raise DataError(f"{path}: no row has both an id and a {column}.")
    # Without a training species, a column of repetitions only says where a hairpin was used.
    retrained = table["train_species"].notna().any()
    keys = ["id", *(key for key in _SPLIT if retrained and table[key].notna().any())]
    for key in keys:
        if table[key].isna().any():
            raise DataError(f"{path}: line {table[key].isna().idxmax()}: {key} is empty; fill it in.")
    # Some tools repeat a FASTA header whole.
    table["id"] = table["id"].str.lower().str.replace(r"^>|\s.*", "", regex=True)
    if retrained:
        table["train_species"] = table["train_species"].str.lower()
    if "repetition" in keys:
        table["repetition"] = _numbers(table["repetition"], path)
    distinct = table.drop_duplicates([*keys, "score"])
    if (again := distinct.duplicated(keys)).any():
        raise DataError(
            f"{path}: line {again.idxmax()}: {distinct['id'][again.idxmax()]} has another score already; "
            "keep one. The scores of a retrained tool need the columns train_species and repetition."
        )
    if method.threshold is None and (method.lower_is_real or not table["score"].between(0, 1).all()):
        raise DataError(
            f"{path}: the scores are no probabilities of being real, so the method needs a threshold: "
            f"the score from which the tool calls a hairpin real, or the word {TRAINED}."
        )
    return distinct.set_index(keys)["score"]


def _numbers(cells: pd.Series, path: Path) -> pd.Series:
    """Read decimal points or commas, and per cent. A cell that says that there is no number gives NaN."""
    texts = cells.str.replace("\N{MINUS SIGN}", "-")
    commas = texts[texts.str.contains(",")]
    if len(commas) and (texts.str.contains(r"\d\.\d").any() or commas.str.fullmatch(_MAYBE_THOUSANDS).all()):
        raise DataError(
            f"{path}: line {commas.index[0]}: the comma in {commas.iloc[0]!r} could mark decimals or "
            "thousands; save numbers with a decimal point and no other separator."
        )
    numbers = pd.to_numeric(texts.str.replace(",", ".").str.rstrip("% "), errors="coerce")
    if (unread := numbers.isna() & ~texts.str.lower().isin(_NO_SCORE)).any():
        raise DataError(f"{path}: line {unread.idxmax()}: {cells[unread.idxmax()]!r} is not a number.")
    return numbers / np.where(texts.str.endswith("%"), 100, 1)


def best_threshold(scores: np.ndarray, real: np.ndarray) -> float:
    """Return the threshold that calls most hairpins rightly: midway between two scores, the median of equals.

    >>> best_threshold(np.array([1.0, 2, 4, 8]), np.array([False, False, True, True]))
    3.0
    """
    levels = np.unique(scores)
    cuts = np.concatenate([[-np.inf], levels[:-1] / 2 + levels[1:] / 2, [np.inf]])
    cuts[1:-1] = np.where(cuts[1:-1] > levels[:-1], cuts[1:-1], levels[1:])  # no midway from minus infinity
    right = ((scores >= cuts[:, None]) == real).sum(axis=1)
    best = cuts[right == right.max()]
    return float(best[len(best) // 2])


def apply_scores(path: Path, method: Scored, samples: pd.DataFrame) -> pd.DataFrame:
    """Return each training species' ``score`` and ``call`` on every test hairpin. Higher scores mean real."""
    sign = -1 if method.lower_is_real else 1
    scores = sign * read_scores(path, method)
    samples = samples.assign(outside_id=outside_ids(samples["sequence"]))
    results = []
    for species in samples["species"].unique():
        tests = samples[samples["role"] == "test"]
        if method.threshold == TRAINED:
            trained = samples[(samples["role"] == "train") & (samples["species"] == species)]
            trained = trained.assign(score=_look_up(scores, trained, species, path))
            by_repetition = {
                repetition: best_threshold(rows["score"].to_numpy(), rows["real"].to_numpy())
                for repetition, rows in trained.groupby("repetition")
            }
            threshold = tests["repetition"].map(by_repetition).to_numpy()
        else:
            threshold = 0.5 if method.threshold is None else sign * float(method.threshold)
        own = _look_up(scores, tests, species, path)
        results.append(as_tests(tests).assign(train_species=species, score=own, call=own >= threshold))
    return pd.concat(results, ignore_index=True)


def _look_up(scores: pd.Series, rows: pd.DataFrame, species: str, path: Path) -> np.ndarray:
    keys = rows.assign(id=rows["outside_id"], train_species=species.lower()).set_index(scores.index.names)
    found = scores.reindex(keys.index).to_numpy()
    if len(missing := rows[np.isnan(found)]):
        first = missing.iloc[0]
        split = f" when trained on {species} in repetition {first.repetition}" * (scores.index.nlevels > 1)
        raise DataError(
            f"{path}: no score for {first.outside_id} ({first.id}, a {first.role} hairpin of {first.species})"
            f"{split}; {missing['outside_id'].nunique():,} of {rows['outside_id'].nunique():,} lack one. "
            "Score what the target lopes_hairpins writes, under its ids, and give a hairpin that the tool "
            "rejects its worst score."
        )
    return found
