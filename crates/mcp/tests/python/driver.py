"""Starts the `jsonfit` command under the official client, and reads its results."""

import json
import os
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

import pytest
from mcp import Client, StdioServerParameters, types


def missing(what: str) -> NoReturn:
    if os.environ.get("JSONFIT_NO_SKIP"):
        pytest.fail(f"{what} is missing")
    pytest.skip(f"{what} is missing")


def binary() -> str:
    return os.environ.get("JSONFIT_BIN") or missing("JSONFIT_BIN, the path of the command,")


@dataclass
class Jsonfit:
    store: Path
    mode: str

    def client(self, *arguments: str) -> Client:
        words = ["mcp", "--store", str(self.store), *arguments]
        command = StdioServerParameters(command=binary(), args=words)
        return Client(command, mode=self.mode, read_timeout_seconds=120)


def text(result: types.CallToolResult) -> str:
    return "\n".join(block.text for block in result.content if block.type == "text")


def value(result: types.CallToolResult) -> Any:
    assert not result.is_error, text(result)
    return json.loads(text(result))


def minified(data: object) -> str:
    return json.dumps(data, separators=(",", ":"), ensure_ascii=False)


def tokens(words: str) -> int:
    done = subprocess.run(
        [binary(), "count"], input=words.encode(), capture_output=True, check=True
    )
    return int(done.stdout)


def cost(result: types.CallToolResult) -> int:
    """The tokens of both forms of a result together."""
    return tokens(text(result)) + tokens(minified(result.structured_content))
