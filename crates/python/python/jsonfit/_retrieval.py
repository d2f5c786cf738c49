"""The tool by which a model fetches what was cut, in each API's format."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar

from . import _native
from ._options import Options, encoded

if TYPE_CHECKING:
    from typing_extensions import Unpack


class RetrievalTool:
    """The MCP server's `json_get`. Give it the same store and namespace as `tool`.

    A model's mistake raises nothing: the reply tells the model what to change.
    """

    name: ClassVar[str] = json.loads(_native.retrieval_definition())["name"]

    def __init__(self, **options: Unpack[Options]) -> None:
        self._options = encoded(options)
        _native.check(self._options)

    def __call__(self, arguments: str | Mapping[str, object]) -> str:
        """Answers a call, given its arguments as a mapping or as JSON text."""
        return self._reply(arguments)[0]

    def anthropic(self) -> dict[str, Any]:
        """An entry for `tools` in Anthropic's Messages API."""
        definition: dict[str, Any] = json.loads(_native.retrieval_definition())
        return definition

    def openai(self) -> dict[str, Any]:
        """An entry for `tools` in OpenAI's Chat Completions API."""
        function = self.anthropic()
        function["parameters"] = function.pop("input_schema")
        return {"type": "function", "function": function}

    def openai_responses(self) -> dict[str, Any]:
        """An entry for `tools` in OpenAI's Responses API."""
        # Strict mode would make every argument required.
        return {"type": "function", **self.openai()["function"], "strict": False}

    def answer_anthropic(self, block: object) -> dict[str, Any]:
        """The `tool_result` for a `tool_use` block."""
        text, is_error = self._reply(_field(block, "input"))
        result = {"type": "tool_result", "tool_use_id": _field(block, "id")}
        return {**result, "content": text, "is_error": is_error}

    def answer_openai(self, call: object) -> dict[str, Any]:
        """The message for one of a chat completion's `tool_calls`."""
        text = self(_field(_field(call, "function"), "arguments"))
        return {"role": "tool", "tool_call_id": _field(call, "id"), "content": text}

    def answer_openai_responses(self, call: object) -> dict[str, Any]:
        """The input item for a response's `function_call`."""
        text = self(_field(call, "arguments"))
        return {"type": "function_call_output", "call_id": _field(call, "call_id"), "output": text}

    def _reply(self, arguments: str | Mapping[str, object]) -> tuple[str, bool]:
        text = arguments if isinstance(arguments, str) else json.dumps(arguments, default=dict)
        return _native.retrieve(text.encode(errors="backslashreplace").decode(), self._options)


def _field(record: object, name: str) -> Any:
    """The SDKs give objects, and the HTTP APIs give dicts."""
    return record[name] if isinstance(record, Mapping) else getattr(record, name)
