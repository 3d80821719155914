# Names and helpers that all rule files share.

from importlib.metadata import version

from crossmir.digest import code_digest, imported_files
from crossmir.paths import project_file

RESULTS = f"results/{config['name']}"
LOGS = f"logs/{config['name']}"
BENCHMARKS = f"{RESULTS}/benchmarks"
ENVIRONMENT = str(project_file("envs", "crossmir.yaml"))


def code_of(script):
    """A param that reruns a rule when the library code behind its script, or the energy model, changes."""
    path = project_file("workflow", "scripts", f"{script}.py")
    folds = any(file.parent.name == "folding" for file in imported_files(path))
    return code_digest(path) + (version("ViennaRNA") if folds else "")


def allowance(mem_mb, runtime):
    """A one-thread job's megabytes and minutes, with room above its measured cost. A retry doubles both."""
    return {
        "mem_mb": lambda wildcards, attempt: mem_mb * 2 ** (attempt - 1),
        "runtime": lambda wildcards, attempt: runtime * 2 ** (attempt - 1),
    }
