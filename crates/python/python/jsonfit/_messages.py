"""Fits the results of tools where they stand: in a list of messages, or in a framework's."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from . import _native
from ._options import Options, encoded
from ._retrieval import RetrievalTool
from ._tool import fit_result

if TYPE_CHECKING:
    from typing_extensions import Unpack

_Message = TypeVar("_Message")

# How a view starts, also among several parts, and a condensate.
_FITTED = re.compile(r'(?:==> .*?\n)?# jsonfit (?:[0-9a-f]{16}|unstored):|\{"\$fit":', re.DOTALL)

# For each kind of result, by its `type` or `role`: the key of its call's id, and of its content.
_RESULTS = {
    "tool_result": ("tool_use_id", "content"),
    "tool": ("tool_call_id", "content"),
    "function_call_output": ("call_id", "output"),
    "custom_tool_call_output": ("call_id", "output"),
}


class ResultFitter:
    """Turns a tool's text into what a model should read. The same text gives the same bytes."""

    def __init__(self, options: Options) -> None:
        self._options = encoded({"view": True, "allow_duplicates": True, **options})
        _native.check(self._options)
        self.retrieval = RetrievalTool(**options)

    def text(self, text: str, *, cuts: bool = True) -> str:
        """Fitting its own output changes nothing, so a history may be fitted again."""
        if cuts and text and not _FITTED.match(text):
            fitted = fit_result(text, self._options, 2)
            if fitted is not None:
                text = fitted if text.endswith("\n") else fitted.removesuffix("\n")
        return _native.redact_text(text, self._options)

    def content(self, content: Any, *, cuts: bool = True) -> Any:
        """A text, or a list of blocks. Blocks without text are kept as they are."""
        if isinstance(content, str):
            return self.text(content, cuts=cuts)
        if isinstance(content, (list, tuple)):
            return [self.content(block, cuts=cuts) for block in content]
        if isinstance(content, Mapping) and isinstance(content.get("text"), str):
            return {**content, "text": self.text(content["text"], cuts=cuts)}
        return content


def fit_messages(messages: Iterable[_Message], **options: Unpack[Options]) -> list[_Message]:
    """A copy of an OpenAI or Anthropic conversation, with each tool result redacted and fitted.

    A result gives the same bytes on every turn, so prompt caches hold. The hints tell the model to
    call the `RetrievalTool`, whose own answers are not cut again.
    """
    fitter, given = ResultFitter(options), list(messages)
    fetches = set(_fetches(given))

    def fitted(part: Any) -> Any:
        if not isinstance(part, Mapping):
            return part
        if keys := _RESULTS.get(part.get("type", "")) or _RESULTS.get(part.get("role", "")):
            call, key = keys
            cuts = part.get(call) not in fetches
            return {**part, key: fitter.content(part[key], cuts=cuts)} if key in part else part
        if part.get("role") == "user" and isinstance(part.get("content"), (list, tuple)):
            return {**part, "content": [fitted(block) for block in part["content"]]}
        return part

    return [fitted(message) for message in given]


def _fetches(parts: object) -> Iterator[object]:
    """The ids of the calls to the retrieval tool."""
    for part in parts if isinstance(parts, (list, tuple)) else ():
        if _field(_field(part, "function") or part, "name") == RetrievalTool.name:
            yield from filter(None, (_field(part, "call_id"), _field(part, "id")))
        yield from _fetches(_field(part, "content"))
        yield from _fetches(_field(part, "tool_calls"))


def _field(record: object, name: str) -> object:
    """What the model said may be an SDK's object. What the caller wrote is a dict."""
    return record.get(name) if isinstance(record, Mapping) else getattr(record, name, None)
