"""``crossmir config``."""

import json
import shlex
import shutil
from pathlib import Path
from typing import Annotated

import typer

from crossmir.errors import DataError
from crossmir.paths import project_file


def config(folder: Annotated[Path, typer.Argument(metavar="FOLDER")] = Path("config")) -> None:
    """Copy the config files and the Slurm profile for editing.

    They go into FOLDER. No existing file is overwritten.
    """
    originals = {path.name: path for path in sorted(project_file("config").iterdir()) if path.is_file()}
    originals["slurm/config.yaml"] = project_file("workflow", "profiles", "slurm", "config.yaml")
    if taken := [name for name in originals if (folder / name).exists()]:
        raise DataError(f"{folder} already holds {', '.join(taken)}; name another folder")
    for name, path in originals.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, folder / name)  # not its mode: an installation may be read-only
    settings = folder / "config.yaml"
    own_table = f"species_table: {json.dumps(str(folder / 'species.tsv'))}"
    text = settings.read_text(encoding="utf-8")
    settings.write_text(text.replace("species_table: config/species.tsv", own_table), encoding="utf-8")
    print(f"Copied {', '.join(originals)} to {folder}. Edit them, then:")
    print(f"  crossmir run --configfile {shlex.quote(str(settings))}")
