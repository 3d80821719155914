"""What can be known to be wrong with an added method before any job runs."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from crossmir.datasets.catalogue import users_file
from crossmir.errors import DataError
from crossmir.features.choice import chosen_features
from crossmir.studies.lopes.classifiers import ALL_CLASSIFIERS
from crossmir.studies.lopes.methods.declared import SEQUENCE, Learned, Scored, read_method
from crossmir.studies.lopes.methods.estimators import new_classifier
from crossmir.studies.lopes.methods.score_tables import read_scores

_ROWS_CHECKED = 50_000  # every start of the workflow pays for them; the method's job reads the rest


def method_problems(methods: Mapping[str, Mapping[str, Any]]) -> Iterator[str]:
    """Yield a sentence for each method that cannot work."""
    # Names become folders, which some systems do not tell apart by case.
    taken = {name.lower(): name for name in ALL_CLASSIFIERS}
    for name, settings in methods.items():
        if name.lower() in taken:
            yield f"lopes.methods.{name}: {taken[name.lower()]} has that name already; choose another."
        taken[name.lower()] = name
        try:
            _check(read_method(settings))
        except DataError as error:
            yield f"lopes.methods.{name}: {error}"


def _check(method: Learned | Scored) -> None:
    if isinstance(method, Learned):
        if method.features != SEQUENCE:
            chosen_features(method.features)
        new_classifier(method, seed=0)
    # The table need not exist yet: lopes_hairpins comes first.
    elif (source := users_file("scores.tsv", method.scores)).on_disk:
        read_scores(Path(source.path), method, _ROWS_CHECKED)
