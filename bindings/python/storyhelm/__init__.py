"""A drama and experience manager: `Session` serves a game, and `compare` and `sweep` run experiments."""

from ._native import Turn
from .errors import Diagnostic, Error
from .experiments import MAX_ROWS, compare, solve, sweep
from .session import Session
from .summary import summarize

__all__ = ["MAX_ROWS", "Diagnostic", "Error", "Session", "Turn", "compare", "solve", "summarize", "sweep"]
