"""For the OpenAI Agents SDK: `FittedAgent(name=..., tools=...)` in the place of `Agent`."""

from __future__ import annotations

import asyncio
import copy
from dataclasses import dataclass, field
from typing import Any

from agents import (
    Agent,
    FunctionTool,
    RunContextWrapper,
    TContext,
    Tool,
    ToolOutputFileContent,
    ToolOutputImage,
    ToolOutputText,
)
from agents.tool_context import ToolContext
from pydantic_core import to_json

from ._messages import ResultFitter
from ._options import Options

__all__ = ["FittedAgent"]


@dataclass
class FittedAgent(Agent[TContext]):
    """An agent whose function and MCP tools have their results redacted and fitted. It also has
    the tool that fetches what was cut."""

    fit: Options = field(default_factory=Options)
    """jsonfit's options, such as `{"tokens": 2000}`."""

    async def get_all_tools(self, run_context: RunContextWrapper[TContext]) -> list[Tool]:
        fitter = ResultFitter(self.fit)
        tools = await super().get_all_tools(run_context)
        fitted = [_fitting(it, fitter) if isinstance(it, FunctionTool) else it for it in tools]
        return [*fitted, _retrieval(fitter)]


def _fitting(tool: FunctionTool, fitter: ResultFitter) -> FunctionTool:
    async def invoke(context: ToolContext[Any], arguments: str) -> object:
        result = await tool.on_invoke_tool(context, arguments)
        return await asyncio.to_thread(_fitted, result, fitter)

    # A program reads the result of a tool that has an output schema, and a view would break it.
    if tool.output_json_schema is not None:
        return tool
    fitting = copy.copy(tool)
    fitting.on_invoke_tool = invoke
    return fitting


def _fitted(result: object, fitter: ResultFitter) -> object:
    if isinstance(result, (list, tuple)) and any(map(_is_block, result)):
        return [_fitted(part, fitter) for part in result]
    if isinstance(result, ToolOutputText):
        return result.model_copy(update={"text": fitter.text(result.text)})
    if isinstance(result, str) or _is_block(result):
        return fitter.content(result)
    # The SDK would send Python's repr, which no query can read.
    return fitter.text(to_json(result, fallback=str, bytes_mode="base64").decode())


def _is_block(part: object) -> bool:
    """Whether the SDK takes this for text, an image or a file, and not for data."""
    if isinstance(part, dict):
        kinds = (ToolOutputText, ToolOutputImage, ToolOutputFileContent)
        fields = (kind.model_fields for kind in kinds)
        return any(
            it["type"].default == part.get("type") and part.keys() <= it.keys() for it in fields
        )
    return isinstance(part, (ToolOutputText, ToolOutputImage, ToolOutputFileContent))


def _retrieval(fitter: ResultFitter) -> FunctionTool:
    async def invoke(_: ToolContext[Any], arguments: str) -> str:
        return await asyncio.to_thread(fitter.retrieval, arguments)

    definition = fitter.retrieval.anthropic()
    return FunctionTool(
        name=definition["name"],
        description=definition["description"],
        params_json_schema=definition["input_schema"],
        on_invoke_tool=invoke,
        strict_json_schema=False,
    )
