"""Each operation, on each kind of input."""

import dataclasses
import datetime
import decimal
import enum
import hashlib
import json
import pickle
import re
import traceback
import types
from pathlib import Path

import jsonfit
import pytest


def test_every_kind_of_input_gives_one_result(rows):
    text = json.dumps(rows, separators=(",", ":"))
    Path("rows.json").write_text(text)
    raw = text.encode()
    kinds = [text, raw, bytearray(raw), memoryview(raw), Path("rows.json"), rows, tuple(rows)]
    (fitted,) = {jsonfit.fit(data, tokens=200) for data in kinds}
    assert str(fitted) == fitted.text
    assert jsonfit.count(fitted) <= 200
    assert fitted.ref == hashlib.sha256(raw).hexdigest()[:16]
    for handle in (fitted, fitted.ref, fitted.text):
        assert jsonfit.restore(handle) == text
    assert json.loads(jsonfit.get(fitted, "$[300]").text) == rows[300]
    assert jsonfit.schema(fitted.ref) == "[{id:int,name:string};600]"
    assert json.loads(jsonfit.schema(fitted, json_schema=True))["type"] == "array"


def test_a_str_is_never_a_file_name():
    Path("rows.json").write_text("[1]")
    with pytest.raises(jsonfit.InputError):
        jsonfit.fit("rows.json")


def test_sixteen_digits_are_a_number_to_fit():
    assert jsonfit.fit("1234567890123456").text == "1234567890123456\n"


def test_the_default_budget_is_the_commands(rows):
    assert 2000 < jsonfit.count(jsonfit.fit(rows * 4)) <= 4000


def test_a_call_overrides_its_fitter_and_none_does_not(rows):
    fitter = jsonfit.Fitter(tokens=150)
    assert fitter.fit(rows, tokens=None) == jsonfit.fit(rows, tokens=150)
    assert fitter.fit(rows, tokens=300) == jsonfit.fit(rows, tokens=300)


def test_a_changed_variable_holds_from_the_next_call(rows, monkeypatch):
    fitted = jsonfit.fit(rows, tokens=200)
    monkeypatch.setenv("JSONFIT_NAMESPACE", "other")
    with pytest.raises(jsonfit.NotFoundError):
        jsonfit.restore(fitted)


def test_many_namespaces_stay_apart(rows):
    results = [jsonfit.fit([n, *rows], tokens=200, namespace=f"n{n}") for n in range(20)]
    assert jsonfit.get(results[0], "$[0]", namespace="n0").text == "0\n"
    with pytest.raises(jsonfit.NotFoundError):
        jsonfit.get(results[0], "$[0]", namespace="n19")


def test_inspect_redact_and_misses():
    inspection = jsonfit.inspect([2**60], hazards=True)
    assert set(inspection) == set(jsonfit.Inspection.__annotations__)
    assert inspection["hazards"] == [{"path": "$[0]", "kind": "unsafe_integer"}]
    assert jsonfit.redact('{ "password": "x" }') == '{ "password": "[REDACTED]" }'
    (miss,) = jsonfit.fit({"a": 1}, keep="$.b").misses
    assert "$.b" in miss


@dataclasses.dataclass
class Point:
    x: int


class Colour(enum.Enum):
    RED = "red"


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (None, "null"),
        ([10**40, -0.0, 1e300], "[10000000000000000000000000000000000000000,-0.0,1e+300]"),
        ([float("nan"), float("-inf")], "[NaN,-Infinity]"),
        ({1: "a", None: "b", 2.5: "c"}, '{"1":"a","null":"b","2.5":"c"}'),
        (["ก😀", "\ud800"], '["ก😀","\\ud800"]'),
        ([Point(1), Colour.RED, types.MappingProxyType({"a": 1})], '[{"x":1},"red",{"a":1}]'),
        ([datetime.date(2024, 1, 31), decimal.Decimal("1.50")], '["2024-01-31","1.50"]'),
    ],
    ids=range(7),
)
def test_plain_objects_keep_their_values(value, text):
    assert jsonfit.redact(value) == text


def test_nan_is_marked():
    assert json.loads(jsonfit.fit([float("nan")]).text)["data"] == [{"$num": "NaN"}]


def nested(depth):
    value = []
    for _ in range(depth - 1):
        value = [value]
    return value


def cycle():
    value = []
    value.append(value)
    return value


def test_deep_objects_and_texts_fit():
    assert jsonfit.inspect(nested(500))["depth"] == 500
    deepest = "[" * 1024 + "]" * 1024
    assert jsonfit.restore(jsonfit.fit(deepest)).strip() == deepest


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: {1: "a", "1": "b"}, "duplicate key.*allow_duplicates=True"),
        (lambda: {(1, 2): "a"}, "keys must be"),
        (lambda: [{1, 2}], "type set"),
        (lambda: [10**5000], "4300"),
        (lambda: nested(5000), "recursion limit|depth<=1024"),
        (cycle, "Circular"),
        (lambda: b"\xff[]", "UTF-8"),
        (lambda: "", "empty"),
    ],
)
def test_what_is_not_json_is_refused(make, words):
    with pytest.raises(jsonfit.InputError, match=words):
        jsonfit.fit(make())


