"""The pieces that a sweep is cut into. Each holds all that it needs, so that any machine gives the same result."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from . import _native
from .options import to_json

Strategy = str | Callable[[_native.Turn], str | None]
Row = dict[str, Any]
Columns = dict[str, list[Any]]

WEIGHT_PREFIX = "weight_"


def gather(story: str, options: Mapping[str, Any]) -> dict[str, bytes]:
    """The story's files, read once, so that workers need no shared disk and an edit cannot split a sweep."""
    wanted = _native.files_wanted(story, to_json(options))
    return {path.as_posix(): path.read_bytes() for path in wanted if path.is_file()}


@dataclass(frozen=True)
class Task:
    """Some playthroughs of one story under one strategy and one set of weights."""

    story: str
    files: dict[str, bytes]
    name: str
    strategy: Strategy
    weights: dict[str, float]
    options: dict[str, Any]
    simulated_player: str | None
    runs: Sequence[tuple[int, range]]
    """Seeds, each with a range of its runs."""

    def prepare(self, strategy: str, threads: int | None) -> _native.Trial:
        options = to_json({**self.options, "strategy": strategy, "weights": self.weights})
        return _native.Trial(self.story, self.files, options, self.simulated_player, threads)

    def play(self, threads: int | None = 1) -> list[Columns]:
        named, function = (self.strategy, None) if isinstance(self.strategy, str) else ("none", self.strategy)
        trial = self.prepare(named, threads)
        return [trial.play(seed, runs.start, len(runs), function) for seed, runs in self.runs]

    def split(self, size: int) -> Iterator[Self]:
        """The same playthroughs in the same order, in tasks of `size`."""
        pieces: list[tuple[int, range]] = []
        room = size
        for seed, runs in self.runs:
            while runs:
                pieces.append((seed, runs[:room]))
                runs, room = runs[room:], room - len(runs[:room])
                if room == 0:
                    yield replace(self, runs=pieces)
                    pieces, room = [], size
        if pieces:
            yield replace(self, runs=pieces)

    def rows(self, played: list[Columns]) -> Iterator[Row]:
        label = ",".join(f"{feature}={weight}" for feature, weight in self.weights.items())
        setting: Row = {"story": self.story, "weights": label, "strategy": self.name}
        setting |= {WEIGHT_PREFIX + feature: weight for feature, weight in self.weights.items()}
        for (seed, runs), columns in zip(self.runs, played, strict=True):
            names, shared = ("run", *columns), {**setting, "seed": seed}
            for values in zip(runs, *columns.values(), strict=True):
                row = shared.copy()
                row.update(zip(names, values, strict=True))
                yield row
