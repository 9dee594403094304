"""Reading one line of headless play into a request, or refusing it whole."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from engine.events import KEY_NAMES
from engine.geometry import Vec2
from game.errors import InputError
from game.replay.replay import MOST_TICKS
from game.spelling import did_you_mean

KEY_ALIASES = {
    "return": "enter",
    "esc": "escape",
    "shift": "left shift",
    "ctrl": "left ctrl",
    "alt": "left alt",
}


class Request(NamedTuple):
    click: str | None = None
    keys: tuple[str, ...] = ()
    pointer: Vec2 | None = None
    mouse: tuple[str, ...] = ()
    wheel: float = 0.0
    text: str = ""
    move: Vec2 = (0.0, 0.0)
    ticks: int = 1
    screenshot: Path | None = None
    pieces: bool = False


def parse_request(line: bytes) -> Request:
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise InputError(f"The line is not JSON: {str(error)[:100]}") from None
    if not isinstance(fields, dict):
        raise InputError('A request is a JSON object, such as {"keys": ["w"], "ticks": 30}.')
    for name in fields:
        if name not in FIELDS:
            raise InputError(f"There is no field {name[:40]!r}.{did_you_mean(name, FIELDS)}")
    return Request(**{name: _read(name, value) for name, value in fields.items() if value is not None})


def _read(name: str, value: Any) -> Any:
    takes, fits, convert = FIELDS[name]
    if not fits(value):
        raise InputError(f"{name} takes {takes}.")
    return convert(value)


def _keys(value: list[str]) -> tuple[str, ...]:
    names = tuple(dict.fromkeys(KEY_ALIASES.get(key.lower(), key.lower()) for key in value))
    for name in names:
        if name not in KEY_NAMES.values():
            raise InputError(f"There is no key {name[:40]!r}.{did_you_mean(name, KEY_NAMES.values())}")
    return names


def _between(low: int, high: int, value: Any) -> bool:
    return type(value) in (int, float) and bool(low <= value <= high)


def _is_pair(most: int, value: Any) -> bool:
    return type(value) is list and len(value) == 2 and all(_between(-most, most, n) for n in value)


# What each field takes: in words, as a test, and how such a value is read.
FIELDS: dict[str, tuple[str, Callable[[Any], bool], Callable[[Any], Any]]] = {
    "click": ("a button's label", lambda value: type(value) is str, str),
    "keys": ("a list of names", lambda value: type(value) is list and set(map(type, value)) <= {str}, _keys),
    "pointer": ("[x, y], in pixels", lambda value: _is_pair(10**5, value), tuple),
    "mouse": (
        'a list of "left", "right" and "middle"',
        lambda value: type(value) is list and all(name in ("left", "right", "middle") for name in value),
        lambda value: tuple(f"mouse {name}" for name in dict.fromkeys(value)),
    ),
    "wheel": ("a number of notches, from -100 to 100", lambda value: _between(-100, 100, value), float),
    "text": ("a string", lambda value: type(value) is str, str),
    "move": (
        "[right, forward], each a number from -1 to 1",
        lambda value: _is_pair(1, value),
        lambda value: tuple(map(float, value)),
    ),
    "ticks": (
        f"a whole number from 0 to {MOST_TICKS}",
        lambda n: _between(0, MOST_TICKS, n) and n % 1 == 0,
        int,
    ),
    "screenshot": ("the path of a PNG file to write", lambda value: type(value) is str and value != "", Path),
    "pieces": ("true or false", lambda value: type(value) is bool, bool),
}
