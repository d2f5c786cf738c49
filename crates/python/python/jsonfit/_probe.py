"""Tests a claim about Python code on hazardous JSON."""

from collections.abc import Callable
from dataclasses import dataclass

from . import _native
from ._options import Dialect, encoded


@dataclass(frozen=True)
class Verdict:
    """What a probe found. It is true if the claim holds, and `str()` is the command's output."""

    counterexample: str | None = None
    """The smallest document that was found to falsify the claim."""
    reason: str | None = None
    """What happened on that document."""

    @property
    def holds(self) -> bool:
        return self.counterexample is None

    def __bool__(self) -> bool:
        return self.holds

    def __str__(self) -> str:
        return "holds" if self.holds else f"falsified\n{self.counterexample}"


def probe(
    predicate: Callable[[str], object],
    *,
    bounds: str | None = None,
    dialect: Dialect | None = None,
    seed: int | None = None,
    cases: int | None = None,
    rejects_outside: bool = False,
) -> Verdict:
    """Tests that `predicate` is true of the text of every document within the bounds.

    An `Exception` from it counts as false. With `rejects_outside`, it must also be false of the
    documents one past each bound.
    """
    if not callable(predicate):
        raise TypeError("the predicate must be callable")
    raised: dict[str, str] = {}

    def holds(text: str) -> bool:
        try:
            return bool(predicate(text))
        except Exception as error:
            raised[text] = f"the predicate raised {type(error).__name__}: {error}"
            return False

    options = {
        "bounds": bounds,
        "dialect": dialect,
        "seed": seed,
        "cases": cases,
        "rejects_outside": rejects_outside,
    }
    found = _native.probe(holds, encoded(options))
    if found is None:
        return Verdict()
    counterexample, reason = found
    return Verdict(counterexample, raised.get(counterexample, reason))
