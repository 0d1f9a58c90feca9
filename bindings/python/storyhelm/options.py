"""The options of `storyhelm serve`, and their way into JSON."""

import json
import numbers
import os
from collections.abc import Mapping
from typing import Any, TypedDict

FilePath = str | os.PathLike[str]


class ManagerOptions(TypedDict, total=False):
    """The options that a session and an experiment share."""

    player: str | None
    variety: float | None
    effort: float
    policy: FilePath | None
    budget_us: int | None
    budget_work: int | None


class SessionOptions(ManagerOptions, total=False):
    """The options of a session."""

    strategy: str
    weights: Mapping[str, float]
    seed: int
    prepare_in_background: bool


def _plain(value: Any) -> object:
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        return dict(value)
    # NumPy's integers are not ints.
    if isinstance(value, numbers.Integral):
        return int(value)
    raise TypeError(f"a {type(value).__name__} is not JSON")


to_json = json.JSONEncoder(default=_plain, allow_nan=False, separators=(",", ":")).encode
