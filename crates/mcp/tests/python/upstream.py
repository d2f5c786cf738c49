"""A server made with the official SDK, for the proxy to stand in front of."""

import json
import os
from typing import Any

import anyio
from mcp import types
from mcp.server.mcpserver import Context, Image, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from pydantic import BaseModel

SECRET = "ghp_" + "a1B2c3D4e5F6" * 3
PICTURE = bytes(range(256)) * 200

server = MCPServer("upstream", log_level="CRITICAL")


class Job(BaseModel):
    id: int
    name: str
    state: str


class Jobs(BaseModel):
    jobs: list[Job]


def make_jobs(count: int) -> list[Job]:
    return [Job(id=i, name=f"job-{i}x", state="failed" if i == 212 else "ok") for i in range(count)]


@server.tool()
def jobs(count: int, query: str = "") -> Jobs:
    """One text block, and structured content with an output schema."""
    return Jobs(jobs=make_jobs(count))


@server.tool()
def listed(count: int) -> list[Job]:
    """The SDK gives each item a text block of its own."""
    return make_jobs(count)


@server.tool()
def echo(text: str) -> str:
    return text


@server.tool()
def config() -> str:
    return json.dumps({"user": "ci", "token": SECRET})


@server.tool()
def picture() -> Image:
    return Image(data=PICTURE, format="png")


@server.tool()
def fail() -> str:
    raise ToolError(f"the service refused {SECRET}")


@server.tool()
def pid() -> int:
    return os.getpid()


@server.tool()
async def progress(ctx: Context[Any, Any]) -> str:
    for step in (1, 2, 3):
        await ctx.report_progress(step, 3)
    return "done"


cancellations: list[bool] = []


@server.tool()
async def wait(ctx: Context[Any, Any]) -> str:
    """Never ends, unless it is cancelled."""
    try:
        await ctx.report_progress(0)
        await anyio.sleep_forever()
    finally:
        cancellations.append(True)
    return "unreachable"


@server.tool()
async def cancelled() -> int:
    while not cancellations:
        await anyio.sleep(0.01)
    return len(cancellations)


@server.tool()
def confirm(ctx: Context[Any, Any]) -> str | types.InputRequiredResult:
    """Takes two rounds. The SDK seals the state, so it fails if one byte of that changes."""
    if ctx.request_state is None:
        return types.InputRequiredResult(request_state="round one")
    return ctx.request_state


if __name__ == "__main__":
    server.run()
