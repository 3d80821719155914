"""Files that appear whole or not at all."""

import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def partial_file(final: Path) -> Iterator[Path]:
    """Give an unused name beside a file, with the same suffixes, and delete what is left under it."""
    partial = final.with_name(f".partial-{secrets.token_hex(4)}-{final.name}")
    try:
        yield partial
    finally:
        partial.unlink(missing_ok=True)


@contextmanager
def written_whole(final: Path) -> Iterator[Path]:
    """Give a name to write to, which becomes ``final`` in one step if the block succeeds."""
    with partial_file(final) as partial:
        yield partial
        if final.exists():
            shutil.copymode(final, partial)
        partial.replace(final)
