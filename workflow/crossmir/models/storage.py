"""Model files: a compressed NumPy archive of plain arrays with a JSON header. Loading one runs no code."""

import io
import json
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from crossmir.errors import DataError

_HEADER = "header.json"


def save_model(
    file: str | Path | IO[bytes],
    kind: str,
    version: int,
    header: Mapping[str, Any],
    arrays: Mapping[str, NDArray],
) -> None:
    """Write a model in a version of its kind's format. The same model always gives the same bytes."""
    with zipfile.ZipFile(file, "w") as archive:

        def member(name: str) -> IO[bytes]:
            undated = zipfile.ZipInfo(name)
            undated.compress_type = zipfile.ZIP_DEFLATED
            return archive.open(undated, "w")

        with member(_HEADER) as stream:
            contents = {"format": version, "kind": kind, "arrays": list(arrays)}
            stream.write(json.dumps({**contents, **header}, indent=1).encode())
        for name, array in arrays.items():
            with member(f"{name}.npy") as stream:
                np.save(stream, array, allow_pickle=False)


def load_model(path: str | Path, kind: str, newest: int) -> tuple[dict[str, Any], dict[str, NDArray]]:
    """Return the header and the arrays of a model of this kind, whose ``format`` is at most ``newest``."""
    content = io.BytesIO(Path(path).read_bytes())
    try:
        with zipfile.ZipFile(content) as archive:
            header = json.loads(archive.read(_HEADER))
            version, found = header["format"], header.pop("kind")
            if found != kind:
                raise DataError(f"{path}: this is a model of the kind {found!r}, and {kind!r} is needed here")
            if version > newest:
                raise DataError(
                    f"{path}: a newer crossmir wrote this model (format {version}); upgrade to use it"
                )
            members = {name: archive.read(f"{name}.npy") for name in header.pop("arrays")}  # checks the CRC
            return header, {name: np.load(io.BytesIO(member)) for name, member in members.items()}
    except DataError:
        raise
    except zipfile.BadZipFile, zlib.error, OSError, EOFError, KeyError, ValueError, RuntimeError:
        raise DataError(f"{path}: not a crossmir model, or a damaged one; copy or train it again") from None


def as_arrays(part: Any, name: str) -> dict[str, NDArray]:
    """Return the arrays of a named tuple, under the names that they have in a file."""
    return {f"{name}.{field}": array for field, array in part._asdict().items()}


def from_arrays(kind: Any, name: str, arrays: Mapping[str, NDArray]) -> Any:
    """Return the named tuple that :func:`as_arrays` took apart."""
    return kind(*(arrays[f"{name}.{field}"] for field in kind._fields))
