"""The decorator that fits what an agent's tool returns."""

from __future__ import annotations

import functools
import inspect
import re
import warnings
from collections.abc import Callable, Coroutine
from typing import TYPE_CHECKING, Any, ParamSpec, overload

from . import _native
from ._data import serialized
from ._errors import InputError
from ._options import Options, encoded
from ._results import Fitted
from ._retrieval import RetrievalTool

if TYPE_CHECKING:
    from typing_extensions import Unpack

_P = ParamSpec("_P")

# The lenient dialect would take prose such as "1 2 3" for JSON, and rewrite it.
_OPENS_CONTAINER = re.compile(r"\ufeff?\s*[\[{]")


class Decorator:
    """What `tool` returns."""

    def __init__(self, options: str) -> None:
        self._options = options

    @overload
    def __call__(  # type: ignore[overload-overlap]
        self, function: Callable[_P, Coroutine[Any, Any, object]]
    ) -> Callable[_P, Coroutine[Any, Any, str]]: ...
    @overload
    def __call__(self, function: Callable[_P, object]) -> Callable[_P, str]: ...
    def __call__(self, function: Callable[_P, Any]) -> Callable[_P, Any]:
        if inspect.isgeneratorfunction(function) or inspect.isasyncgenfunction(function):
            raise TypeError("a generator has no one result to fit")

        def call(*args: _P.args, **kwargs: _P.kwargs) -> str:
            return self._shown(_text(function(*args, **kwargs)))

        async def await_call(*args: _P.args, **kwargs: _P.kwargs) -> str:
            import asyncio  # Slow to import, and loaded already if this runs.

            return await asyncio.to_thread(self._shown, _text(await function(*args, **kwargs)))

        is_async = any(map(inspect.iscoroutinefunction, (function, type(function).__call__)))
        return functools.wraps(function)(await_call if is_async else call)

    def _shown(self, text: str) -> str:
        fitted = fit_result(text, self._options, 3) if _OPENS_CONTAINER.match(text) else None
        if fitted is None:
            return _native.redact_text(text, self._options)
        return fitted.removesuffix("\n")


def fit_result(text: str, options: str, stacklevel: int) -> str | None:
    """A tool's result, fitted, or None if it cannot be read. `stacklevel` is the caller's."""
    try:
        outcome = _native.fit(text, options, RetrievalTool.name)
    except InputError:
        return None
    if outcome["fault"]:
        # The tool has had its effect by now, so its result must reach the model.
        warnings.warn(f"jsonfit: {outcome['fault'][1]}", RuntimeWarning, stacklevel=stacklevel + 1)
    return outcome["text"]


def _text(result: object) -> str:
    """Unlike a document, a path that a tool returns is a value: its file is never read."""
    if isinstance(result, (str, Fitted)):
        return result if isinstance(result, str) else result.text
    if isinstance(result, (bytes, bytearray)):
        return result.decode(errors="backslashreplace")
    return serialized(result)


def tool(**options: Unpack[Options]) -> Decorator:
    """Makes a sync or async function return its result as text that is fit for a model.

    An object or array, or the JSON text of one, is redacted and fitted. Other text is redacted and
    otherwise left whole. The hint tells the model to call the `RetrievalTool`.
    """
    # JSON that is refused passes unfitted, so as little as possible is refused.
    text = encoded({"allow_duplicates": True, **options})
    _native.check(text)
    return Decorator(text)
