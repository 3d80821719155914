"""From the names in the config to sets of species, and the comparisons between them."""

import math
import re
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import product
from typing import Any, NamedTuple

from crossmir.datasets.taxonomy import common_lineage, lineages
from crossmir.errors import DataError
from crossmir.suggestions import suggest

EXPERIMENTS = ("table1", "table2", "table3", "fig2")
NCBI_PREFIX = "NCBI "
"""Reaches a clade whose name one of the config's groups has taken."""

Settings = Mapping[str, Any]


class Side(NamedTuple):
    """A class of a comparison: a taxon's name and species codes, among which own files stand by name."""

    name: str
    species: tuple[str, ...]

    @property
    def folder(self) -> str:
        """The name as part of a path."""
        return re.sub(r"\W+", "_", self.name)

    @property
    def is_own(self) -> bool:
        """Whether some of its hairpins come from the user's files."""
        return any(code not in lineages() for code in self.species)


class Pool(NamedTuple):
    """Taxa whose hairpins are dealt into folds together."""

    sides: tuple[Side, ...]

    @property
    def folder(self) -> str:
        """The names as part of a path."""
        return "-".join(side.folder for side in self.sides)

    @property
    def species(self) -> list[str]:
        """The codes of all its taxa."""
        return [code for side in self.sides for code in side.species]


def own_pool(*sides: Side) -> Pool | None:
    """Return the pool of taxa that meet, or None if the release's folds serve them.

    An own hairpin may link two of the release's folds, so its taxon cannot be added to those.
    """
    return Pool(sides) if any(side.is_own for side in sides) else None


class DealtSide(NamedTuple):
    """A taxon in the folds of its own pool, or of the release."""

    side: Side
    pool: Pool | None

    @property
    def folder(self) -> str:
        """Where its hairpins and motifs are kept."""
        return f"{self.pool.folder}/{self.side.folder}" if self.pool else self.side.folder


class Comparison(NamedTuple):
    """Two taxa with no species in common."""

    positive: Side
    negative: Side

    @property
    def folder(self) -> str:
        """The names as part of a path."""
        return f"{self.positive.folder}-{self.negative.folder}"

    @property
    def dealt(self) -> list[DealtSide]:
        """Its positive and its negative taxon, in the folds that they share."""
        return [DealtSide(side, own_pool(*self)) for side in self]

    @property
    def distance(self) -> float:
        """NCBI nodes from the positive taxon up to where a negative species joins it, on average."""
        if own_pool(*self):
            return math.nan
        ours = self.positive.species
        depths = [len(common_lineage([*ours, code])) for code in self.negative.species]
        return len(common_lineage(ours)) - sum(depths) / len(depths)


class Experiment(NamedTuple):
    """Each of some taxa against each of others, and further comparisons that stay out of the means."""

    grid: list[Comparison]
    also: list[Comparison]

    @property
    def comparisons(self) -> list[Comparison]:
        """All of them, in order and once each."""
        return list(dict.fromkeys(self.grid + self.also))


class Plan(NamedTuple):
    """All that the ``yousef`` settings ask for."""

    experiments: dict[str, Experiment]
    null_taxon: Side

    @property
    def comparisons(self) -> dict[str, Comparison]:
        """The distinct comparisons, by folder."""
        return {pair.folder: pair for each in self.experiments.values() for pair in each.comparisons}

    @property
    def sides(self) -> dict[str, Side]:
        """The distinct taxa of the comparisons, by folder."""
        return {side.folder: side for pair in self.comparisons.values() for side in pair}

    @property
    def dealt(self) -> dict[str, DealtSide]:
        """The taxa of the comparisons, once for each set of folds that they are in, by folder."""
        return {dealt.folder: dealt for pair in self.comparisons.values() for dealt in pair.dealt}

    @property
    def own_pools(self) -> dict[str, Pool]:
        """The pools besides the release, by folder."""
        pools = [*(dealt.pool for dealt in self.dealt.values()), own_pool(self.null_taxon)]
        return {pool.folder: pool for pool in pools if pool}


