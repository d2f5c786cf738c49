"""No name or keyword of the last release is gone. `released.txt` is that release's `surface()`."""

import inspect
from pathlib import Path

import jsonfit


def keywords(name, function):
    parameters = inspect.signature(function).parameters.values()
    return [f"{name}({each.name}=)" for each in parameters if each.name != "self"]


def members(name, cls):
    """A class's methods with their keywords, and its fields or keys."""
    inherited = {
        member for base in (dict, Exception) if base in cls.__mro__ for member in dir(base)
    }
    for member, value in inspect.getmembers(cls):
        is_public = not member.startswith("_") and member not in inherited
        if is_public:
            yield f"{name}.{member}"
        if inspect.isfunction(value) and (is_public or member == "__init__"):
            yield from keywords(f"{name}.{member}", value)
    yield from (f"{name}.{field}" for field in inspect.get_annotations(cls))


def surface():
    """Each public name, member and keyword. Those of `**options` are the keys of `Options`."""
    found = set(jsonfit.__all__)
    for name in jsonfit.__all__:
        value = getattr(jsonfit, name)
        if inspect.isclass(value):
            found.update(members(name, value))
        elif callable(value):
            found.update(keywords(name, value))
    return found


def test_nothing_released_is_gone():
    released = Path(__file__).with_name("released.txt").read_text("utf-8").splitlines()
    assert set(released) - surface() == set()
