"""Where the workflow, its config and its resources are, in a checkout or an installation."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent


def project_file(*parts: str) -> Path:
    """Return a shipped file by its path from the repository's root, such as ``resources/cds``."""
    packaged = PACKAGE / "project"
    root = packaged if packaged.is_dir() else PACKAGE.parents[1]
    return root.joinpath(*parts)
