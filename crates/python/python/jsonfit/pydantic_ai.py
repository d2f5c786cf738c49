"""For Pydantic AI: `Agent(model, capabilities=[FitResults()])`."""

from __future__ import annotations

import asyncio
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from pydantic_ai import FunctionToolset, RunContext, Tool, ToolDefinition
from pydantic_ai.capabilities import AbstractCapability
from pydantic_ai.messages import ToolCallPart, ToolReturn, is_multi_modal_content
from pydantic_core import to_json

from ._messages import ResultFitter
from ._options import Options

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["FitResults"]


class FitResults(AbstractCapability[Any]):
    """Redacts and fits each tool's result, and adds the tool that fetches what was cut."""

    def __init__(self, **options: Unpack[Options]) -> None:
        super().__init__()
        self._fitter = ResultFitter(options)

    def get_toolset(self) -> FunctionToolset[Any]:
        retrieval = self._fitter.retrieval
        definition = retrieval.anthropic()
        tool: Tool[Any] = Tool.from_schema(
            lambda **arguments: retrieval(arguments),
            name=retrieval.name,
            description=definition["description"],
            json_schema=definition["input_schema"],
        )
        return FunctionToolset([tool])

    async def after_tool_execute(
        self,
        ctx: RunContext[Any],
        *,
        call: ToolCallPart,
        tool_def: ToolDefinition,
        args: dict[str, Any],
        result: Any,
    ) -> Any:
        if call.tool_name == self._fitter.retrieval.name:
            return result
        return await asyncio.to_thread(self._fitted, result)

    def _fitted(self, result: Any) -> Any:
        if isinstance(result, ToolReturn):
            content = self._fitter.content(result.content)
            return replace(result, return_value=self._fitted(result.return_value), content=content)
        if result is None or is_multi_modal_content(result):
            return result
        if isinstance(result, list) and any(map(is_multi_modal_content, result)):
            return [self._fitted(part) for part in result]
        if not isinstance(result, str):
            result = to_json(result, fallback=str, bytes_mode="base64").decode()
        return self._fitter.text(result)
