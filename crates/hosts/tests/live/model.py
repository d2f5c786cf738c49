"""A scripted model on loopback, which speaks each host's API."""

import json
import threading
from collections.abc import Generator
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Call:
    """A call to the tool on offer with the shortest name that ends with `tool`."""

    tool: str
    arguments: dict | str


# It yields each call, and is sent the text of the result as the model would read it.
Script = Generator[Call, str, None]


def text_of(content) -> str:
    if isinstance(content, list):
        return "\n".join(block.get("text", "") for block in content)
    return content


class Anthropic:
    def tools(self, request):
        return request.get("tools", [])

    def results(self, request):
        lists = (m["content"] for m in request["messages"] if isinstance(m["content"], list))
        blocks = (block for blocks in lists for block in blocks)
        return [text_of(block["content"]) for block in blocks if block["type"] == "tool_result"]

    def events(self, number, tool, arguments):
        block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": "Done."}
        if tool:
            block = {"type": "tool_use", "id": f"toolu_{number}", "name": tool["name"], "input": {}}
            delta = {"type": "input_json_delta", "partial_json": json.dumps(arguments)}
        usage = {"input_tokens": 1, "output_tokens": 1}
        message = {"id": f"msg_{number}", "role": "assistant", "model": "scripted", "content": []}
        stop = {"stop_reason": "tool_use" if tool else "end_turn"}
        return [
            {"type": "message_start", "message": {"type": "message", "usage": usage, **message}},
            {"type": "content_block_start", "index": 0, "content_block": block},
            {"type": "content_block_delta", "index": 0, "delta": delta},
            {"type": "content_block_stop", "index": 0},
            {"type": "message_delta", "delta": stop, "usage": usage},
            {"type": "message_stop"},
        ]


class Responses:
    def tools(self, request):
        found = [tool for item in request["input"] for tool in item.get("tools", [])]
        offered = [{"name": t["type"], **t} for t in request.get("tools", []) + found]
        inner = [{**t, "namespace": n["name"]} for n in offered for t in n.get("tools", [])]
        return offered + inner

    def results(self, request):
        return [text_of(item["output"]) for item in request["input"] if "output" in item]

    def events(self, number, tool, arguments):
        content = [{"type": "output_text", "text": "Done."}]
        item = {"type": "message", "role": "assistant", "content": content}
        if tool:
            item = {key: tool[key] for key in ("name", "namespace") if key in tool}
            item["call_id"] = f"call_{number}"
            if tool["type"] == "custom":
                item |= {"type": "custom_tool_call", "input": arguments}
            elif tool["type"] == "tool_search":
                item |= {"type": "tool_search_call", "execution": "client", "arguments": arguments}
            else:
                item |= {"type": "function_call", "arguments": json.dumps(arguments)}
        return [
            {"type": "response.created", "response": {"id": f"resp_{number}"}},
            {"type": "response.output_item.done", "item": item},
            {"type": "response.completed", "response": {"id": f"resp_{number}"}},
        ]


class Gemini:
    def tools(self, request):
        return [f for tool in request.get("tools", []) for f in tool["functionDeclarations"]]

    def results(self, request):
        parts = (part for turn in request["contents"] for part in turn["parts"])
        replies = (p["functionResponse"]["response"] for p in parts if "functionResponse" in p)
        return ["\n".join(f"{key}: {text}" for key, text in reply.items()) for reply in replies]

    def events(self, number, tool, arguments):
        part = {"text": "Done."}
        if tool:
            part = {"functionCall": {"name": tool["name"], "args": arguments}}
        candidate = {"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}
        return [{"candidates": [candidate]}]


class ChatCompletions:
    def tools(self, request):
        return [tool["function"] for tool in request.get("tools", [])]

    def results(self, request):
        return [text_of(m["content"]) for m in request["messages"] if m["role"] == "tool"]

    def events(self, number, tool, arguments):
        delta = {"role": "assistant", "content": "Done."}
        if tool:
            function = {"name": tool["name"], "arguments": json.dumps(arguments)}
            call = {"index": 0, "id": f"call_{number}", "type": "function", "function": function}
            delta = {"role": "assistant", "tool_calls": [call]}
        choice = {"index": 0, "delta": delta, "finish_reason": "tool_calls" if tool else "stop"}
        return [{"id": f"chat_{number}", "choices": [choice]}]


class Model(ThreadingHTTPServer):
    """Plays one script. `requests` has all that the host sent, and `fault` what ended it early."""

    def __init__(self, api, script: Script):
        super().__init__(("127.0.0.1", 0), Handler)
        self.api, self.script, self.requests = api, script, []
        self.fault: Exception | None = AssertionError("the host stopped before the script's end")
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def reply(self, request):
        self.requests.append(request)
        tool, arguments = None, None
        # A request without tools is the host's own, such as for a title.
        if (tools := self.api.tools(request)) and self.script:
            try:
                call = self.script.send([None, *self.api.results(request)][-1])
                named = [tool for tool in tools if tool["name"].endswith(call.tool)]
                assert named, f"{call.tool} is not among {[tool['name'] for tool in tools]}"
                tool, arguments = min(named, key=lambda tool: len(tool["name"])), call.arguments
            except StopIteration:
                self.script, self.fault = None, None
            except Exception as fault:
                self.script, self.fault = None, fault
        return self.api.events(len(self.requests), tool, arguments)


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if not (request.get("stream") or "alt=sse" in self.path):
            return self.send_error(404)
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        for event in self.server.reply(request):
            name = f"event: {event['type']}\n" if "type" in event else ""
            self.wfile.write(f"{name}data: {json.dumps(event)}\n\n".encode())

    def log_message(self, *_):
        pass
