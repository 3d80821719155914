"""Tables that users type, or save from a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterator
from json import detect_encoding
from pathlib import Path
from typing import Any

from crossmir.errors import DataError
from crossmir.schemas import refuse
from crossmir.suggestions import suggest


def _read_text(path: Path) -> str:
    """Read UTF-8, or UTF-16 by its byte order mark, with plain line ends and spaces."""
    try:
        return path.read_text(detect_encoding(path.read_bytes())).replace("\xa0", " ")
    except UnicodeDecodeError:
        raise DataError(f"{path}: not Unicode text; save it as 'CSV UTF-8' or 'Unicode Text'.") from None


def column_name(heading: str) -> str:
    """Return the name under which :func:`read_sheet` gives a column."""
    return re.sub(r"[\s-]+", "_", heading.strip("# ").lower())


def read_sheet(path: Path, schema: dict[str, Any]) -> Iterator[tuple[int, dict[str, str]]]:
    """Yield each row's line number and filled cells, skipping titles, comments and empty rows."""
    text = _read_text(path)
    first, *others, last = schema["required"]
    holds_both = "".join(rf"(?=.*(?<!\w){re.escape(column)}(?!\w))" for column in (first, last))
    header = re.search(rf"^{holds_both}.*?([\t,;])", text, re.IGNORECASE | re.MULTILINE)
    if not header:
        raise DataError(
            f"{path}: no header with the columns {', '.join([first, *others])} and {last}; "
            "save the table as text with tabs or commas between the columns."
        )
    skipped = text.count("\n", 0, header.start())
    reader = csv.reader(io.StringIO(text[header.start() :]), delimiter=header[1], skipinitialspace=True)
    columns = [column_name(cell) for cell in next(reader)]
    refuse(list(_column_problems(columns, schema)), str(path))
    for cells in reader:
        line = skipped + reader.line_num
        cells = [cell.strip() for cell in cells]
        if not any(cells) or cells[0].startswith("#"):
            continue
        if any(cells[len(columns) :]) or any("\n" in cell and header[1] in cell for cell in cells):
            raise DataError(
                f"{path}: line {line}: the cells do not fit the header; check separators and quotes."
            )
        yield line, {column: cell for column, cell in zip(columns, cells, strict=False) if cell}


def _column_problems(columns: list[str], schema: dict[str, Any]) -> Iterator[str]:
    """Refuse what looks like a misspelt column, which would be ignored like a user's column of notes."""
    absent = [column for column in schema["properties"] if column not in columns]
    for column in dict.fromkeys(columns):
        if column in schema["properties"]:
            if columns.count(column) > 1:
                yield f"the column {column!r} is there twice; keep one."
        elif (hint := suggest(column, absent)).endswith("?"):
            yield f"unknown column {column!r}; {hint}"
    yield from (
        f"the column {column!r} is missing; add it." for column in schema["required"] if column in absent
    )
