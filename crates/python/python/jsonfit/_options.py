"""The command's flags as keywords. The library defines and checks them; these are their types."""

import json
import os
from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import Literal, TypedDict

from ._errors import OptionError

Dialect = Literal["strict", "python", "lenient"]


class Options(TypedDict, total=False):
    """Each is the flag of the same name, with `_` for `-`. `None` leaves an option unset."""

    tokens: int | None
    max_bytes: int | None
    ratio: float | None
    tokenizer: Literal["o200k", "cl100k"] | None

    about: str | None
    fields: str | Sequence[str] | None
    keep: str | Sequence[str] | None
    recipe: str | os.PathLike[str] | None

    view: bool | None
    schema: Literal["auto", "whole", "none"] | None
    hint: str | None
    no_tables: bool | None
    bare: bool | None
    lossless: bool | None
    pretty: bool | None
    report: bool | None

    input: Literal["auto", "json", "yaml", "csv", "tsv", "xml", "text"] | None
    dialect: Dialect | None
    allow_duplicates: bool | None
    bounds: str | None

    store: str | os.PathLike[str] | None
    namespace: str | None
    store_ttl: str | timedelta | None
    store_cap: str | int | None
    no_store: bool | None

    no_redact: bool | None
    redact_name: str | Sequence[str] | None
    redact_pattern: str | Sequence[str] | None
    allow_path: str | Sequence[str] | None


def _spelled(value: object) -> object:
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, timedelta):
        return f"{value // timedelta(milliseconds=1)}ms"
    if isinstance(value, Sequence) and not isinstance(value, bytes):
        return list(value)
    raise TypeError


_encode = json.JSONEncoder(default=_spelled, allow_nan=False).encode


def encoded(options: Mapping[str, object]) -> str:
    """The options as the native module takes them."""
    try:
        return _encode(options)
    except (TypeError, ValueError):
        name = next(name for name, value in options.items() if not _is_encodable(value))
    raise OptionError(f"cannot read `{name}`: no option takes this {type(options[name]).__name__}")


def _is_encodable(value: object) -> bool:
    try:
        _encode(value)
    except (TypeError, ValueError):
        return False
    return True
