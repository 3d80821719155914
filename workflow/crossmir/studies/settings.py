"""The check of the config that comes before any job."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import yaml

from crossmir.errors import DataError
from crossmir.paths import project_file
from crossmir.schemas import as_typed, load_schema, refuse, schema_problems
from crossmir.studies.lopes.classifiers import ALL_CLASSIFIERS
from crossmir.studies.lopes.data.sources import cds_source, positives_source, without_positives
from crossmir.studies.lopes.data.species import Species, read_species
from crossmir.studies.yousef.taxa import read_plan
from crossmir.suggestions import suggest


@contextmanager
def exit_on_data_error() -> Iterator[None]:
    """End the program with a :class:`DataError`'s message alone, where Snakemake would add a traceback."""
    try:
        yield
    except DataError as error:
        raise SystemExit(f"error: {error}") from None


@exit_on_data_error()
def check_config(config: dict[str, Any]) -> None:
    """Complete and type the settings, in place, or exit with what is wrong in them or the species table."""
    # Snakemake skips a module's configfile directive, so the defaults come in here.
    _add_defaults(config, yaml.safe_load(project_file("config", "config.yaml").read_bytes()))
    schema = load_schema("config")
    config.update(as_typed(config, schema))
    refuse(list(schema_problems(config, schema)), "config")
    species = read_species(config)
    refuse(list(_conflicts(config, species)), "config")
    for row in species.values():
        positives_source(row)
        cds_source(row)
    read_plan(config["yousef"])


def _add_defaults(settings: dict[str, Any], defaults: dict[str, Any]) -> None:
    for key, default in defaults.items():
        given = settings.setdefault(key, default)
        if given is not default and isinstance(given, dict) and isinstance(default, dict):
            _add_defaults(given, default)


def _conflicts(config: dict[str, Any], species: dict[str, Species]) -> Iterator[str]:
    lopes, pseudo_hairpins = config["lopes"], config["pseudo_hairpins"]
    # The optional check's default species must not stand in the way of a table without them.
    check = load_schema("config")["properties"]["lopes"]["properties"]["shuffle_check"]
    compared = lopes["shuffle_check"]["species"]
    codes = {
        "lopes.species": lopes["species"],
        "lopes.stem_loops.genomes": lopes["stem_loops"]["genomes"],
        "lopes.classify.species": lopes["classify"]["species"],
        "lopes.shuffle_check.species": []
        if compared == check["properties"]["species"]["default"]
        else compared,
    }
    for setting, listed in codes.items():
        for code in listed:
            if code not in species:
                yield f"{setting}: {code!r} is not in {config['species_table']}; {suggest(code, species)}"
    studied = [row for code, row in species.items() if code in (lopes["species"] or species)]
    if lacking := without_positives(studied):
        yield (
            f"positives: MirGeneDB holds only animals, so it lacks {', '.join(lacking)}; "
            "leave them out with lopes.species, or name their source in the species table's column positives."
        )
    if lopes["baseline"] not in (known := [*ALL_CLASSIFIERS, *lopes["methods"]]):
        hint = suggest(lopes["baseline"], known, "name a classifier such as Ewv24, or one of lopes.methods.")
        yield f"lopes.baseline: {lopes['baseline']!r} is unknown; {hint}"
    if lopes["methods"]:
        # Imported here because it loads scikit-learn and the features, which slows every start.
        from crossmir.studies.lopes.methods.checks import method_problems

        yield from method_problems(lopes["methods"])
    if pseudo_hairpins["count"] < pseudo_hairpins["minimum"]:
        yield "pseudo_hairpins.count is below pseudo_hairpins.minimum; raise the one or lower the other."
    if (motifs := config["yousef"]["motifs"])["max_width"] < motifs["min_width"]:
        yield "yousef.motifs.max_width is below yousef.motifs.min_width; raise the one or lower the other."
