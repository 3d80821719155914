"""``crossmir run``."""

import os
import sys
from collections.abc import Sequence
from typing import Annotated, Any

import typer
from typer.core import TyperCommand
lazy from snakemake.cli import get_argument_parser
lazy from snakemake.common.configfile import load_configfile
lazy from snakemake.exceptions import WorkflowError

from crossmir.errors import DataError
from crossmir.paths import project_file
lazy from crossmir.parallel import available_cores

BRIEF_VARIABLE = "CROSSMIR_BRIEF"
"""Set in the environment, it has the workflow print only progress, warnings and errors."""

_CONFIG_SUFFIXES = (".yaml", ".yml", ".json")


class PassThrough(TyperCommand):
    """A command that keeps its own flags and leaves every other word as typed, ``--`` included."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Put the other words in ``ctx.args``."""
        own = {flag for parameter in self.get_params(ctx) for flag in parameter.opts}
        super().parse_args(ctx, [word for word in args if word in own])
        ctx.args = [word for word in args if word not in own]
        return ctx.args


def run(
    context: typer.Context,
    quick: Annotated[bool, typer.Option("--quick", help="The small study on bundled data, offline.")] = False,
) -> None:
    """Run the studies in the current folder.

    Targets and all other options go to Snakemake, in any order. Each --configfile and --config adds to
    those before it. Without --cores, --jobs, --executor or --profile, all cores allowed are used.
    With --quick, only progress and errors are shown.
    """
    for file in _gather_config(context.args)[0]:
        _check_config_file(file, quick)
    arguments = snakemake_arguments(context.args, quick)
    if quick and not asks_for_details(arguments):
        os.environ[BRIEF_VARIABLE] = "1"
    os.execv(sys.executable, [sys.executable, "-m", "snakemake", *arguments])


def asks_for_details(arguments: Sequence[str]) -> bool:
    """Tell whether Snakemake's arguments say how much to print, or ask for a dry run or a cluster."""
    parsed, _ = get_argument_parser().parse_known_args(list(arguments))
    options = "verbose", "printshellcmds", "quiet", "dryrun", "executor", "profile"
    return any(getattr(parsed, option) for option in options)


def _check_config_file(file: str, quick: bool) -> None:
    """Refuse what would end in Snakemake's traceback, or in a mix of the full and the quick study."""
    try:
        settings = load_configfile(file)
    except UnicodeDecodeError:
        raise DataError(f"{file}: not UTF-8 text; save it in UTF-8") from None
    except WorkflowError as error:
        raise DataError(f"{file}: {error}") from None
    if quick and settings.get("name") == "full":
        raise typer.BadParameter(
            f"{file} holds the full study, which would undo --quick; edit and name quick.yaml instead"
        )


class _Word(str):
    """An argument that is told from an equal one by identity."""


def snakemake_arguments(words: Sequence[str], quick: bool) -> list[str]:
    """Arrange arguments as Snakemake needs them: all targets first, and one list each of files and values."""
    files, values, others = _gather_config(words)
    if quick:
        files.insert(0, str(project_file("config", "quick.yaml")))

    others = [_Word(word) for word in others]
    parsed, unplaced = get_argument_parser().parse_known_args(others)
    targets = [word for word in (*parsed.targets, *unplaced) if not word.startswith("-")]
    options = [word for word in others if not any(word is target for target in targets)]

    arguments = [*targets, *options, "--snakefile", str(project_file("Snakefile"))]
    if not (parsed.cores or parsed.jobs or parsed.executor or parsed.profile):
        arguments += ["--cores", str(available_cores())]
    if files:
        arguments += ["--configfile", *files]
    if values:
        arguments += ["--config", *values]
    return arguments


def _gather_config(words: Sequence[str]) -> tuple[list[str], list[str], list[str]]:
    """Split off config files and KEY=VALUE pairs. A word after them that is neither is a target."""
    files: list[str] = []
    values: list[str] = []
    lists = {"--configfile": files, "--configfiles": files, "--config": values, "-C": values}
    targets: list[str] = []
    others = []
    collecting = None
    remaining = iter(words)
    for word in remaining:
        option, _, attached = word.partition("=")
        if word == "--":
            targets += remaining
        elif option in lists:
            collecting = lists[option]
            first = attached or next(remaining, "-")
            if first.startswith("-"):
                raise typer.BadParameter("none was given", param_hint=option)
            collecting.append(first)
        elif word.startswith("-") or collecting is None:
            collecting = None
            others.append(word)
        elif word.lower().endswith(_CONFIG_SUFFIXES) if collecting is files else "=" in word:
            collecting.append(word)
        else:
            targets.append(word)
    return files, values, [*targets, *others]
