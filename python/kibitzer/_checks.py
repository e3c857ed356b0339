"""Checks of arguments, whose errors name the argument."""

import json
import operator
import secrets
from collections.abc import Mapping
from typing import SupportsIndex, TypeAlias

Rules: TypeAlias = str | Mapping[str, str | int | bool] | None

LARGEST_SEED = 2**64 - 1


def text(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{name} must be a str, not {type(value).__name__}")
    return value


def whole_number(name: str, value: object, least: int, most: int) -> int:
    if isinstance(value, bool) or not isinstance(value, SupportsIndex):
        raise TypeError(f"{name} must be an int, not {type(value).__name__}")
    number = operator.index(value)
    if not least <= number <= most:
        raise ValueError(f"{name} must be from {least} to {most}, not {number}")
    return number


def seed_or_new(seed: object) -> int:
    # A new seed is small enough for any reader of JSON to keep exactly.
    return secrets.randbits(53) if seed is None else whole_number("seed", seed, 0, LARGEST_SEED)


def rules_json(rules: object) -> str:
    if isinstance(rules, Mapping):
        return json.dumps(dict(rules))
    if rules is None or isinstance(rules, str):
        return json.dumps("standard" if rules is None else rules)
    raise TypeError(f"rules must be a preset's name or a dict of switches, not {type(rules).__name__}")
