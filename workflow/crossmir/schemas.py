"""Checks against the workflow's schemas, with messages that name the value and what belongs there."""

import math
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import cache
from typing import Any

import yaml
from jsonschema import Draft202012Validator

from crossmir.errors import DataError
from crossmir.paths import project_file
from crossmir.suggestions import suggest


@cache
def load_schema(name: str) -> dict[str, Any]:
    """Return ``workflow/schemas/NAME.schema.yaml``."""
    return yaml.safe_load(project_file("workflow", "schemas", f"{name}.schema.yaml").read_bytes())


def refuse(problems: Collection[str], place: str) -> None:
    """Raise all problems as one :class:`DataError`, if there are any."""
    if problems:
        raise DataError(f"{place}:" + ("\n  " if len(problems) > 1 else " ").join(["", *problems]))


def as_typed(value: Any, schema: dict[str, Any]) -> Any:
    """Give values their schema's types: ``--config`` passes nested values as text, and 2024 as a number.

    >>> as_typed(["3", "5e-2", "many"], {"items": {"type": "number"}})
    [3, 0.05, 'many']
    """
    kind = schema.get("type", ())
    if isinstance(value, dict):
        named, others = schema.get("properties", {}), schema.get("additionalProperties") or {}
        return {key: as_typed(item, named.get(key, others)) for key, item in value.items()}
    if isinstance(value, list):
        return [as_typed(item, schema.get("items", {})) for item in value]
    if kind in ("integer", "number") and isinstance(value, str | float):
        return _as_number(str(value))
    if kind == "boolean" and isinstance(value, str):
        return {"true": True, "false": False}.get(value.lower(), value)
    if "string" in kind and type(value) is int:
        return str(value)
    return value


def _as_number(text: str) -> int | float | str:
    with suppress(ValueError):
        if math.isfinite(number := float(text)):
            return int(number) if number.is_integer() else number
    return text


def schema_problems(value: dict[str, Any], schema: dict[str, Any]) -> Iterator[str]:
    """Yield a sentence for each way in which a value breaks a schema."""
    for error in Draft202012Validator(schema).iter_errors(value):
        path = [key for key in error.path if isinstance(key, str)]
        setting = ".".join(path)
        if error.validator == "additionalProperties":
            valid = error.schema["properties"]
            for key in error.instance:
                if key not in valid:
                    hint = _suggest_setting(key, valid, schema)
                    yield f"unknown setting {'.'.join([*path, str(key)])!r}; {hint}"
        elif error.validator == "required":
            yield f"{error.message.replace('is a required property', 'is empty')}; fill it in."
        elif error.validator == "enum":
            hint = suggest(error.instance, list(filter(None, error.validator_value)))
            yield f"{setting}: {error.instance!r} is unknown; {hint}"
        else:
            yield f"{setting}: {error.message}; give {error.schema['description']}."


def _suggest_setting(key: object, siblings: Collection[str], schema: dict[str, Any]) -> str:
    """Point to the right section if the key is spelt right but misplaced."""
    for path in _setting_paths(schema):
        if path[-1] == key:
            return f"did you mean {'.'.join(path)!r}? Indent it, or write a={{b: c}} in --config."
    return suggest(key, siblings)


def _setting_paths(schema: dict[str, Any]) -> Iterator[tuple[str, ...]]:
    for key, inner in schema.get("properties", {}).items():
        yield (key,)
        yield from ((key, *path) for path in _setting_paths(inner))
