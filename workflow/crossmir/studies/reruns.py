"""Has Snakemake rerun a rule when its code, the packages that compute or the files given to it change."""

import hashlib
from collections.abc import Callable, Iterable
from functools import cache
from inspect import signature
from pathlib import Path
from typing import Any

from snakemake.rules import Rule

from crossmir.paths import PACKAGE, project_file
from crossmir.studies.fingerprints import code_fingerprint, content_fingerprint, package_versions
from crossmir.studies.snakemake_patches import judge_by_record


def follow_fingerprints(rules: Iterable[Rule], workflow: Any) -> None:
    """Add params for Snakemake to compare with the last run's, to each rule that runs one of our scripts."""

    @cache
    def is_made(file: str) -> bool:
        return any(rule.is_producer(file) for rule in workflow.rules)

    for rule in rules:
        if rule.script and _script(rule).is_relative_to(project_file("workflow", "scripts")):
            _add_params(rule, is_made)
            judge_by_record(rule)


def _add_params(rule: Rule, is_made: Callable[[str], bool]) -> None:
    @cache
    def code() -> list[str]:
        files = [_script(rule), *_drawing_module(rule)]
        return [code_fingerprint(files), *package_versions(files)]

    # Snakemake does not compare a param whose function takes `input`, so this finds the inputs itself.
    def given_files(wildcards: Any) -> list[str]:
        inputs, *_ = rule.expand_input(dict(wildcards.items()))
        given = (str(file) for file in inputs if file.is_ancient or not is_made(str(file)))
        return [content_fingerprint(file) for file in given if Path(file).is_file()]

    own_params = dict(rule.params.items())

    # Snakemake compares params as a set without names, so it misses two that swap values.
    def settings(wildcards: Any) -> str:
        values = {name: _value(param, wildcards) for name, param in sorted(own_params.items())}
        return hashlib.sha256(repr(values).encode()).hexdigest()[:16]

    # Functions, so that only the rules of this run pay for them.
    rule.set_params(
        code_fingerprint=lambda wildcards: code(),
        input_fingerprints=given_files,
        settings_fingerprint=settings,
    )


def _value(param: Any, wildcards: Any) -> Any:
    """Return a param's value, or None for one that is derived from a job's files or resources."""
    if not callable(param):
        return param
    return param(wildcards) if len(signature(param).parameters) == 1 else None


def _script(rule: Rule) -> Path:
    return Path(rule.basedir.get_path_or_uri(secret_free=True), rule.script).resolve()


def _drawing_module(rule: Rule) -> list[Path]:
    """Return the file of the function that a figure's rule names in its `draw` param."""
    module = rule.params.get("draw", "").partition(":")[0]
    file = PACKAGE.parent / f"{module.replace('.', '/')}.py"
    return [file] if file.is_file() else []
