"""A table of candidate hairpins as one self-contained page; the browser sorts it and draws the structures."""

from collections.abc import Sequence
from importlib.metadata import version
from typing import TextIO

import numpy as np
import pandas as pd
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

HISTOGRAM_BINS = 20


def write_candidate_report(
    table: pd.DataFrame,
    file: TextIO,
    *,
    title: str,
    notes: Sequence[str] = (),
    calls: Sequence[str] = ("pre-miRNA", "rejected", "not scored"),
) -> None:
    """Write the page as HTML, for a file opened in UTF-8, with each of ``notes`` as a line under the title.

    The table needs ``id``, ``probability``, ``call``, ``sequence`` and ``structure`` (dot-bracket), whose
    values may be missing. Every other column is shown under its own name. ``calls`` become filters.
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
    page = templates.get_template("page.html").generate(
        title=title,
        notes=notes,
        version=version("crossmir"),
        counts={"all": len(table)} | {call: counts.get(call, 0) for call in calls},
        histogram=histogram.tolist(),
        table=_as_json(table.astype({"id": "str"})),
    )
    file.writelines(page)


def _as_json(table: pd.DataFrame) -> Markup:
    """Return JSON that is safe inside a script element, where only "<" can start markup."""
    return Markup(table.to_json(orient="split", index=False).replace("<", r"\u003c"))
