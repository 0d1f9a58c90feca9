"""Strategies side by side on simulated players."""

import operator
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Unpack

from . import _native
from .cluster import play_on
from .errors import Error
from .options import FilePath, ManagerOptions, to_json
from .summary import BASELINE, summarize
from .tasks import Row, Strategy, Task, gather

if TYPE_CHECKING:
    from distributed import Client

MAX_ROWS = 5_000_000
"""The most playthroughs in one sweep. Their rows take about 4 GB."""

Strategies = Strategy | Iterable[Strategy] | Mapping[str, Strategy]


def sweep(
    stories: FilePath | Iterable[FilePath],
    strategies: Strategies = "default",
    *,
    weights: Mapping[str, float] | Iterable[Mapping[str, float]] = ({},),
    seeds: Sequence[int] = (0,),
    runs: int | range = 1000,
    simulated_player: str | None = None,
    threads: int | None = None,
    client: "Client | None" = None,
    runs_per_task: int | None = None,
    **options: Unpack[ManagerOptions],
) -> list[Row]:
    """A row for each playthrough of stories × weights × strategies × seeds × runs. `none` is always among them.

    A strategy is one of Storyhelm's by name, or a function from a `Turn` to a move; a mapping names them.
    With a Dask `client` the work is done there, and the rows are the same.
    """
    if unknown := options.keys() - ManagerOptions.__optional_keys__:
        raise TypeError(f"not an option of an experiment: {', '.join(sorted(unknown))}")
    listed = [stories] if isinstance(stories, str | os.PathLike) else stories
    paths = dict.fromkeys(os.fspath(story) for story in listed)
    named, settings = _named(strategies), _settings(weights)
    runs = runs if isinstance(runs, range) else range(runs)
    if runs.step != 1 or runs.start < 0 or any(count is not None and count < 1 for count in (threads, runs_per_task)):
        raise Error("runs must count up by 1 from 0 or more, and threads and runs_per_task must be 1 or more")
    row_count = len(paths) * len(settings) * len(named) * len(seeds) * len(runs)
    if not 0 < row_count <= MAX_ROWS:
        raise Error(f"a sweep has from 1 to {MAX_ROWS:,} playthroughs, and this one has {row_count:,}")
    seeded = [(operator.index(seed), runs) for seed in seeds]
    if len(set(seeds)) < len(seeds) or not all(0 <= seed < 2**64 for seed in seeds):
        raise Error("seeds must differ, and be from 0 to 2**64 - 1")

    # What is wrong with the last setting should not wait for the first to be played.
    for strategy in named.values():
        if isinstance(strategy, str):
            _native.check_options(to_json({**options, "strategy": strategy}))
    tasks: list[Task] = []
    for path in paths:
        files = gather(path, options)
        for setting in settings:
            tasks += (
                Task(path, files, *pair, setting, {**options}, simulated_player, seeded) for pair in named.items()
            )
            tasks[-1].prepare(BASELINE, threads=1)

    if client is not None:
        return play_on(client, tasks, row_count, runs_per_task)
    return [row for task in tasks for row in task.rows(task.play(threads))]


def compare(
    story: FilePath,
    strategies: Strategies = "default",
    *,
    weights: Mapping[str, float] | None = None,
    seed: int = 0,
    runs: int | range = 1000,
    simulated_player: str | None = None,
    threads: int | None = None,
    **options: Unpack[ManagerOptions],
) -> list[Row]:
    """A row for each strategy, with the figures of `storyhelm compare`: `summarize` of a `sweep` of one story."""
    rows = sweep(
        story,
        strategies,
        weights=weights or {},
        seeds=[seed],
        runs=runs,
        simulated_player=simulated_player,
        threads=threads,
        **options,
    )
    return summarize(rows)


def solve(story: FilePath, *, player: str | None = None, weights: Mapping[str, float] | None = None) -> Row:
    """A small story's exact expected scores: `unmanaged` and `optimal`."""
    options = {"player": player, "weights": weights or {}}
    unmanaged, optimal = _native.solve(story, gather(os.fspath(story), options), to_json(options))
    return {"unmanaged": unmanaged, "optimal": optimal}


def _named(strategies: Strategies) -> dict[str, Strategy]:
    if isinstance(strategies, Mapping):
        pairs = list(strategies.items())
    else:
        listed = [strategies] if isinstance(strategies, str) or callable(strategies) else strategies
        pairs = [(it if isinstance(it, str) else getattr(it, "__name__", type(it).__name__), it) for it in listed]
    named: dict[str, Strategy] = {BASELINE: BASELINE}
    for name, strategy in pairs:
        if named.setdefault(name, strategy) != strategy:
            raise Error(f"two strategies are called {name!r}; name them in a mapping")
    return named


def _settings(weights: Mapping[str, float] | Iterable[Mapping[str, float]]) -> list[dict[str, float]]:
    listed = [weights] if isinstance(weights, Mapping) else weights
    keys = (tuple(sorted((feature, float(weight)) for feature, weight in setting.items())) for setting in listed)
    return [dict(key) for key in dict.fromkeys(keys)]
