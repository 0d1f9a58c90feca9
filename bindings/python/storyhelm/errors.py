"""What is raised when content, options or a call are refused."""

from typing import Literal, TypedDict


class Diagnostic(TypedDict):
    """One located fault in a file."""

    severity: Literal["error", "warning"]
    file: str
    line: int
    column: int
    message: str
    text: str


class Error(Exception):
    """A refusal. Nothing has changed. If files are at fault, `diagnostics` says where."""

    def __init__(self, message: str, diagnostics: list[Diagnostic] | None = None) -> None:
        super().__init__(message)
        self.diagnostics = diagnostics or []
