"""The proxy in front of the reference filesystem server, from npm."""

import base64
import json
import re
from pathlib import Path

import pytest
from driver import Jsonfit, cost, text, value

pytestmark = pytest.mark.anyio

DOCS = Path(__file__).parents[4] / "docs/mcp.md"


@pytest.fixture
def server(npm_programs: Path) -> str:
    return str(npm_programs / "mcp-server-filesystem")


async def test_reads_a_large_file_and_cannot_save_the_sample_over_it(
    jsonfit: Jsonfit, server: str, tmp_path: Path
) -> None:
    rows = [
        {"id": i, "name": f"order-{i}", "paid": i % 7 > 0, "note": f"Leave at door {i % 97}."}
        for i in range(45_000)
    ]
    file, picture = tmp_path / "orders.json", tmp_path / "picture.png"
    original = json.dumps({"orders": rows}, indent=2)
    assert len(original) >= 5_000_000
    file.write_text(original)
    picture.write_bytes(bytes(range(256)) * 400)

    async with jsonfit.client("--tokens", "2000", "--", server, str(tmp_path)) as client:
        read = await client.call_tool("read_text_file", {"path": str(file)})
        assert cost(read) <= 2000
        assert "order-31337" not in text(read)

        for ref, path in [
            (value(read)["$fit"], "$.orders[31337]"),
            (read.structured_content["$fit"], "$.content.orders[31337]"),
        ]:
            item = await client.call_tool("json_get", {"ref": ref, "path": path})
            assert value(item) == rows[31337]

        for content in (text(read), json.dumps(value(read)["data"], indent=2)):
            written = await client.call_tool("write_file", {"path": str(file), "content": content})
            assert written.is_error
            assert "json_get" in text(written)
        assert file.read_text() == original

        await client.call_tool("write_file", {"path": str(file), "content": "[]"})
        assert file.read_text() == "[]"

        [image] = (await client.call_tool("read_media_file", {"path": str(picture)})).content
        assert image.type == "image"
        assert base64.b64decode(image.data) == picture.read_bytes()


async def test_each_config_in_the_docs_starts(
    jsonfit: Jsonfit, server: str, tmp_path: Path
) -> None:
    page = re.sub(r"/path/to/data|\$\{workspaceFolder\}", str(tmp_path), DOCS.read_text())
    page = page.replace('"npx", "-y", "@modelcontextprotocol/server-filesystem"', f'"{server}"')
    configs = [json.loads(block) for block in re.findall(r"```json\n(.*?)```", page, re.DOTALL)]
    entries = [entry for config in configs for group in config.values() for entry in group.values()]
    commands = {tuple(entry["args"]) for entry in entries}
    assert len(commands) >= 2
    for first, *arguments in commands:
        assert first == "mcp"
        async with jsonfit.client(*arguments) as client:
            assert "json_get" in [tool.name for tool in (await client.list_tools()).tools]
