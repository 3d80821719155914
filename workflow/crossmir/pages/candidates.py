"""A table of candidate hairpins as one self-contained page; the browser sorts it and draws the structures."""

import json
from collections.abc import Sequence
from importlib.metadata import version
from typing import TextIO

import numpy as np
import pandas as pd
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from crossmir.pages.glossary import CALLS, COLUMNS, PRIOR, Term

HISTOGRAM_BINS = 20
MOST_STACKED = 12  # on each arm, or a guide's variants would crowd out its star


def write_candidate_report(
    table: pd.DataFrame,
    file: TextIO,
    *,
    title: str,
    notes: Sequence[str] = (),
    noun: str = "candidates",
    calls: Sequence[str] = ("pre-miRNA", "rejected", "not scored"),
    listed: Sequence[str] | None = None,
    stacks: pd.DataFrame | None = None,
    families: pd.DataFrame | None = None,
    provenance: Sequence[str] = (),
) -> None:
    """Write the page as HTML, for a file opened in UTF-8, with each of ``notes`` as a line under the title.

    The table needs ``id``, ``probability``, ``call``, ``sequence`` and ``structure`` (dot-bracket), whose
    values may be missing. Other columns are shown with the chosen row, and in the table if ``listed`` names
    them or is not given. ``mature_5p`` and ``mature_3p`` are marked, as ``name_5p`` and ``name_3p``.
    ``calls`` become filters. ``stacks`` and ``families`` are those of an annotation.
    """
    templates = Environment(
        loader=PackageLoader("crossmir.pages", "candidate_page"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    counts = table["call"].fillna("not scored").value_counts()
    histogram, _ = np.histogram(table["probability"].dropna().to_numpy(float), HISTOGRAM_BINS, (0, 1))
    terms = {name: term for name, term in COLUMNS.items() if name in table}
    page = templates.get_template("page.html").generate(
        title=title,
        notes=notes,
        version=version("crossmir"),
        counts={"all": len(table)} | {call: counts.get(call, 0) for call in calls},
        histogram=histogram.tolist(),
        noun=noun,
        families=[] if families is None else families.to_dict("records"),
        provenance=provenance,
        glossary=[*(Term(call, CALLS[call]) for call in calls), PRIOR, *terms.values()],
        content=_as_json(
            {
                "columns": [(name, _values(column)) for name, column in table.astype({"id": "str"}).items()],
                "listed": listed,
                "terms": {name: term._asdict() for name, term in terms.items()},
                "stacks": {} if stacks is None else _stacks(stacks, table["sequence"].str.len()),
            }
        ),
    )
    file.writelines(page)


def _values(column: pd.Series) -> list[object]:
    """Return fractions with six significant digits, as in the tables, and None for what is empty."""
    values = column.astype(object).mask(column.isna() | column.isin(("", np.inf, -np.inf)), None).tolist()
    return [float(f"{value:.6g}") if isinstance(value, float) else value for value in values]


def _stacks(stacks: pd.DataFrame, lengths: pd.Series) -> dict[int, dict[str, object]]:
    return {gene: _stack(reads, lengths[gene]) for gene, reads in stacks.groupby("gene")}


def _stack(reads: pd.DataFrame, length: int) -> dict[str, object]:
    """Return a hairpin's commonest reads from 5' to 3', how many others it has, and the depth of them all."""
    changes = np.zeros(length + 1, np.int64)
    np.add.at(changes, reads["offset"].clip(0, length), reads["count"])
    np.subtract.at(changes, (reads["offset"] + reads["sequence"].str.len()).clip(0, length), reads["count"])
    on_3p = 2 * reads["offset"] + reads["sequence"].str.len() > length
    commonest = reads.sort_values("count", ascending=False, kind="stable").groupby(on_3p).head(MOST_STACKED)
    shown = commonest.sort_values(["offset", "count"], ascending=[True, False])
    return {
        "reads": shown[["offset", "sequence", "count"]].to_numpy().tolist(),
        "others": int(reads["count"].sum() - shown["count"].sum()),
        "depth": changes.cumsum()[:-1].tolist(),
    }


def _as_json(content: dict[str, object]) -> Markup:
    """Return JSON that is safe inside a script element, where only "<" can start markup."""
    return Markup(json.dumps(content, separators=(",", ":"), allow_nan=False).replace("<", r"\u003c"))
