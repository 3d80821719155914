"""From a learner's name in the config to a scikit-learn classifier."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from inspect import Parameter, signature
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from sklearn.base import BaseEstimator, is_classifier
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from crossmir.errors import DataError
from crossmir.studies.lopes.methods.declared import SEQUENCE, Learned
from crossmir.suggestions import suggest


@contextmanager
def blamed_on(culprit: str) -> Iterator[None]:
    """Report any failure of a user's code as one line. A job's log keeps the traceback."""
    try:
        yield
    except Exception as error:
        raise DataError(f"{culprit}: {type(error).__name__}: {error}") from error


def _import_learner(path: str) -> Any:
    """Return a class or function from an installed module, or from one in the working folder."""
    module, _, name = path.replace(":", ".").rpartition(".")
    if not module:
        raise DataError(f"the learner {path!r} lacks its module, as in sklearn.svm.SVC.")
    if (folder := str(Path.cwd())) not in sys.path:
        sys.path.append(folder)
    with blamed_on(f"the learner {path} cannot be imported"):
        home = resolve_name(module)
        learner: Any = getattr(home, name, None)
    if not callable(learner):
        raise DataError(f"{module} has no learner {name!r}; {suggest(name, dir(home), 'check its name.')}")
    return learner


def learner_file(method: Learned) -> Path:
    """Return the file that defines a method's learner."""
    return Path(str(sys.modules[_import_learner(method.learner).__module__].__file__))


def new_classifier(method: Learned, seed: int) -> Any:
    """Return an unfitted classifier. Each ``random_state`` in it that is not set becomes the seed."""
    learner = _import_learner(method.learner)
    accepted = signature(learner).parameters
    if all(parameter.kind != Parameter.VAR_KEYWORD for parameter in accepted.values()):
        for key in method.params:
            if key not in accepted:
                hint = suggest(key, accepted) if accepted else "it takes none."
                raise DataError(f"{method.learner} has no parameter {key!r}; {hint}")
    with blamed_on(f"{method.learner} refuses its params"):
        classifier = learner(**method.params)
        if hasattr(classifier, "_parameter_constraints"):  # scikit-learn's own wait until they are fitted
            classifier._validate_params()
    if not (isinstance(classifier, BaseEstimator) and is_classifier(classifier)):
        raise DataError(
            f"{method.learner} is no scikit-learn classifier; "
            "a class of your own derives from ClassifierMixin and BaseEstimator, in that order."
        )
    unseeded = [
        key
        for key, value in classifier.get_params().items()
        if key.endswith("random_state") and value is None
    ]
    classifier.set_params(**dict.fromkeys(unseeded, seed))
    if method.features == SEQUENCE:
        return classifier
    scaler = StandardScaler() if method.scale else "passthrough"
    return make_pipeline(SimpleImputer(strategy="median", keep_empty_features=True), scaler, classifier)
