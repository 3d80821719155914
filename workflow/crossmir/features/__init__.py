"""Each feature is computed once; a feature set is a list of names.

Calling this package calls :func:`crossmir.api.features`. Python binds ``crossmir.features`` to the package
whenever that is imported, so the function could not keep the name for itself.
"""

import sys
from importlib import import_module
from types import ModuleType
from typing import Any


class _CallablePackage(ModuleType):
    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return import_module("crossmir.api").features(*args, **kwargs)

    def __reduce__(self) -> tuple[Any, ...]:  # process pools pickle the function that they map
        return import_module, (self.__name__,)


sys.modules[__name__].__class__ = _CallablePackage
