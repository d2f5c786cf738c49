"""The official client drives the proxy, in front of a server made with the same SDK."""

import asyncio
import base64
import os
import sys

import pytest
import upstream
from driver import Jsonfit, cost, text, value
from mcp import Client

pytestmark = pytest.mark.anyio


def proxied(jsonfit: Jsonfit, *options: str) -> Client:
    return jsonfit.client("--tokens", "1000", *options, "--", sys.executable, upstream.__file__)


async def test_fits_text_and_structured_content_under_one_budget(jsonfit: Jsonfit) -> None:
    async with proxied(jsonfit, "--exempt", "echo") as client:
        names = [tool.name for tool in (await client.list_tools()).tools]
        assert names == [tool.name for tool in await upstream.server.list_tools()] + ["json_get"]
        assert (client.protocol_version >= "2026-07-28") == (jsonfit.mode == "auto")

        small = await client.call_tool("jobs", {"count": 1})
        assert small.structured_content == {"jobs": [{"id": 0, "name": "job-0x", "state": "ok"}]}

        large = await client.call_tool("jobs", {"count": 3000, "query": "job-1777x"})
        assert cost(large) <= 1000
        assert "job-1777x" in text(large)
        for ref in (value(large)["$fit"], large.structured_content["$fit"]):
            item = await client.call_tool("json_get", {"ref": ref, "path": "$.jobs[2500].name"})
            assert value(item) == "job-2500x"

        blocks = await client.call_tool("listed", {"count": 3000})
        assert cost(blocks) <= 1000
        wanted = {"ref": value(blocks)["$fit"], "path": "$[2500].id"}
        assert value(await client.call_tool("json_get", wanted)) == 2500

        numbers = str(list(range(5000)))
        assert text(await client.call_tool("echo", {"text": numbers})) == numbers


async def test_passes_the_rest_with_only_secrets_changed(jsonfit: Jsonfit) -> None:
    async with proxied(jsonfit) as client:
        prose = "All work and no play.\n" * 2000
        echoed = await client.call_tool("echo", {"text": prose})
        assert (text(echoed), echoed.structured_content) == (prose, {"result": prose})

        [image] = (await client.call_tool("picture")).content
        assert image.type == "image"
        assert base64.b64decode(image.data) == upstream.PICTURE

        for tool in ("fail", "config"):
            result = await client.call_tool(tool)
            assert result.is_error == (tool == "fail")
            assert "[REDACTED]" in text(result)
            assert upstream.SECRET not in result.model_dump_json()

        assert (await client.call_tool("echo", {"text": text(result)})).is_error
        assert (await client.call_tool("json_get", {"ref": "0" * 16})).is_error
        if jsonfit.mode == "auto":
            assert text(await client.call_tool("confirm")) == "round one"


async def test_passes_progress_and_cancellation_and_leaves_no_server(jsonfit: Jsonfit) -> None:
    steps: asyncio.Queue[float] = asyncio.Queue()

    async def note(progress: float, total: float | None, message: str | None) -> None:
        await steps.put(progress)

    async with proxied(jsonfit) as client:
        assert text(await client.call_tool("progress", progress_callback=note)) == "done"
        assert [await steps.get() for _ in range(3)] == [1, 2, 3]

        waiting = asyncio.create_task(client.call_tool("wait", progress_callback=note))
        await steps.get()
        waiting.cancel()
        assert value(await client.call_tool("cancelled")) == 1
        pid = value(await client.call_tool("pid"))
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)


async def test_takes_fifty_calls_at_once(jsonfit: Jsonfit) -> None:
    async with proxied(jsonfit) as client:

        async def last_id(count: int) -> object:
            ref = value(await client.call_tool("jobs", {"count": count}))["$fit"]
            return value(await client.call_tool("json_get", {"ref": ref, "path": "$.jobs[-1].id"}))

        assert await asyncio.gather(*map(last_id, range(301, 351))) == list(range(300, 350))
