"""One playthrough of content of any kind."""

from collections.abc import Iterable, Mapping
from typing import Any, Self, Unpack

from . import _native
from .errors import Error
from .options import FilePath, SessionOptions, to_json


class Session(_native.Session):
    """Serves the content at `path`: from disk, or from `files` alone, which maps paths to what they hold.

    A large story with no policy is trained for first, which can take a minute.
    """

    def __new__(
        cls, path: FilePath, *, files: Mapping[str, str | bytes] | None = None, **options: Unpack[SessionOptions]
    ) -> Self:
        encoded = None
        if files is not None:
            encoded = {name: held.encode() if isinstance(held, str) else held for name, held in files.items()}
        return super().__new__(cls, cls._open(path, encoded, to_json(options)))

    def copy(self) -> Self:
        """Another playthrough from the same point on, which shares all that was prepared."""
        return _native.Session.__new__(type(self), self)

    def request(self, request: Mapping[str, Any] | str) -> dict[str, Any]:
        """Speaks the line protocol. A refusal is a reply like any other, whose `ok` is false."""
        return self._request(request if isinstance(request, str) else to_json(request))

    def call(self, op: str, /, **fields: Any) -> dict[str, Any]:
        """Like `request`, but raises `Error` on a refusal, and leaves out `ok`."""
        reply = self.request({"op": op, **fields})
        if not reply.pop("ok"):
            raise Error(reply["error"], reply.get("diagnostics"))
        return reply

    def reset(self, seed: int | None = None) -> None:
        """Starts a new playthrough, with this seed or the next."""
        self.call("reset", seed=seed)

    def save(self) -> Any:
        """The playthrough, as data that `json` can store and any of Storyhelm's interfaces can load."""
        return self.call("save")["save"]

    def load(self, save: Any) -> list[str]:
        """Takes up a saved playthrough, and says how the content has changed since."""
        return list(self.call("load", save=save)["changes"])

    def reload(self, files: Mapping[str, str] | None = None) -> list[str]:
        """Reads the content again, with these texts in place of those files, and says how it has changed.

        The playthrough is kept. A faulty edit raises `Error`, and the old content stays in play.
        """
        return self._reload(dict(files or {}))

    def unavailable(self, actions: Iterable[str]) -> None:
        """Sets the actions that the game cannot carry out for now."""
        self.call("unavailable", actions=list(actions))

    def failed(self) -> str:
        """Undoes this turn's action, and names it."""
        return str(self.call("failed")["undone"])

    def placed(self, plot_point: str, room: str) -> None:
        """Reports that the game has moved a plot point."""
        self.call("placed", plot_point=plot_point, room=room)

    def describe(self) -> dict[str, Any]:
        """The story's `name`, `plot_points`, `actions` and `rooms`."""
        return self.call("describe")

    def predict(self) -> dict[str, float]:
        """The probability of each plot point that could happen next."""
        return dict(self.call("predict")["next"])

    def score(self) -> dict[str, Any]:
        """The `score` and `features` of the story so far."""
        return self.call("score")

    def explain(self) -> list[dict[str, Any]]:
        """The moves that the latest decision weighed."""
        return list(self.call("explain")["moves"])