def read_plan(settings: Settings) -> Plan:
    """Resolve every name in the ``yousef`` settings, or say which one is wrong."""
    for code in settings["species"]:
        if code not in lineages():
            raise DataError(f"yousef.species: {code!r} is not a miRBase code; {_hint(code, [*lineages()])}")
    for name in settings["fasta"]:
        if name in lineages() or name in settings["groups"]:
            raise DataError(f"yousef.fasta: {name!r} is also a miRBase code or a group; rename it.")
    for name in settings["groups"]:
        _species(name, settings["groups"], settings["fasta"], f"groups.{name}")
    experiments = {}
    for name in EXPERIMENTS:
        asked = settings[name]
        grid = [pair for pair in product(asked["taxa"], asked["against"]) if pair[0] != pair[1]]
        if not grid:
            raise DataError(f"yousef.{name}: it sets a taxon against itself alone; name another.")
        experiments[name] = Experiment(
            *([_compare(pair, settings, name) for pair in pairs] for pairs in (grid, asked["also"]))
        )
    plan = Plan(experiments, _side(settings["null_taxon"], settings, "null_taxon"))
    _check_folders(plan)
    return plan


def _compare(names: Sequence[str], settings: Settings, setting: str) -> Comparison:
    """Pair two taxa; where one holds the other, the larger gives up the shared species."""
    first, second = (_side(name, settings, setting) for name in names)
    ours, theirs = set(first.species), set(second.species)
    if ours < theirs:
        return Comparison(first, _without(second, first))
    if theirs < ours:
        return Comparison(_without(first, second), second)
    if ours & theirs:
        raise DataError(
            f"yousef.{setting}: {first.name} and {second.name} share {', '.join(sorted(ours & theirs))}; "
            "compare taxa that share no species, or a taxon with a larger one that holds it."
        )
    return Comparison(first, second)


def _without(side: Side, part: Side) -> Side:
    return Side(f"{side.name} without {part.name}", tuple(sorted({*side.species} - {*part.species})))


def _side(name: str, settings: Settings, setting: str) -> Side:
    allowed = {*(settings["species"] or lineages()), *settings["fasta"]}
    species = _species(name, settings["groups"], settings["fasta"], setting) & allowed
    if not species:
        raise DataError(f"yousef.{setting}: no species of {name} is in yousef.species; add one there.")
    return Side(name, tuple(sorted(species)))


def _species(name: str, groups: Mapping[str, list[str]], files: Mapping[str, str], setting: str) -> set[str]:
    if name in files:
        return {name}
    if name in groups:
        others = {other: members for other, members in groups.items() if other != name}
        return set().union(*(_species(member, others, files, f"groups.{name}") for member in groups[name]))
    if species := _clades().get(name.removeprefix(NCBI_PREFIX)):
        return species
    hint = _hint(name, [*_clades(), *groups, *files])
    raise DataError(
        f"yousef.{setting}: {name!r} is no species code, group or NCBI name in miRBase, "
        f"nor in yousef.fasta; {hint}"
    )


@cache
def _clades() -> dict[str, set[str]]:
    """Return the species under each code and NCBI name."""
    clades: dict[str, set[str]] = {}
    for code, lineage in lineages().items():
        for name in (code, *(taxon.name for taxon in lineage)):
            clades.setdefault(name, set()).add(code)
    return clades


def _hint(name: str, valid: list[str]) -> str:
    hint = suggest(name, valid)
    return hint if hint.endswith("?") else "resources/taxonomy.tsv lists the codes and names."


def _check_folders(plan: Plan) -> None:
    seen: dict[str, Side] = {}
    for experiment in plan.experiments.values():
        for side in (side for pair in experiment.comparisons for side in pair):
            if (other := seen.setdefault(side.folder.lower(), side)) != side:
                raise DataError(f"yousef: {other.name!r} and {side.name!r} would share a folder; rename one.")
