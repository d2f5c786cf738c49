"""`probe` with Python predicates."""

import json

import jsonfit
import pytest


def test_finds_that_nan_does_not_survive_a_round_trip():
    verdict = jsonfit.probe(
        lambda text: json.loads(json.dumps(json.loads(text))) == json.loads(text)
    )
    assert not verdict
    assert str(verdict) == "falsified\nNaN"


def test_a_true_claim_holds_within_its_bounds():
    seen = []
    verdict = jsonfit.probe(lambda text: seen.append(text) or True, bounds="bytes<=30", cases=5)
    assert (verdict.holds, str(verdict)) == (True, "holds")
    assert max(len(text.encode()) for text in seen) == 30


def test_an_exception_falsifies_and_is_the_reason():
    verdict = jsonfit.probe(lambda text: 1 / (text.count("[") < 3), bounds="depth<=8")
    assert verdict.counterexample == "[[[]]]"
    assert "ZeroDivisionError" in verdict.reason


def test_an_exception_is_a_refusal_outside_the_bounds():
    settings = {"bounds": "depth<=4", "dialect": "strict", "rejects_outside": True}
    assert jsonfit.probe(lambda text: jsonfit.inspect(text, bounds="depth<=4"), **settings)
    assert "outside" in jsonfit.probe(jsonfit.inspect, **settings).reason


def test_an_interrupt_ends_the_probe():
    def interrupted(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        jsonfit.probe(interrupted)


def test_wrong_settings_are_not_a_verdict():
    with pytest.raises(jsonfit.OptionError, match="`bounds`"):
        jsonfit.probe(bool, bounds="height<3")
    with pytest.raises(TypeError):
        jsonfit.probe("json.loads")
