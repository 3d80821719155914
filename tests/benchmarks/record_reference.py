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

TARGETS = {"study": ["all"], "models": ["models", "model_benchmarks", "scan_benchmarks"]}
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


def git(*arguments):
    return subprocess.check_output(["git", *arguments], cwd=project_file(), text=True).strip()


def run(clone, targets, cores):
    command = [sys.executable, "-m", "snakemake", *targets, "--cores", cores]
    command += ["--configfile", "config/mirror.yaml", "--config", "mirror=mirror"]
    subprocess.run(command, cwd=clone, env=os.environ | {"PYTHONPATH": str(clone / "workflow")}, check=True)


def rule_costs(clone):
    """Sum up the last line of each job's log by rule."""
    (log,) = (clone / ".snakemake" / "log").iterdir()
    jobs = []
    for rule, path in re.findall(r"^localrule (\w+):\n(?:    .*\n)*?    log: (.*)", log.read_text(), re.M):
        cost = re.search(r"cost: (\S+) s of processor, (\d+) MB", (clone / path).read_text())
        jobs.append((rule, *map(float, cost.groups())))
    costs = pd.DataFrame(jobs, columns=["rule", "seconds", "mb"]).groupby("rule", as_index=False)
    costs = costs.agg(
        jobs=("seconds", "size"),
        seconds=("seconds", "sum"),
        longest=("seconds", "max"),
        peak_mb=("mb", "max"),
    )
    return costs.sort_values("seconds", ascending=False)


def keep(clone, part, facts):
    results, kept = clone / "results" / "full", project_file("results", "reference", part)
    shutil.rmtree(kept, ignore_errors=True)
    for file in (file for pattern in KEPT[part] for file in results.glob(pattern)):
        if file.suffix == ".png" or file.stat().st_size < BULKY:
            copy = kept / (file.name if part == "models" else file.relative_to(results))
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)
    write_table(rule_costs(clone), kept / "rule_costs.tsv")
    config = {
        file: yaml.safe_load((clone / "config" / file).read_bytes())
        for file in ("config.yaml", "mirror.yaml")
    }
    (kept / "run.yaml").write_text(yaml.safe_dump(facts | config, sort_keys=False, default_flow_style=None))
    if part == "models":
        for model in (results / "models").glob("*.npz"):
            shutil.copyfile(model, project_file("resources", "models", model.name))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=TARGETS)
    parser.add_argument("mirror")
    parser.add_argument("--cores", default="all")
    options = parser.parse_args()
    if not (options.mirror and Path(options.mirror).is_dir()):
        parser.error("name the mirror's folder, as in: make reference MIRROR=FOLDER")

    # A clone has no earlier results and no uncommitted edits. It stays if the run fails, for its logs.
    clone = Path(tempfile.mkdtemp(prefix=f"crossmir-{options.part}-"))
    facts = {"revision": git("rev-parse", "HEAD"), "cores": options.cores, "machine": platform.machine()}
    facts |= {"Python": platform.python_version(), "ViennaRNA": version("ViennaRNA")}
    git("clone", "--quiet", ".", clone)
    (clone / "mirror").symlink_to(Path(options.mirror).resolve())
    start = time.perf_counter()
    run(clone, TARGETS[options.part], options.cores)
    keep(clone, options.part, facts | {"minutes": round((time.perf_counter() - start) / 60, 1)})
    print(f"The whole run, with every prediction, is in {clone}")


if __name__ == "__main__":
    main()
