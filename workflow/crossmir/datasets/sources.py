"""Input files, and where the workflow finds each: on disk, in a mirror or at its public address."""

import hashlib
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

DOWNLOADS = "resources/downloads"


def is_address(place: str) -> bool:
    """Tell a web address from a path."""
    return place.lower().startswith(("http://", "https://"))


class Source(NamedTuple):
    """An input file.

    ``name`` is its path in a mirror and ``origin`` its address or local path. A name with ``.fa`` or
    ``.fasta`` in its suffixes is checked as FASTA, against the number of ``records`` if that is known.
    """

    name: str
    origin: str
    records: int | None = None

    def through(self, mirror: str | None) -> "Source":
        """Return the source as taken from a mirror, which replaces addresses but not local files."""
        if not (mirror and is_address(self.origin)):
            return self
        if is_address(mirror):
            return self._replace(origin=f"{mirror.rstrip('/')}/{quote(self.name)}")
        return self._replace(origin=local_path(str(Path(mirror, self.name))))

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
        return f"{DOWNLOADS}/{hashlib.sha256(self.origin.encode()).hexdigest()[:12]}/{self.name}"

    @property
    def stamp(self) -> str:
        """Changes when a local file is replaced, even by an older one, which Snakemake would miss."""
        if not self.on_disk:
            return ""
        status = Path(self.origin).stat()
        return f"{status.st_size} bytes at {status.st_mtime_ns}"


def local_path(place: str) -> str:
    """Return a path as users type it, with ``~`` or doubled slashes, in the form that Snakemake wants."""
    return str(Path(place).expanduser())
