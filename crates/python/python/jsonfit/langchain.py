"""For LangChain: `create_agent(model, tools, middleware=[FitResults()])`."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from langchain.agents.middleware import AgentMiddleware, ToolCallRequest
from langchain_core.messages import ToolMessage
from langchain_core.tools import StructuredTool
from langgraph.types import Command

from ._messages import ResultFitter
from ._options import Options

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["FitResults"]

_Result = ToolMessage | Command[Any]


class FitResults(AgentMiddleware[Any, Any, Any]):
    """Redacts and fits each tool's result, and adds the tool that fetches what was cut."""

    def __init__(self, **options: Unpack[Options]) -> None:
        self._fitter = ResultFitter(options)
        retrieval = self._fitter.retrieval
        definition = retrieval.anthropic()
        self.tools = [
            StructuredTool(
                name=retrieval.name,
                description=definition["description"],
                args_schema=definition["input_schema"],
                func=lambda **arguments: retrieval(arguments),
            )
        ]

    def wrap_tool_call(
        self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], _Result]
    ) -> _Result:
        return self._fitted(request, handler(request))

    async def awrap_tool_call(
        self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], Awaitable[_Result]]
    ) -> _Result:
        return await asyncio.to_thread(self._fitted, request, await handler(request))

    def _fitted(self, request: ToolCallRequest, result: _Result) -> _Result:
        if request.tool_call["name"] == self._fitter.retrieval.name:
            return result
        if isinstance(result, ToolMessage):
            return self._message(result)
        # A tool that changes the agent's state gives its result among the new messages.
        update = result.update if isinstance(result, Command) else None
        if not isinstance(update, dict) or not isinstance(update.get("messages"), list):
            return result
        messages = [
            self._message(m) if isinstance(m, ToolMessage) else m for m in update["messages"]
        ]
        return replace(result, update={**update, "messages": messages})

    def _message(self, message: ToolMessage) -> ToolMessage:
        return message.model_copy(update={"content": self._fitter.content(message.content)})
