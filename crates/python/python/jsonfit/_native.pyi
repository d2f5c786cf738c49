from collections.abc import Callable, Sequence
from os import PathLike
from typing import Literal, TypeAlias, TypedDict, type_check_only

__all__ = [
    "VERSION",
    "after_fork_in_child",
    "after_fork_in_parent",
    "before_fork",
    "check",
    "count",
    "fit",
    "get",
    "inspect",
    "probe",
    "redact",
    "redact_text",
    "restore",
    "retrieval_definition",
    "retrieve",
    "run",
    "schema",
    "set_command",
]

_Data: TypeAlias = str | bytes | PathLike[str]

@type_check_only
class Outcome(TypedDict):
    text: str
    reference: str | None
    source: str | None
    misses: list[str]
    notes: list[str]
    report: str | None
    fault: tuple[Literal["absent", "over_budget", "store_failed"], str] | None
    needs: tuple[int, int] | None

VERSION: str

def after_fork_in_child() -> None: ...
def after_fork_in_parent() -> None: ...
def before_fork() -> None: ...
def check(options: str) -> None: ...
def count(data: _Data, options: str) -> int: ...
def fit(data: _Data, options: str, tool: str | None) -> Outcome: ...
def get(data: _Data, options: str, question: str) -> Outcome: ...
def inspect(data: _Data, options: str, hazards: bool) -> tuple[str, str | None]: ...
def probe(predicate: Callable[[str], object], options: str) -> tuple[str, str] | None: ...
def redact(data: _Data, options: str) -> str: ...
def redact_text(text: str, options: str) -> str: ...
def restore(data: _Data, options: str) -> str: ...
def retrieval_definition() -> str: ...
def retrieve(arguments: str, options: str) -> tuple[str, bool]: ...
def set_command(executable: str, arguments: list[str]) -> None: ...
def run(arguments: Sequence[str]) -> int: ...
def schema(data: _Data, options: str, json_schema: bool) -> str: ...
