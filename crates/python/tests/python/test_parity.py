"""Every option means the same through the command, MCP and Python."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import jsonfit
import pytest

COMMAND = os.environ.get("JSONFIT_BIN") or Path(sys.executable).with_name("jsonfit")

JOBS = json.dumps(
    {
        "password": "hunter2",
        "title": "การสร้างโครงการทั้งหมดในเวลากลางคืน",
        "jobs": [{"id": n, "name": f"job-{n}", "pool": "abc"[n % 3]} for n in range(150)],
    }
)
GO_TESTS = [
    {"Action": "pass", "Package": "shop", "Test": f"Test{n}", "Elapsed": n} for n in range(99)
]
DOCUMENTS = {
    "allow_duplicates": '{"a":1,"a":2}',
    "dialect": "[1,]",
    "input": "id,name\n1,a\n",
    "recipe": json.dumps([*GO_TESTS, {"Action": "pass", "Package": "shop", "Elapsed": 0}]),
}

# Each front end words the hint for its own tool, so a fixed one stands in.
BASE = {"tokens": 200, "hint": "A sample."}

# The operation, the option and its value, then any options without which it would do nothing.
TABLE = [
    ("fit", "tokens", 120, {}),
    ("fit", "max_bytes", 300, {}),
    ("fit", "ratio", 0.06, {}),
    ("fit", "tokenizer", "cl100k", {"keep": ["$.title"]}),
    ("fit", "about", "job-77", {}),
    ("fit", "fields", ["name", "title"], {}),
    ("fit", "keep", ["$.jobs[90]", "$.jobs[95]"], {}),
    ("fit", "recipe", "none", {}),
    ("fit", "view", True, {}),
    ("fit", "schema", "none", {}),
    ("fit", "hint", "", {}),
    ("fit", "no_tables", True, {}),
    ("fit", "bare", True, {}),
    ("fit", "lossless", True, {"tokens": 9000}),
    ("fit", "pretty", True, {}),
    ("fit", "input", "csv", {}),
    ("fit", "dialect", "strict", {}),
    ("fit", "allow_duplicates", True, {}),
    ("fit", "bounds", "depth<=2", {}),
    ("fit", "store", "other.db", {}),
    ("fit", "namespace", "other", {}),
    ("fit", "store_ttl", "90d", {}),
    ("fit", "store_cap", "10B", {}),
    ("fit", "no_store", True, {}),
    ("fit", "no_redact", True, {}),
    ("fit", "redact_name", ["title"], {}),
    ("fit", "redact_pattern", ["job-0"], {}),
    ("fit", "allow_path", ["$.password"], {}),
    ("get", "path", "$.jobs[77]", {}),
    ("get", "find", "job-77", {}),
    ("get", "fields", ["id"], {"path": "$.jobs[77]"}),
    ("get", "sort", "pool", {"path": "$.jobs"}),
    ("get", "desc", True, {"path": "$.jobs", "sort": "id"}),
    ("get", "count_by", "pool", {"path": "$.jobs"}),
    ("get", "jq", ".jobs | map(.id) | add", {}),
    ("get", "limit", 2, {"path": "$.jobs"}),
    ("get", "keys", True, {"path": "$.jobs"}),
    ("get", "paths", True, {"path": "$.jobs[0]"}),
    ("get", "offset", 40, {"path": "$.jobs"}),
    ("get", "from", 7, {"path": "$.title"}),
    ("get", "lines", "1:1", {}),
    ("get", "context", 1, {"find": "job-77"}),
    ("get", "raw", True, {}),
    ("get", "tokens", 120, {"path": "$.jobs"}),
]


def flags(options):
    for name, value in options.items():
        flag = "--" + name.replace("_", "-")
        for one in value if isinstance(value, list) else [value]:
            yield one if name == "path" else flag if one is True else f"{flag}={one}"


def run(*words, text=""):
    done = subprocess.run([COMMAND, *words], input=text, capture_output=True, encoding="utf-8")
    assert done.returncode != 2, done.stderr
    return done.stdout


def by_command(operation, data, options):
    operand = data if operation == "get" else "-"
    return run(operation, operand, *flags(options), text=data).rstrip()


def by_python(operation, data, options):
    keywords = {"from_" if name == "from" else name: value for name, value in options.items()}
    try:
        return getattr(jsonfit, operation)(data, **keywords).text.rstrip()
    except jsonfit.Error as error:
        return str(error.result or "").rstrip()


def ask_server(options, method, params):
    client = {"name": "test", "version": "0"}
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client}
    messages = [
        {"id": 1, "method": "initialize", "params": hello},
        {"method": "notifications/initialized"},
        {"id": 2, "method": method, "params": params},
    ]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([COMMAND, "mcp", *flags(options)], **pipes) as server:
        for message in messages:
            print(json.dumps({"jsonrpc": "2.0", **message}), file=server.stdin, flush=True)
        replies = map(json.loads, server.stdout)
        return next(reply["result"] for reply in replies if reply.get("id") == 2)


def by_mcp(operation, data, options):
    """An option that a model may not set is a flag of the server."""
    tools = ask_server({}, "tools/list", {})["tools"]
    tool = next(tool for tool in tools if tool["name"] == f"json_{operation}")
    arguments = {key: options[key] for key in tool["inputSchema"]["properties"] if key in options}
    of_server = {key: value for key, value in options.items() if key not in arguments}
    arguments["ref" if operation == "get" else "document"] = data
    result = ask_server(of_server, "tools/call", {"name": tool["name"], "arguments": arguments})
    return "" if result.get("isError") else result["content"][0]["text"]


def stored():
    """The refs in the default store and namespace, each with its time to live."""
    entries = map(json.loads, run("store", "list").splitlines())
    return {entry["ref"]: entry["expires_at"] - entry["used_at"] for entry in entries}


@pytest.mark.parametrize(
    ("operation", "name", "value", "context"), TABLE, ids=[f"{row[0]}-{row[1]}" for row in TABLE]
)
def test_an_option_has_one_effect(operation, name, value, context, tmp_path_factory, monkeypatch):
    def effect(front_end, options):
        monkeypatch.chdir(tmp_path_factory.mktemp("front"))
        monkeypatch.setenv("JSONFIT_STORE", os.path.abspath("store.db"))
        data = jsonfit.fit(JOBS, **BASE).ref if operation == "get" else DOCUMENTS.get(name, JOBS)
        return front_end(operation, data, BASE | context | options), stored()

    expected = effect(by_command, {name: value})
    assert effect(by_python, {name: value}) == expected
    assert effect(by_mcp, {name: value}) == expected
    assert effect(by_python, {}) != expected, "the row does not show what its option does"


def test_the_report_is_the_commands():
    run("fit", "--report=report.json", "--fields=name", *flags(BASE), text=JOBS)
    report = jsonfit.fit(JOBS, report=True, fields="name", **BASE).report
    assert report == json.loads(Path("report.json").read_text())
    assert set(report) == set(jsonfit.Report.__annotations__)


def test_the_table_has_every_option():
    def in_table(*operations):
        return {row[1] for row in TABLE if row[0] in operations} | {"report"}

    def in_help(operation):
        names = re.findall(r"^ +(?:-\w, )?--([a-z-]+)", run(operation, "--help"), re.MULTILINE)
        return {name.replace("-", "_") for name in names} - {"help"}

    with pytest.raises(jsonfit.OptionError) as caught:
        jsonfit.Fitter(unknown=1)
    in_library = set(re.findall(r"`(\w+)`", str(caught.value))) - {"unknown"}
    assert in_table("fit") == in_help("fit") == in_library == set(jsonfit.Options.__annotations__)
    assert in_table("fit", "get") == in_help("get") | {"path"}
