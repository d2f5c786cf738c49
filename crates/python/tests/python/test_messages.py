"""`fit_messages`, and each adapter with its real library and that library's fake model."""

import asyncio
import copy
import json
import re
from pathlib import Path
from types import SimpleNamespace

import jsonfit
import pytest

SECRET = "ghp_" + "a1B2c3D4e5F6" * 3
JOBS = {"auth": SECRET, "jobs": [{"id": n, "name": f"job-{n}x"} for n in range(3000)]}
TEXT = json.dumps(JOBS)
IMAGE = {"type": "image", "source": {"type": "base64", "data": "AAAA"}}


def fetch_after(view: str) -> dict[str, str]:
    """Checks a view of the jobs, and gives the arguments that fetch a row which it lacks."""
    assert SECRET not in view and "job-1234x" not in view and "json_get" in view
    assert jsonfit.count(view) <= 500
    return {"ref": re.match(r"# jsonfit (\w{16})", view)[1], "path": "$.jobs[1234]"}


def anthropic(name, content):
    call = SimpleNamespace(type="tool_use", id="1", name=name)
    result = {"type": "tool_result", "tool_use_id": "1", "content": content}
    return [{"role": "assistant", "content": [call]}, {"role": "user", "content": [result]}]


def chat(name, content):
    call = {"role": "assistant", "tool_calls": [{"id": "1", "function": {"name": name}}]}
    return [call, {"role": "tool", "tool_call_id": "1", "content": content}]


def responses(name, content):
    call = {"type": "function_call", "id": "fc_1", "call_id": "1", "name": name}
    return [call, {"type": "function_call_output", "call_id": "1", "output": content}]


def result_in(messages):
    last = messages[1]["content"][0] if messages[1].get("role") == "user" else messages[1]
    return last.get("content") or last["output"]


@pytest.mark.parametrize("turn", [anthropic, chat, responses])
def test_a_result_is_the_same_bytes_on_every_turn(turn):
    given = turn("jobs", TEXT)
    kept = copy.deepcopy(given)
    first = jsonfit.fit_messages(given, tokens=500)
    assert given == kept and first == turn("jobs", result_in(first))
    assert "job-1234x" in jsonfit.RetrievalTool()(fetch_after(result_in(first)))

    question = {"role": "user", "content": f"And job 1234? {SECRET}"}
    assert jsonfit.fit_messages([*given, question], tokens=500) == [*first, question]
    assert jsonfit.fit_messages(first, tokens=500) == first


@pytest.mark.parametrize("turn", [anthropic, chat, responses])
def test_a_fetch_and_a_small_result_are_only_redacted(turn):
    for name, text in [("json_get", TEXT), ("env", f"1 2 3\nKEY={SECRET}\n")]:
        fitted = jsonfit.fit_messages(turn(name, text), tokens=500)
        assert result_in(fitted) == text.replace(SECRET, "[REDACTED]")


def test_text_blocks_are_fitted_and_others_kept():
    given = anthropic("jobs", [IMAGE, {"type": "text", "text": TEXT, "cache_control": {}}])
    image, text = result_in(jsonfit.fit_messages(given, tokens=500))
    assert image == IMAGE and "cache_control" in text and fetch_after(text["text"])


def test_without_a_store_a_result_is_whole_and_redacted():
    Path("store.db").write_text("no database " * 99)
    with pytest.warns(RuntimeWarning):
        fitted = jsonfit.fit_messages(chat("jobs", TEXT), tokens=500)
    assert json.loads(result_in(fitted)) == {**JOBS, "auth": "[REDACTED]"}


def jobs() -> dict:
    """Lists the jobs."""
    return JOBS


@pytest.mark.parametrize("way", ["sync", "async", "command"])
def test_langchain(way):
    from jsonfit.langchain import FitResults
    from langchain.agents import create_agent
    from langchain_core.language_models import GenericFakeChatModel
    from langchain_core.messages import AIMessage, ToolMessage
    from langchain_core.tools import tool
    from langgraph.types import Command

    seen = []

    class Model(GenericFakeChatModel):
        def bind_tools(self, tools, **_):
            return self

        def _generate(self, messages, *args, **kwargs):
            seen.append(messages[-1].content)
            return super()._generate(messages, *args, **kwargs)

    def replies():
        yield AIMessage("", tool_calls=[{"id": "1", "name": "jobs", "args": {}}])
        fetch = {"id": "2", "name": "json_get", "args": fetch_after(seen[-1])}
        yield AIMessage("", tool_calls=[fetch])
        yield AIMessage("Done.")

    @tool("jobs")
    def commanding() -> Command:
        """Lists the jobs."""
        return Command(update={"messages": [ToolMessage(TEXT, tool_call_id="1")]})

    tools = [commanding if way == "command" else jobs]
    agent = create_agent(Model(messages=replies()), tools, middleware=[FitResults(tokens=500)])
    start = {"messages": ["Go."]}
    asyncio.run(agent.ainvoke(start)) if way == "async" else agent.invoke(start)
    assert "job-1234x" in seen[-1]


@pytest.mark.parametrize("result", [JOBS, TEXT, {"type": "text", "text": TEXT}], ids=type)
@pytest.mark.parametrize("needs_approval", [False, True])
def test_the_openai_agents_sdk(result, needs_approval):
    from agents import RunConfig, Runner, function_tool
    from agents.testing import ModelStep, ScriptedModel, assistant_message, function_call
    from jsonfit.openai_agents import FittedAgent

    def fetch(call):
        output = call.input[-1]["output"]
        view = output if isinstance(output, str) else output[0]["text"]
        return [function_call("json_get", fetch_after(view), call_id="2")]

    first, last = [function_call("jobs", {}, call_id="1")], [assistant_message("Done.")]
    model = ScriptedModel([first, ModelStep.respond(fetch), last])
    tool = function_tool(lambda: result, name_override="jobs", needs_approval=needs_approval)
    agent = FittedAgent(name="ci", model=model, tools=[tool], fit={"tokens": 500}).clone()

    def run(start):
        return asyncio.run(Runner.run(agent, start, run_config=RunConfig(tracing_disabled=True)))

    ran = run("Go.")
    assert len(ran.interruptions) == needs_approval
    if needs_approval:
        state = ran.to_state()
        state.approve(ran.interruptions[0])
        run(state)
    assert "job-1234x" in model.calls[-1].input[-1]["output"]


@pytest.mark.parametrize("is_wrapped", [False, True])
def test_pydantic_ai(is_wrapped):
    from jsonfit.pydantic_ai import FitResults
    from pydantic_ai import Agent, Tool
    from pydantic_ai.messages import ModelResponse, TextPart, ToolCallPart, ToolReturn
    from pydantic_ai.models.function import FunctionModel

    def reply(messages, _):
        last = messages[-1].parts[-1].content
        if len(messages) == 1:
            return ModelResponse([ToolCallPart("jobs", {})])
        if len(messages) == 3:
            return ModelResponse([ToolCallPart("json_get", fetch_after(last))])
        return ModelResponse([TextPart(last)])

    tool = Tool(lambda: ToolReturn(JOBS) if is_wrapped else JOBS, name="jobs")
    agent = Agent(FunctionModel(reply), tools=[tool], capabilities=[FitResults(tokens=500)])
    assert "job-1234x" in asyncio.run(agent.run("Go.")).output
