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
        if name not in READERS:
            raise InputError(f"There is no field {name[:40]!r}.{did_you_mean(name, READERS)}")
    return Request(**{name: READERS[name](value) for name, value in fields.items() if value is not None})


def _require(valid: bool, rule: str) -> None:
    if not valid:
        raise InputError(rule)


def _click(value: Any) -> str:
    _require(isinstance(value, str), "click takes a button's label.")
    return str(value)


def _keys(value: Any) -> tuple[str, ...]:
    _require(
        isinstance(value, list) and all(isinstance(key, str) for key in value), "keys takes a list of names."
    )
    names = tuple(dict.fromkeys(KEY_ALIASES.get(key.lower(), key.lower()) for key in value))
    for name in names:
        if name not in KEY_NAMES.values():
            raise InputError(f"There is no key {name[:40]!r}.{did_you_mean(name, KEY_NAMES.values())}")
    return names


def _move(value: Any) -> Vec2:
    is_pair = isinstance(value, list) and len(value) == 2
    in_range = is_pair and all(type(number) in (int, float) and -1 <= number <= 1 for number in value)
    _require(in_range, "move takes [right, forward], each a number from -1 to 1.")
    return float(value[0]), float(value[1])


def _ticks(value: Any) -> int:
    whole = type(value) in (int, float) and 0 <= value <= MOST_TICKS and value == int(value)
    _require(whole, f"ticks takes a whole number from 0 to {MOST_TICKS}.")
    return int(value)


def _screenshot(value: Any) -> Path:
    _require(isinstance(value, str) and value != "", "screenshot takes the path of a PNG file to write.")
    return Path(value)


def _pieces(value: Any) -> bool:
    _require(isinstance(value, bool), "pieces takes true or false.")
    return bool(value)


READERS: dict[str, Callable[[Any], Any]] = {
    "click": _click,
    "keys": _keys,
    "move": _move,
    "ticks": _ticks,
    "screenshot": _screenshot,
    "pieces": _pieces,
}
