"""A light look, before the first job, for inputs that are certainly absent."""

import logging
from collections import defaultdict
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

from crossmir.datasets.sources import Source, without_password
from crossmir.datasets.web import AbsentError, SilentHostError, renamed_cds, request
from crossmir.errors import DataError

_SAMPLED_PER_HOST = 2

log = logging.getLogger(__name__)


def absent_sources(sources: Iterable[Source], timeout: float) -> list[str]:
    """Return a line for each source found to be at none of its addresses.

    Each host is asked for its unconfirmed files and a sample of the others. Only if one is absent, which
    ends the run, is it asked for the rest, so that the user can mend all at once.
    """
    by_host = defaultdict(list)
    for source in sorted(set(sources), key=lambda source: source.name):
        by_host[_host(source.origin)].append(source)
    probe = _Probe(timeout)
    with ThreadPoolExecutor() as pool:
        return sorted(line for lines in pool.map(probe.absent_from_host, by_host.values()) for line in lines)


def _host(address: str) -> str:
    return urlsplit(without_password(address)).netloc


class _Probe:
    """Asks for headers alone, and leaves a host in peace once it has been silent."""

    def __init__(self, timeout: float) -> None:
        self.timeout = timeout
        self.silent_hosts: set[str] = set()

    def absent_from_host(self, sources: list[Source]) -> list[str]:
        expected = [source for source in sources if not source.unconfirmed]
        sample = [source for source in sources if source.unconfirmed] + expected[:_SAMPLED_PER_HOST]
        absent = self._absent(sample)
        return absent + self._absent(expected[_SAMPLED_PER_HOST:]) if absent else []

    def _absent(self, sources: list[Source]) -> list[str]:
        lines = []
        for source in sources:
            causes = []
            for address in source.addresses:
                if not (cause := self._absence(address)):
                    break
                causes.append(f"{cause}: {without_password(address)}")
            else:
                lines.append(f"{source.name}: {'; '.join(causes)}")
        return lines

    def _absence(self, address: str) -> AbsentError | None:
        """Return why a file is certainly not at an address. Any doubt is left to the download."""
        if _host(address) in self.silent_hosts:
            return None
        try:
            # Some servers answer every HEAD with 404, so a request for one byte has to confirm it.
            absence = self._ask(address, "HEAD") and self._ask(address, "GET")
            return absence if absence and not renamed_cds(address, self.timeout) else None
        except SilentHostError as error:
            self.silent_hosts.add(_host(address))
            log.warning("%s: %s; the downloads will try again", _host(address), error)
        except DataError as error:
            log.info("%s: %s", without_password(address), error)
        return None

    def _ask(self, address: str, method: str) -> AbsentError | None:
        try:
            with request(address, self.timeout, method, headers={"Range": "bytes=0-0"}):
                return None
        except AbsentError as error:
            return error
