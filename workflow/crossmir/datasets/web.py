"""Requests whose failures are a :class:`DataError` of a few words, and of a type that says what to do."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from typing import Any
from urllib.parse import urljoin

import requests

from crossmir.datasets.sources import is_address
from crossmir.errors import DataError

_ENSEMBL_CDS = ".cds.all.fa.gz"


class RefusedError(DataError):
    """Trying again will not help."""


class AbsentError(RefusedError):
    """The file is certainly not there."""


class SilentHostError(DataError):
    """The host did not answer."""


@contextmanager
def request(address: str, timeout: float, method: str = "GET", **options: Any) -> Iterator[requests.Response]:
    """Open an address without reading it. Failures while reading are translated too."""
    if not is_address(address):
        raise AbsentError("no such file")
    try:
        with requests.request(method, address, stream=True, timeout=timeout, **options) as response:
            if not response.ok:
                raise _error_type(response.status_code)(f"HTTP {response.status_code} {response.reason}")
            yield response
    except requests.exceptions.SSLError:
        raise SilentHostError("the host's certificate is not trusted (see REQUESTS_CA_BUNDLE)") from None
    except requests.ConnectionError, requests.Timeout:
        raise SilentHostError("no answer from the host") from None
    except requests.exceptions.ChunkedEncodingError:
        raise DataError("the transfer was cut off") from None
    except requests.exceptions.InvalidURL:
        raise AbsentError("not a valid address") from None
    except requests.RequestException as error:
        raise RefusedError(str(error)) from None


def renamed_cds(address: str, timeout: float) -> str | None:
    """Return the one CDS file in an Ensembl folder, since file names do not always follow the assembly's."""
    if not address.endswith(_ENSEMBL_CDS):
        return None
    folder = urljoin(address, ".")
    try:
        with request(folder, timeout) as listing:
            names = set(re.findall(rf'href="([^"/]+{re.escape(_ENSEMBL_CDS)})"', listing.text))
    except RefusedError:
        return None
    return folder + names.pop() if len(names) == 1 else None


def _error_type(status: int) -> type[DataError]:
    if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        return AbsentError
    passing = status >= 500 or status in (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS)
    return DataError if passing else RefusedError
