"""Input files, and where the workflow finds each: on disk, in a mirror or at its public address."""

import hashlib
import posixpath
import re
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

DOWNLOADS = "resources/downloads"


def is_address(place: str) -> bool:
    """Tell a web address from a path."""
    return place.lower().startswith(("http://", "https://"))


def address_hash(address: str) -> str:
    """Return a folder name that stands for an address."""
    return hashlib.sha256(address.encode()).hexdigest()[:12]


def without_password(address: str) -> str:
    """Return an address as messages and published tables may show it."""
    return re.sub("://[^/]*@", "://", address)


class Source(NamedTuple):
    """An input file. A name with ``.fa`` or ``.fasta`` in its suffixes is checked as FASTA."""

    name: str
    origin: str
    """Its address or local path."""
    records: int | None = None
    sha256: str | None = None
    """That of the content after decompression."""
    second_address: str | None = None
    mirror_folder: str = ""
    """Keeps a user's own address apart, in a mirror, from whatever else has the same name."""
    unconfirmed: bool = False
    """Whether the file may well be absent though its host serves the others."""

    @property
    def addresses(self) -> list[str]:
        """Where to get it, in the order of trying."""
        return [self.origin, self.second_address] if self.second_address else [self.origin]

    @property
    def name_in_mirror(self) -> str:
        """Its path within a mirror."""
        return posixpath.join(self.mirror_folder, self.name)

    def through(self, mirror: str | None) -> Source:
        """Return the source as taken from a mirror, which replaces addresses but not local files.

        A user's own address stays in use if the mirror has no copy of it.
        """
        if not (mirror and is_address(self.origin)):
            return self
        own_address = self.origin if self.mirror_folder else None
        if is_address(mirror):
            copy = f"{mirror.rstrip('/')}/{quote(self.name_in_mirror)}"
            return self._replace(origin=copy, second_address=own_address)
        copied = self._replace(origin=local_path(str(Path(mirror, self.name_in_mirror))), second_address=None)
        return self if own_address and not copied.on_disk else copied

    @property
    def on_disk(self) -> bool:
        """Whether the origin is a file that jobs can read where it is."""
        return not is_address(self.origin) and Path(self.origin).is_file()

    @property
    def path(self) -> str:
        """The file that jobs read. A download's path holds a hash of its origin, so no two origins mix.

        A missing local file counts as a download that cannot succeed, to be listed with the others that fail.
        """
        if self.on_disk:
            return self.origin
        return f"{DOWNLOADS}/{address_hash(self.origin)}/{self.name}"


def local_path(place: str) -> str:
    """Return a path as users type it, with ``~`` or doubled slashes, in the form that Snakemake wants."""
    return str(Path(place).expanduser())


def origin_note(download: str | Path) -> Path:
    """Return the file beside a download that holds the address which really gave it."""
    return Path(f"{download}.origin")
