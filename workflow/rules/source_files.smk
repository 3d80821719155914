# How rules ask for input files. sources.smk fetches and records what they asked for.

from crossmir.datasets.sources import is_address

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
