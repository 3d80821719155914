"""Files that appear whole or not at all."""

import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from crossmir.interruption import cleaned_up

_KEPT_OF_NAME = 50  # characters, so that a name near the file system's limit leaves room for the prefix


@contextmanager
def partial_file(final: Path) -> Iterator[Path]:
    """Give an unused name beside a file, with the same suffixes, and delete what is left under it."""
    partial = final.with_name(f".partial-{secrets.token_hex(4)}-{final.name[-_KEPT_OF_NAME:]}")
    with cleaned_up(lambda: partial.unlink(missing_ok=True)):
        yield partial


@contextmanager
def written_whole(final: Path) -> Iterator[Path]:
    """Give a name to write to, which becomes ``final`` in one step if the block succeeds."""
    with partial_file(final) as partial:
        yield partial
        if final.exists():
            shutil.copymode(final, partial)
        partial.replace(final)
