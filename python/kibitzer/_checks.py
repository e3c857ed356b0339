"""Checks of arguments, whose errors name the argument."""

import json
import operator
import secrets
from collections.abc import Mapping
from typing import TypeAlias

Rules: TypeAlias = str | Mapping[str, str | int | bool] | None

LARGEST_SEED = 2**64 - 1


def text(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{name} must be a str, not {type(value).__name__}")
    return value


def whole_number(name: str, value: object, least: int, most: int) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be an int, not {type(value).__name__}")
    try:
        number = operator.index(value)
    except TypeError:
        # Every array has `__index__`, but only one that is a single integer can answer.
        raise TypeError(f"{name} must be an int, not {value!r}") from None
    if not least <= number <= most:
        raise ValueError(f"{name} must be from {least} to {most}, not {number}")
    return number


def seed_or_new(seed: object) -> int:
    # A new seed is small enough for any reader of JSON to keep exactly.
    return secrets.randbits(53) if seed is None else whole_number("seed", seed, 0, LARGEST_SEED)


def as_json(name: str, fields: Mapping[str, object]) -> str:
    def plain(value: object) -> object:
        # NumPy's numbers and arrays, without importing it.
        if hasattr(value, "tolist"):
            return value.tolist()
        raise TypeError(f"{name} cannot hold a {type(value).__name__}, which does not fit in JSON")

    return json.dumps(dict(fields), default=plain)


def rules_json(rules: object) -> str:
    if isinstance(rules, Mapping):
        return as_json("rules", rules)
    if rules is None or isinstance(rules, str):
        return json.dumps("standard" if rules is None else rules)
    raise TypeError(f"rules must be a preset's name or a dict of switches, not {type(rules).__name__}")
