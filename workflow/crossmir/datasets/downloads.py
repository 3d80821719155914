"""Downloads that retry, are checked by content, and land whole or not at all."""

import logging
import shutil
import time
from collections.abc import Iterable
from pathlib import Path

from xopen import xopen

from crossmir.datasets.contents import check_content
from crossmir.datasets.probe import absent_sources
from crossmir.datasets.sources import Source, origin_note, without_password
from crossmir.datasets.web import AbsentError, RefusedError, renamed_cds, request
from crossmir.errors import DataError
from crossmir.files import partial_file, written_whole

_WAYS_OUT = """Ways out:
  a mirror         run 'snakemake fill_mirror' on a connected machine, then use --config mirror=FOLDER_OR_URL
  a local file     set 'positives: FILE' or 'cds: {CODE: FILE}' in the config
  a stand-in       set 'stand_ins: {CODE: OTHER_CODE}' to cut a species' negatives from another's CDS
  the quick study  --configfile config/quick.yaml needs bundled data only"""
_SPECIES_FILES = ("mirbase/", "benchmarks/mirgenedb/", "positives/", "cds/")  # what those ways replace
_OTHER_WAY_OUT = "Correct its path or address where you gave it, or put a public file in your mirror."

_GZIP_MAGIC = b"\x1f\x8b"

log = logging.getLogger(__name__)


def download(
    source: Source,
    path: str | Path,
    attempts: int = 4,
    pause: float = 2,
    timeout: float = 60,
    advice: str = "",
) -> None:
    """Fetch a source, compressed if the path ends in ``.gz``, and note beside it which address gave it.

    Each attempt tries the addresses in turn. ``pause`` is the first wait between attempts, which doubles;
    ``timeout`` the longest silence (seconds). ``advice`` ends an error, in place of the workflow's.
    """
    hopeful, failures = source.addresses, {}
    for attempt in range(1, attempts + 1):
        for address in hopeful:
            try:
                _fetch(source, address, Path(path), timeout)
                return
            except DataError as error:
                log.info("attempt %d at %s: %s", attempt, without_password(address), error)
                failures[address] = error
            except OSError as error:
                raise DataError(
                    f"cannot write {path}: {error.strerror}; make room there and run again"
                ) from None
        hopeful = [address for address in hopeful if not isinstance(failures[address], RefusedError)]
        if not hopeful or attempt == attempts:
            break
        time.sleep(pause * 2 ** (attempt - 1))
    causes = "\nnor ".join(
        f"from {without_password(address)}: {error}" for address, error in failures.items()
    )
    raise DataError(f"cannot get {source.name} {causes}\n{advice or _advice([source.name])}")


def check_reachable(sources: Iterable[Source], timeout: float = 5) -> None:
    """Refuse with a list of the sources that a light probe finds certainly absent."""
    if lines := absent_sources(sources, timeout):
        listed = "\n  ".join([f"{len(lines)} of the inputs cannot be had:", *lines])
        raise DataError(f"{listed}\n{_advice(lines)}")


def fill_mirror(files: Iterable[tuple[Source, str]], folder: str) -> None:
    """Copy each source's file to its place in a mirror, beside whatever the mirror holds already."""
    for source, path in files:
        copy = Path(folder, source.name_in_mirror)
        copy.parent.mkdir(parents=True, exist_ok=True)
        with written_whole(copy) as partial:
            shutil.copyfile(path, partial)


def _advice(lines: Iterable[str]) -> str:
    """Say what to do about missing sources, given lines that start with their names."""
    advice = (_WAYS_OUT if line.startswith(_SPECIES_FILES) else _OTHER_WAY_OUT for line in lines)
    return "\n".join(dict.fromkeys(advice))


def _fetch(source: Source, address: str, path: Path, timeout: float) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    # Without a suffix, the reader goes by the content to tell whether it is compressed.
    with written_whole(path) as partial, partial_file(path.with_name("received")) as received:
        try:
            _receive(address, received, timeout)
        except AbsentError:
            if not (renamed := renamed_cds(address, timeout)):
                raise
            log.info("%s is not there; taking its folder's one CDS file", without_password(address))
            address = renamed
            _receive(address, received, timeout)
        try:
            check_content(source, received)
        except DataError as error:
            raise DataError(str(error).removeprefix(str(received)).lstrip(":, ")) from None
        _move_compressed_as_named(received, partial)
        origin_note(path).write_text(without_password(address), encoding="utf-8")


def _receive(address: str, path: Path, timeout: float) -> None:
    with request(address, timeout) as response, path.open("wb") as file:
        file.writelines(response.iter_content(1 << 20))


def _move_compressed_as_named(received: Path, path: Path) -> None:
    with received.open("rb") as file:
        compressed = file.read(2) == _GZIP_MAGIC
    if compressed == (path.suffix == ".gz"):
        received.replace(path)
    else:
        with xopen(received, "rb", threads=0) as old, xopen(path, "wb", threads=0) as new:
            shutil.copyfileobj(old, new)
