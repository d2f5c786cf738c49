"""What the scripted model calls: a command, or with `mcp` an MCP server. Both give the jobs."""

import json
import sys

SECRET = "ghp_" + "a1B2c3D4e5F6" * 3


def jobs(count: int) -> str:
    """11,000 are a megabyte. One has failed, and one has a secret."""
    rows = [{"id": n, "name": f"job-{n}x", "state": "ok", "ms": n % 90} for n in range(count)]
    rows[0]["token"] = SECRET
    rows[count * 2 // 3] |= {"state": "failed", "error": "the disk is full"}
    return json.dumps({"jobs": rows}, indent=2)


def answer(method: str, params: dict) -> dict:
    if method == "initialize":
        about = {"capabilities": {"tools": {}}, "serverInfo": {"name": "ci", "version": "1"}}
        return {"result": {"protocolVersion": params["protocolVersion"], **about}}
    if method == "tools/list":
        schema = {"type": "object", "properties": {"count": {"type": "integer"}}}
        tool = {"name": "jobs", "description": "Lists jobs.", "inputSchema": schema}
        return {"result": {"tools": [{**tool, "annotations": {"readOnlyHint": True}}]}}
    if method == "tools/call":
        count = params["arguments"]["count"]
        text = jobs(count) if count else f"the service refused {SECRET}"
        return {"result": {"content": [{"type": "text", "text": text}], "isError": not count}}
    return {"error": {"code": -32601, "message": "no such method"}}


if __name__ == "__main__":
    if sys.argv[1] != "mcp":
        print(jobs(int(sys.argv[1])))
        sys.exit(int(sys.argv[2]))
    for request in map(json.loads, sys.stdin):
        if "id" in request:
            reply = answer(request["method"], request.get("params", {}))
            print(json.dumps({"jsonrpc": "2.0", "id": request["id"], **reply}), flush=True)
