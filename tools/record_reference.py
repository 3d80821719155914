"""Run the studies or the models afresh from a mirror, and keep the results in results/reference."""

import argparse
import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
import time
from importlib.metadata import version
from pathlib import Path

import pandas as pd
import yaml

from crossmir.paths import project_file
from crossmir.tables import write_table

TARGETS = {
    "study": ["all", "lopes_confirmed", "lopes_methods", "lopes_stem_loops", "lopes_triplets"],
    "models": ["models", "model_benchmarks"],
}
CONFIGS = {"study": ["mirror.yaml", "detector_design.yaml"], "models": ["mirror.yaml"]}
KEPT = {
    "study": [
        "sources.tsv",
        "lopes/species.tsv",
        "benchmarks/*/*.tsv",
        "*/tables/*",
        "*/figures/*.png",
        "*/trees/*",
    ],
    "models": ["models/benchmarks/*"],
}
BULKY = 500_000  # bytes; such a table is one of every pair of species, which its figure shows


def git(*arguments: str | Path) -> str:
    """Run git in the project, and return what it printed."""
    return subprocess.check_output(["git", *arguments], cwd=project_file(), text=True).strip()


def run(clone: Path, part: str, cores: str) -> None:
    """Run the committed revision in a clone, which has no earlier results and no uncommitted edits."""
    git("init", "--quiet", clone)
    git("-C", clone, "pull", "--quiet", project_file(), "HEAD")
    command = [
        sys.executable,
        "-m",
        "snakemake",
        *TARGETS[part],
        "--cores",
        cores,
        "--keep-going",
        "--rerun-incomplete",
    ]
    command += ["--configfile", *(f"config/{file}" for file in CONFIGS[part]), "--config", "mirror=mirror"]
    start = time.perf_counter()
    failed = subprocess.call(command, cwd=clone, env=os.environ | {"PYTHONPATH": str(clone / "workflow")})
    minutes = round((time.perf_counter() - start) / 60, 1)
    facts = {"revision": git("-C", clone, "rev-parse", "HEAD"), "cores": cores, "minutes": minutes}
    with (clone / "runs.yaml").open("a") as file:
        yaml.safe_dump([facts], file, sort_keys=False)
    if failed:
        sys.exit(f"To go on after a fix, add --resume {clone}")


def rule_costs(clone: Path) -> pd.DataFrame:
    """Sum up the last line of each job's log by rule."""
    started = "".join(log.read_text() for log in (clone / ".snakemake" / "log").iterdir())
    jobs = []
    for rule, path in set(re.findall(r"^localrule (\w+):\n(?:    .*\n)*?    log: (.*)", started, re.M)):
        cost = re.search(r"cost: (\S+) s of processor, (\d+) MB", (clone / path).read_text())
        if cost is None:
            sys.exit(f"{clone / path} does not end with its job's cost")
        jobs.append((rule, *map(float, cost.groups())))
    costs = pd.DataFrame(jobs, columns=["rule", "seconds", "mb"]).groupby("rule", as_index=False)
    costs = costs.agg(
        jobs=("seconds", "size"),
        seconds=("seconds", "sum"),
        longest=("seconds", "max"),
        peak_mb=("mb", "max"),
    )
    return costs.sort_values("seconds", ascending=False)


def keep(clone: Path, part: str) -> None:
    """Copy a run's tables, figures and models into the project, with the facts of the run."""
    results, kept = clone / "results" / "full", project_file("results", "reference", part)
    costs = rule_costs(clone)
    shutil.rmtree(kept, ignore_errors=True)
    for file in (file for pattern in KEPT[part] for file in results.glob(pattern)):
        if file.suffix == ".tsv" and file.stat().st_size > BULKY:
            print(f"Too large to keep: {file}")
            continue
        copy = kept / (file.name if part == "models" else file.relative_to(results))
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)
    write_table(costs, kept / "rule_costs.tsv")
    config = {
        file: yaml.safe_load((clone / "config" / file).read_bytes())
        for file in ("config.yaml", *CONFIGS[part])
    }
    facts = {"runs": yaml.safe_load((clone / "runs.yaml").read_bytes()), "machine": platform.machine()}
    facts |= {"Python": platform.python_version(), "ViennaRNA": version("ViennaRNA")}
    (kept / "run.yaml").write_text(yaml.safe_dump(facts | config, sort_keys=False, default_flow_style=None))
    if part == "models":
        for model in (results / "models").glob("*.npz"):
            shutil.copyfile(model, project_file("resources", "models", model.name))


def main() -> None:
    """Run the part that the command line names, and keep its results."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=TARGETS)
    parser.add_argument("mirror")
    parser.add_argument("--cores", default="all")
    parser.add_argument("--resume", type=Path, metavar="FOLDER", help="that of an earlier run")
    options = parser.parse_args()
    if not (options.mirror and Path(options.mirror).is_dir()):
        parser.error("name the mirror's folder, as in: make reference MIRROR=FOLDER")

    clone = options.resume or Path(tempfile.mkdtemp(prefix=f"crossmir-{options.part}-"))
    if not options.resume:
        (clone / "mirror").symlink_to(Path(options.mirror).resolve())
    run(clone.resolve(), options.part, options.cores)
    keep(clone, options.part)
    print(f"The whole run, with every prediction, is in {clone}")


if __name__ == "__main__":
    main()
