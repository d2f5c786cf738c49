"""What the operations give back."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, TypedDict

from ._errors import BudgetError, Error, NotFoundError, StoreError

if TYPE_CHECKING:
    from ._native import Outcome


class Redaction(TypedDict):
    path: str
    rule: str


class _Projection(TypedDict, total=False):
    source_ref: str


class Report(_Projection):
    """The figures of one fit, as `--report` writes them."""

    bytes_in: int
    bytes_out: int
    tokens_out: int
    cuts: int
    redactions: list[Redaction]
    checks: dict[str, int]
    ref: str | None


class Hazard(TypedDict):
    path: str
    kind: str


class _Hazards(TypedDict, total=False):
    hazards: list[Hazard]


class Inspection(_Hazards):
    """A document's measures, as `jsonfit inspect` prints them."""

    kind: Literal["object", "array", "string", "number", "boolean", "null"]
    bytes: int
    nodes: int
    depth: int
    width: int
    sha256: str


@dataclass(frozen=True)
class Fitted:
    """An output. `str()` gives its text."""

    text: str
    """What the command would print, final newline included."""
    ref: str | None = None
    """The ref in the text's `$fit`, if something was cut and stored."""
    source_ref: str | None = None
    """With `fields`, the ref of the document before its other fields were dropped."""
    misses: tuple[str, ...] = ()
    """A sentence for each path or field that matched nothing."""
    report: Report | None = None
    """The figures, with `report=True`."""
    notes: tuple[str, ...] = ()
    """A sentence for each other thing to know, such as a sort that had no effect."""

    def __str__(self) -> str:
        return self.text


def concluded(outcome: Outcome) -> Fitted:
    """Raises wherever the command's exit code would not be 0."""
    report, misses = outcome["report"], tuple(outcome["misses"])
    figures = json.loads(report) if report else None
    refs = outcome["reference"], outcome["source"]
    fitted = Fitted(outcome["text"], *refs, misses, figures, tuple(outcome["notes"]))
    if outcome["fault"] is None:
        return fitted
    status, message = outcome["fault"]
    error: Error
    if status == "over_budget":
        error = BudgetError(message, *outcome["needs"] or ())
    elif status == "store_failed":
        error = StoreError(message)
    else:
        error = NotFoundError("; ".join((message, *misses)))
    error.result = fitted
    raise error
