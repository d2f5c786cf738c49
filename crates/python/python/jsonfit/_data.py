"""Turns what a caller has into what the native module reads: text, bytes or a path."""

import dataclasses
import json
import os
from collections.abc import Mapping
from datetime import date, time
from decimal import Decimal
from enum import Enum
from uuid import UUID

from ._errors import InputError
from ._results import Fitted

Data = str | bytes | os.PathLike[str]


def document(data: object) -> Data:
    """A `str` is JSON text, never a file's name, and it is passed on without a copy."""
    if isinstance(data, (str, bytes, os.PathLike)):
        return data
    if isinstance(data, (bytearray, memoryview)):
        # Another thread could change these while the GIL is released.
        return bytes(data)
    return data.text if isinstance(data, Fitted) else serialized(data)


def source(data: object) -> Data:
    """As `document`, but a result stands for all that it was cut from."""
    if not isinstance(data, Fitted):
        return document(data)
    return data.ref or data.text


def _plain(value: object) -> object:
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, (date, time)):
        return value.isoformat()
    if isinstance(value, (Decimal, UUID)):
        return str(value)
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    raise TypeError(f"it holds a value of type {type(value).__name__}")


_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=_plain).encode


def serialized(value: object) -> str:
    try:
        return _encode(value)
    except RecursionError:
        cause = "it nests deeper than Python's recursion limit"
    except (TypeError, ValueError) as error:
        cause = str(error)
    # Raised out here, because the notes on json's own exception quote keys.
    raise InputError(f"the object cannot be written as JSON: {cause}")
