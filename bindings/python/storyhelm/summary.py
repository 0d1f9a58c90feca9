"""A sweep's rows boiled down, by the library's own statistics."""

from collections import defaultdict
from collections.abc import Iterable

from . import _native
from .errors import Error
from .tasks import WEIGHT_PREFIX, Row

BASELINE = "none"
_SETTING = ("story", "weights", "strategy")
_NOT_AVERAGED = ("seed", "run", "score", "ended", "plot_points")


def summarize(rows: Iterable[Row]) -> list[Row]:
    """A row for each story, set of weights and strategy. Gains are over the same playthroughs of `none`."""
    groups: defaultdict[tuple[str, str, str], list[Row]] = defaultdict(list)
    for row in rows:
        groups[row["story"], row["weights"], row["strategy"]].append(row)
    return [
        _summary(group, groups.get((story, weights, BASELINE), [])) for (story, weights, _), group in groups.items()
    ]


def _summary(group: list[Row], unmanaged: list[Row]) -> Row:
    by_run = {(row["seed"], row["run"]): row["score"] for row in unmanaged}
    if len(by_run) < len(unmanaged) or any((row["seed"], row["run"]) not in by_run for row in group):
        raise Error(f"each playthrough needs exactly one of {BASELINE!r} with the same story, weights, seed and run")
    scores, baseline = [row["score"] for row in group], [by_run[row["seed"], row["run"]] for row in group]
    summary = {name: value for name, value in group[0].items() if name in _SETTING or name.startswith(WEIGHT_PREFIX)}
    averaged = [name for name in group[0] if name not in summary and name not in _NOT_AVERAGED]
    summary["runs"] = len(group)
    summary["mean"], summary["mean_low"], summary["mean_high"] = _native.mean_and_interval(scores)
    summary["gain"], summary["gain_low"], summary["gain_high"] = _native.mean_and_interval(scores, baseline)
    summary["percentile"] = _native.percentile(scores, baseline)
    summary |= {name: _native.mean_and_interval([row[name] for row in group])[0] for name in averaged}
    summary["unfinished"] = sum(not row["ended"] for row in group)
    summary["distinct_stories"] = len({tuple(row["plot_points"]) for row in group})
    return summary
