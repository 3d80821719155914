# Names and helpers that all rule files share.

from importlib.metadata import version

from crossmir.datasets.sources import is_address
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


SOURCE_AT = {}
RECORDED = set()
MIRRORED = set()


def source_file(source, optional=False):
    """The path that a rule depends on to read a Source. Call it as the rules are read, not in an input function.

    An optional source is one that the default target does not need; sources.tsv and fill_mirror leave it out.
    """
    located = source.through(config["mirror"])
    SOURCE_AT[located.path] = located
    if not optional:
        RECORDED.add(located.path)
        if is_address(source.origin):
            MIRRORED.add(located.path)
    return located.path


def sources_of(wildcards, input):
    """A param with the Source of each input file."""
    return [SOURCE_AT[path] for path in input]


def stamps_of(paths):
    """A param that reruns a rule when one of its source files is replaced.

    Call it from a function of the wildcards alone: Snakemake does not track params derived from `input`.
    """
    return [SOURCE_AT[path].stamp for path in sorted(paths)]
