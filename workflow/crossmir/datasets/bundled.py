"""The sequence files that ship with the project."""

from pathlib import Path

from crossmir.paths import project_file

MIRBASE_RELEASE = 21
HAIRPINS = project_file("resources", f"mirbase{MIRBASE_RELEASE}", "hairpin.fa.gz")
MATURES = HAIRPINS.with_name("mature.fa.gz")


def cds_samples() -> dict[str, Path]:
    """Return the small samples of coding sequences, by species code."""
    files = sorted(project_file("resources", "cds").glob("*.fa.gz"))
    return {file.name.removesuffix(".fa.gz"): file for file in files}
