"""The proxy over the stdio bridge `mcp-remote`, in front of a Streamable HTTP server."""

import json
import socket
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import pytest
from driver import Jsonfit, cost, text, value
from upstream import SECRET

pytestmark = pytest.mark.anyio

SERVE = """
import sys, uvicorn, upstream
uvicorn.run(upstream.server.streamable_http_app(), fd=int(sys.argv[1]), log_level="critical")
"""


@pytest.fixture(scope="module")
def url() -> Iterator[str]:
    # The socket listens before the server starts, so no client comes too early.
    with socket.create_server(("127.0.0.1", 0)) as listener:
        command = [sys.executable, "-c", SERVE, str(listener.fileno())]
        server = subprocess.Popen(command, cwd=Path(__file__).parent, pass_fds=[listener.fileno()])
        yield f"http://127.0.0.1:{listener.getsockname()[1]}/mcp"
        server.kill()
        server.wait()


async def test_a_remote_servers_results_are_fitted_redacted_and_fetched(
    jsonfit: Jsonfit, npm_programs: Path, url: str, tmp_path: Path
) -> None:
    bridge = ["env", f"HOME={tmp_path}", str(npm_programs / "mcp-remote"), url, "--no-oauth"]
    async with jsonfit.client("--tokens", "1000", "--", *bridge) as client:
        jobs = await client.call_tool("jobs", {"count": 20_000})
        assert cost(jobs) <= 1000
        assert "job-212x" in text(jobs) and "job-13337x" not in text(jobs)

        row = {"ref": json.loads(text(jobs))["$fit"], "path": "$.jobs[13337].name"}
        assert value(await client.call_tool("json_get", row)) == "job-13337x"

        config = await client.call_tool("config", {})
        assert value(config)["token"] == "[REDACTED]" and SECRET not in config.model_dump_json()
