"""The official client drives `jsonfit mcp`."""

import asyncio
import json
from pathlib import Path
from typing import Any

import pytest
from driver import Jsonfit, text, tokens, value

pytestmark = pytest.mark.anyio

ROWS = [{"id": i, "state": "failed" if i == 212 else "ok"} for i in range(2000)]
DOCUMENT = json.dumps({"jobs": ROWS})


async def test_lists_four_strict_tools(jsonfit: Jsonfit) -> None:
    async with jsonfit.client() as client:
        tools = (await client.list_tools()).tools
        assert (client.protocol_version >= "2026-07-28") == (jsonfit.mode == "auto")
    assert [tool.name for tool in tools] == ["json_inspect", "json_fit", "json_get", "json_schema"]
    assert all(tool.input_schema["additionalProperties"] is False for tool in tools)


async def test_fits_then_fetches(jsonfit: Jsonfit) -> None:
    async with jsonfit.client() as client:
        fitted = await client.call_tool("json_fit", {"document": DOCUMENT, "tokens": 400})
        assert fitted.structured_content is None
        assert tokens(text(fitted)) <= 400
        ref = value(fitted)["$fit"]
        assert f'json_get(ref="{ref}"' in value(fitted)["hint"]

        item = await client.call_tool("json_get", {"ref": ref, "path": "$.jobs[1500]"})
        assert value(item) == ROWS[1500]
        assert "state" in text(await client.call_tool("json_schema", {"ref": ref}))
        assert value(await client.call_tool("json_inspect", {"document": DOCUMENT}))["depth"] == 3


async def test_lives_on_after_bad_input(jsonfit: Jsonfit, tmp_path: Path) -> None:
    root = tmp_path / "root"
    root.mkdir()
    (root / "in.json").write_text("[1.0]")
    (tmp_path / "out.json").write_text("[2]")
    table: list[tuple[str, dict[str, Any], str]] = [
        ("json_fit", {"document": "[1,"}, "line 1"),
        ("json_fit", {"document": "[]", "colour": 1}, "colour"),
        ("json_fit", {"file": "../out.json"}, "no such file"),
        ("json_get", {"ref": "0" * 16}, "0" * 16),
    ]
    async with jsonfit.client("--root", str(root)) as client:
        for tool, arguments, cause in table:
            result = await client.call_tool(tool, arguments)
            assert result.is_error
            assert cause in text(result)
        assert text(await client.call_tool("json_fit", {"file": "in.json"})) == "[1.0]"


async def test_takes_fifty_calls_at_once(jsonfit: Jsonfit) -> None:
    async with jsonfit.client("--tokens", "300") as client:

        async def round_trip(number: int) -> object:
            document = json.dumps({"number": number, "jobs": ROWS[:300]})
            ref = value(await client.call_tool("json_fit", {"document": document}))["$fit"]
            return value(await client.call_tool("json_get", {"ref": ref, "path": "$.number"}))

        assert await asyncio.gather(*map(round_trip, range(50))) == list(range(50))
