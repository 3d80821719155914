"""Downloads that retry, are checked by content, and land whole or not at all."""

import logging
import re
import shutil
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http import HTTPStatus
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urljoin, urlsplit

import requests
from xopen import xopen

from crossmir.datasets.contents import check_content
from crossmir.datasets.sources import Source, is_address
from crossmir.errors import DataError

WAYS_OUT = """Ways out:
  a mirror         run 'snakemake fill_mirror' on a connected machine, then use --config mirror=FOLDER_OR_URL
  a local file     set 'positives: FILE' or 'cds: {CODE: FILE}' in the config
  a stand-in       set 'stand_ins: {CODE: OTHER_CODE}' to cut a species' negatives from another's CDS
  the quick study  --configfile config/quick.yaml needs bundled data only"""

_ENSEMBL_CDS = ".cds.all.fa.gz"
_GZIP_MAGIC = b"\x1f\x8b"

log = logging.getLogger(__name__)


class _MissingError(DataError):
    """The file is not there, so trying again will not help."""


class _SilentHostError(DataError):
    """The host did not answer, so its other files need not be asked for."""


def download(
    source: Source, path: str | Path, attempts: int = 4, pause: float = 2, timeout: float = 60
) -> None:
    """Fetch a source, compressed if the path ends in ``.gz``.

    ``pause`` is the first wait between attempts, which doubles; ``timeout`` the longest silence (seconds).
    """
    for attempt in range(1, attempts + 1):
        try:
            _fetch(source, Path(path), timeout)
            return
        except DataError as error:
            log.info("attempt %d at %s: %s", attempt, source.origin, error)
            if attempt == attempts or isinstance(error, _MissingError):
                raise DataError(
                    f"cannot get {source.name} from {source.origin}: {error}\n{WAYS_OUT}"
                ) from None
        except OSError as error:
            raise DataError(f"cannot write {path}: {error.strerror}; make room there and run again") from None
        time.sleep(pause * 2 ** (attempt - 1))


def check_reachable(sources: Iterable[Source], pause: float = 1, timeout: float = 10) -> None:
    """Ask for each source without fetching it, and refuse with a list of all that are out of reach."""
    by_host = defaultdict(list)
    for source in sorted(set(sources), key=lambda source: source.name):
        by_host[urlsplit(source.origin).netloc].append(source)
    with ThreadPoolExecutor() as pool:
        found = pool.map(lambda group: list(_out_of_reach(group, pause, timeout)), by_host.values())
        lines = sorted(line for group in found for line in group)
    if lines:
        raise DataError("\n  ".join([f"{len(lines)} of the inputs cannot be had:", *lines]) + f"\n{WAYS_OUT}")


def fill_mirror(files: Iterable[tuple[Source, str]], folder: str) -> None:
    """Copy each source's file to its name in a mirror, beside whatever the mirror holds already."""
    for source, path in files:
        with _landing(Path(folder, source.name)) as partial:
            shutil.copyfile(path, partial)


@contextmanager
def _landing(path: Path) -> Iterator[Path]:
    """Give a temporary file that becomes ``path`` in one step if the block succeeds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".partial-", dir=path.parent) as folder:
        partial = Path(folder, path.name)
        yield partial
        partial.replace(path)


def _fetch(source: Source, path: Path, timeout: float) -> None:
    with _landing(path) as partial:
        # Without a suffix, the reader goes by the content to tell whether it is compressed.
        received = partial.with_name("received")
        with _request(source.origin, timeout) as response, received.open("wb") as file:
            file.writelines(response.iter_content(1 << 20))
        try:
            check_content(source, received)
        except DataError as error:
            raise DataError(str(error).removeprefix(str(received)).lstrip(":, ")) from None
        with received.open("rb") as file:
            compressed = file.read(2) == _GZIP_MAGIC
        if compressed == (path.suffix == ".gz"):
            received.replace(partial)
        else:
            with xopen(received, "rb", threads=0) as old, xopen(partial, "wb", threads=0) as new:
                shutil.copyfileobj(old, new)


@contextmanager
def _request(address: str, timeout: float) -> Iterator[requests.Response]:
    """Open an address, and turn a failure then or while reading into a :class:`DataError` of a few words."""
    if not is_address(address):
        raise _MissingError("no such file")
    try:
        response = requests.get(address, stream=True, timeout=timeout)
        if response.status_code == HTTPStatus.NOT_FOUND and (renamed := _listed_cds(address, timeout)):
            log.info("%s is not there; taking its folder's one CDS file, %s", address, renamed)
            response.close()
            response = requests.get(renamed, stream=True, timeout=timeout)
        with response:
            if not response.ok:
                passing = response.status_code >= 500 or response.status_code in (408, 429)
                raise (DataError if passing else _MissingError)(
                    f"HTTP {response.status_code} {response.reason}"
                )
            yield response
    except requests.exceptions.SSLError:
        raise _SilentHostError("the host's certificate is not trusted (see REQUESTS_CA_BUNDLE)") from None
    except (requests.ConnectionError, requests.Timeout):
        raise _SilentHostError("no answer from the host") from None
    except requests.exceptions.ChunkedEncodingError:
        raise DataError("the transfer was cut off") from None
    except requests.RequestException as error:
        raise _MissingError(str(error)) from None


def _listed_cds(address: str, timeout: float) -> str | None:
    """Return the one CDS file in an Ensembl folder, since file names do not always follow the assembly's."""
    if not address.endswith(_ENSEMBL_CDS):
        return None
    folder = urljoin(address, ".")
    names = set(
        re.findall(rf'href="([^"/]+{re.escape(_ENSEMBL_CDS)})"', requests.get(folder, timeout=timeout).text)
    )
    return folder + names.pop() if len(names) == 1 else None


def _out_of_reach(sources: list[Source], pause: float, timeout: float) -> Iterator[str]:
    """Yield a line for each source of one host that cannot be had."""
    failure = None
    for source in sources:
        if not isinstance(failure, _SilentHostError):
            failure = _probe(source, timeout)
            if failure and not isinstance(failure, _MissingError):
                time.sleep(pause)
                failure = _probe(source, timeout)
        if failure:
            yield f"{source.name}: {failure}: {source.origin}"


def _probe(source: Source, timeout: float) -> DataError | None:
    try:
        with _request(source.origin, timeout):
            return None
    except DataError as error:
        return error
