"""What can go wrong. No message quotes a value, and every exception pickles."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ._results import Fitted


class Error(Exception):
    """The base of jsonfit's exceptions."""

    result: Fitted | None = None
    """What the command would have printed all the same. It is safe to show."""


class InputError(Error, ValueError):
    """The input is not JSON in the dialect, or is outside the bounds."""

    def __init__(self, message: str, line: int | None = None, column: int | None = None) -> None:
        super().__init__(message)
        self.line = line
        self.column = column


class OptionError(Error, ValueError, TypeError):
    """An option is unknown, or has a value that it does not take."""


class NotFoundError(Error, LookupError):
    """A ref is unknown or expired, or a path of names and single indexes has no value."""


class BudgetError(Error):
    """The budget cannot be met. `result` is the smallest honest output."""

    def __init__(self, message: str, tokens: int = 0, max_bytes: int = 0) -> None:
        super().__init__(message)
        self.tokens = tokens
        """With `max_bytes`, a budget that would do."""
        self.max_bytes = max_bytes


class StoreError(Error):
    """The store failed. After a write, `result` is the whole redacted document."""
