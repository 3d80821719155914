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
from math import inf
from pathlib import Path
from typing import NamedTuple

import pandas as pd
import yaml

from crossmir.paths import project_file
from crossmir.tables import write_table


class Stage(NamedTuple):
    """One call of Snakemake. ``run.yaml`` lists its time under ``heading``."""

    heading: str
    targets: list[str]
    configs: list[str]


EXPERIMENTS = ["lopes_confirmed", "lopes_stem_loops", "lopes_triplets"]
STAGES = {
    "study": [
        Stage("runs", ["all"], ["mirror.yaml"]),
        Stage("further_experiments", ["all", *EXPERIMENTS], ["mirror.yaml", "detector_design.yaml"]),
    ],
    "models": [
        Stage("runs", ["models"], ["mirror.yaml"]),
        Stage("tests", ["model_benchmarks"], ["mirror.yaml"]),
    ],
}
KEPT = {
    "study": [
        "report.html",
        "sources.tsv",
        "lopes/species.tsv",
        "benchmarks/*/*.tsv",
        "*/tables/*",
        "*/figures/*.png",
        "*/trees/*",
    ],
    "models": ["models/benchmarks/*"],
}
MOST_BYTES = {".tsv": 500_000, ".html": 10_000_000}  # a larger table is of all pairs, which its figure shows


def git(*arguments: str | Path) -> str:
    """Run git in the project, and return what it printed."""
    return subprocess.check_output(["git", *arguments], cwd=project_file(), text=True).strip()


def run(clone: Path, stage: Stage, cores: str) -> None:
    """Run a stage in the clone, and note its time there."""
    command = [sys.executable, "-m", "snakemake", *stage.targets, "--cores", cores]
    command += ["--keep-going", "--rerun-incomplete", "--config", "mirror=mirror"]
    command += ["--configfile", *(f"config/{file}" for file in stage.configs)]
    start = time.perf_counter()
    failed = subprocess.call(command, cwd=clone, env=os.environ | {"PYTHONPATH": str(clone / "workflow")})
    minutes = round((time.perf_counter() - start) / 60, 1)
    facts = {"revision": git("-C", clone, "rev-parse", "HEAD"), "cores": cores, "minutes": minutes}
    with (clone / f"{stage.heading}.yaml").open("a") as file:
        yaml.safe_dump([facts], file, sort_keys=False)
    if failed:
        sys.exit(f"To go on after a fix, add --resume {clone}")


def ship_models(clone: Path, project: Path) -> None:
    """Copy the models that the clone has built to where a project's commands find them."""
    for model in (clone / "results" / "full" / "models").glob("*.npz"):
        shutil.copyfile(model, project / "resources" / "models" / model.name)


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
        if file.stat().st_size > MOST_BYTES.get(file.suffix, inf):
            print(f"Too large to keep: {file}")
            continue
        copy = kept / (file.name if part == "models" else file.relative_to(results))
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)
    write_table(costs, kept / "rule_costs.tsv")
    config = {
        file: yaml.safe_load((clone / "config" / file).read_bytes())
        for file in ("config.yaml", *STAGES[part][-1].configs)
    }
    facts = {
        stage.heading: yaml.safe_load((clone / f"{stage.heading}.yaml").read_bytes())
        for stage in STAGES[part]
    }
    facts |= {
        "machine": platform.machine(),
        "Python": platform.python_version(),
        "ViennaRNA": version("ViennaRNA"),
    }
    (kept / "run.yaml").write_text(yaml.safe_dump(facts | config, sort_keys=False, default_flow_style=None))
    ship_models(clone, project_file())


def main() -> None:
    """Run the part that the command line names, and keep its results."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=STAGES)
    parser.add_argument("mirror")
    parser.add_argument("--cores", default="all")
    parser.add_argument("--resume", type=Path, metavar="FOLDER", help="that of an earlier run")
    options = parser.parse_args()
    if not (options.mirror and Path(options.mirror).is_dir()):
        parser.error("name the mirror's folder, as in: make reference MIRROR=FOLDER")

    clone = options.resume or Path(tempfile.mkdtemp(prefix=f"crossmir-{options.part}-"))
    if not options.resume:
        (clone / "mirror").symlink_to(Path(options.mirror).resolve())
    git("init", "--quiet", clone)  # so the run has no earlier results and no uncommitted edits
    git("-C", clone, "pull", "--quiet", "--autostash", project_file(), "HEAD")
    stages = STAGES[options.part]
    begun = sum((clone / f"{stage.heading}.yaml").exists() for stage in stages)
    for stage in stages[max(begun - 1, 0) :]:
        run(clone.resolve(), stage, options.cores)
        ship_models(clone, clone)  # the tests of annotate run the command
    keep(clone, options.part)
    print(f"The whole run, with every prediction, is in {clone}")


if __name__ == "__main__":
    main()