@pytest.mark.parametrize(
    "options",
    [
        {"token": 5},
        {"tokens": -1},
        {"tokens": True},
        {"tokens": "5"},
        {"pretty": "no"},
        {"ratio": float("nan")},
        {"keep": {"a"}},
        {"keep": "$["},
        {"dialect": "yaml"},
        {"store_ttl": datetime.timedelta(days=-1)},
    ],
    ids=str,
)
def test_a_wrong_option_is_named_at_once(options):
    (name,) = options
    for make in (jsonfit.Fitter, jsonfit.tool, jsonfit.RetrievalTool):
        with pytest.raises(jsonfit.OptionError, match=f"`{name}`"):
            make(**options)


def test_a_missing_file_raises_what_open_does():
    with pytest.raises(FileNotFoundError) as caught:
        jsonfit.fit(Path("absent.json"))
    assert caught.value.filename == "absent.json"


def pickled_error(kind, call):
    with pytest.raises(kind) as caught:
        call()
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (type(copy), str(copy), vars(copy)) == (kind, str(caught.value), vars(caught.value))
    return copy


def test_errors_carry_their_details_through_pickle(rows):
    unread = pickled_error(jsonfit.InputError, lambda: jsonfit.fit("[1,\n ?]"))
    assert (unread.line, unread.column) == (2, 2)

    over = pickled_error(jsonfit.BudgetError, lambda: jsonfit.fit(rows, tokens=3))
    assert jsonfit.count(over.result) == over.tokens
    assert jsonfit.fit(rows, tokens=over.tokens).ref == over.result.ref

    failed = pickled_error(jsonfit.StoreError, lambda: jsonfit.fit(rows, tokens=200, store="."))
    assert json.loads(failed.result.text) == rows

    absent = pickled_error(jsonfit.NotFoundError, lambda: jsonfit.get({"a": 1}, "$.b"))
    assert '"a"' in str(absent)
    pickled_error(jsonfit.NotFoundError, lambda: jsonfit.restore("0" * 16))
    pickled_error(jsonfit.OptionError, lambda: jsonfit.fit("1", bare=True, lossless=True))


def test_no_error_or_repr_shows_a_secret():
    secret = "ghp_" + "a1B2" * 9
    calls = [
        lambda: jsonfit.fit({secret: object()}),
        lambda: jsonfit.fit(f'["{secret}'),
        lambda: jsonfit.fit("1", tokens=secret),
    ]
    for call in calls:
        with pytest.raises(jsonfit.Error) as caught:
            call()
        assert secret not in "".join(traceback.format_exception(caught.value))
    assert secret not in repr(jsonfit.Fitter(redact_pattern=secret))


def test_a_jq_program_runs_in_a_child_that_imports_nothing_from_here(rows):
    Path("_native.py").write_text("raise SystemExit(9)")
    with pytest.raises(jsonfit.InputError, match="recurses"):
        jsonfit.get(rows, jq="def f: 1 + f; f")
    with pytest.raises(jsonfit.OptionError, match="give it as jq="):
        jsonfit.get(rows, ". | length")
    assert jsonfit.get(rows, jq="length").text == "600\n"
    assert '"nmae" was never found' in jsonfit.get(rows, jq=".[0].nmae").notes[0]


def test_view_reads_any_format(rows):
    table = "id,name\n" + "".join(f"{row['id']},{row['name']}\n" for row in rows)
    view = jsonfit.view(table, tokens=200)
    assert view.text.startswith(f"# jsonfit {view.ref}: CSV as JSON.")
    assert jsonfit.count(view) <= 200
    assert jsonfit.restore(view.text) == table
    assert json.loads(jsonfit.get(view, "$[300]").text) == rows[300]
    assert jsonfit.get(view, "$[100:]", view=True, tokens=200).text.startswith("# jsonfit ")
    assert jsonfit.view(b"make: done").text == "make: done\n"
    with pytest.raises(jsonfit.InputError, match="view reads any input"):
        jsonfit.fit(table)


def test_pages_keep_one_ref_and_take_the_offset_of_a_hint(rows):
    first = jsonfit.get(rows, "$[40:]", tokens=200)
    offset = re.search(r'offset[ ="]+(\d+)', json.loads(first.text)["hint"])[1]
    second = jsonfit.get(first, offset=offset, tokens=200)
    assert second.ref == first.ref
    assert f'{{"$skip":"0:{offset}"}}' in second.text
    assert jsonfit.get(first, offset=int(offset), tokens=200).text == second.text
