"""The decorator, and the retrieval tool that its hints name."""

import asyncio
import inspect
import json
from pathlib import Path
from types import SimpleNamespace

import jsonfit
import pytest

SECRET = "ghp_" + "a1B2" * 9


def test_sync_and_async_functions_keep_their_signatures(rows):
    def plain(start: int, *, note: str = "") -> list:
        """Lists rows."""
        return rows[start:]

    async def awaited(start: int, *, note: str = "") -> list:
        """Lists rows."""
        return rows[start:]

    wrapped = [jsonfit.tool(tokens=200)(function) for function in (plain, awaited)]
    for original, function in zip((plain, awaited), wrapped, strict=True):
        assert inspect.signature(function) == inspect.signature(original)
        assert (function.__name__, function.__doc__) == (original.__name__, "Lists rows.")
        assert inspect.iscoroutinefunction(function) == inspect.iscoroutinefunction(original)
    text = wrapped[0](1, note="x")
    assert text == asyncio.run(wrapped[1](1))
    assert jsonfit.count(text) <= 200
    assert f'json_get(ref="{json.loads(text)["$fit"]}"' in json.loads(text)["hint"]


@pytest.mark.parametrize(
    ("result", "shown"),
    [
        ("word " * 5000 + SECRET, "word " * 5000 + "[REDACTED]"),
        (f"[INFO] {SECRET}\n", "[INFO] [REDACTED]\n"),
        ("1 2 3", "1 2 3"),
        ("", ""),
        (' {"password": "x"}', '{"password":"[REDACTED]"}'),
        (b'{"password": "x"}', '{"password":"[REDACTED]"}'),
        (None, "null"),
        (Path("notes.txt"), '"notes.txt"'),
    ],
    ids=range(8),
)
def test_each_kind_of_result(result, shown):
    assert jsonfit.tool(tokens=50)(lambda: result)() == shown


def test_the_result_passes_whole_if_the_store_fails(rows):
    with pytest.warns(RuntimeWarning, match="nothing was cut"):
        assert json.loads(jsonfit.tool(tokens=200, store=".")(lambda: rows)()) == rows


def test_the_functions_own_error_passes_and_a_generator_is_refused():
    with pytest.raises(ZeroDivisionError):
        jsonfit.tool()(lambda: 1 / 0)()
    with pytest.raises(TypeError):
        jsonfit.tool()(lambda: (yield))


def test_each_format_is_defined_and_answered(rows):
    retrieval = jsonfit.RetrievalTool()
    arguments = {"ref": jsonfit.fit(rows, tokens=200).ref, "path": "$[300].id"}
    schema = retrieval.anthropic()["input_schema"]
    assert schema["required"] == ["ref"]
    assert retrieval.openai()["function"]["parameters"] == schema
    assert retrieval.openai_responses()["parameters"] == schema

    assert retrieval.answer_anthropic({"id": "a", "input": arguments}) == {
        "type": "tool_result",
        "tool_use_id": "a",
        "content": "300",
        "is_error": False,
    }
    call = SimpleNamespace(call_id="c", arguments=json.dumps(arguments))
    assert retrieval.answer_openai(SimpleNamespace(id="b", function=call)) == {
        "role": "tool",
        "tool_call_id": "b",
        "content": "300",
    }
    assert retrieval.answer_openai_responses(call) == {
        "type": "function_call_output",
        "call_id": "c",
        "output": "300",
    }


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ('{"ref": ', "must be an object"),
        ({}, "`ref`"),
        ({"ref": "0" * 16}, "unknown"),
        ({"ref": "rows.json"}, "16 hex digits"),
        ({"ref": "0" * 16, "store": "other.db"}, "unknown argument `store`"),
    ],
)
def test_a_models_mistake_is_answered(arguments, words):
    result = jsonfit.RetrievalTool().answer_anthropic({"id": "a", "input": arguments})
    assert result["is_error"]
    assert words in result["content"]
