"""Reading one line of headless play into a request, or refusing it whole."""

import json
from collections.abc import Collection
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct, ValidationError, convert

from engine.events import KEY_NAMES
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
MOUSE_BUTTONS = ("left", "right", "middle")

Pixel = Annotated[float, Meta(ge=-100_000, le=100_000)]
Tilt = Annotated[float, Meta(ge=-1, le=1)]


class Request(Struct):
    """One line of a script. docs/commands.md says what each field does."""

    click: str | None = None
    keys: tuple[str, ...] = ()
    pointer: tuple[Pixel, Pixel] | None = None
    mouse: tuple[str, ...] = ()
    wheel: Annotated[float, Meta(ge=-100, le=100)] = 0.0
    text: str = ""
    move: tuple[Tilt, Tilt] = (0.0, 0.0)
    ticks: Annotated[int, Meta(ge=0, le=MOST_TICKS)] = 1
    screenshot: Path | None = None
    pieces: bool = False


FIELDS = Request.__struct_fields__


def parse_request(line: bytes) -> Request:
    """The request on a line, with keys and mouse buttons under the engine's names. Raises InputError."""
    try:
        fields = json.loads(line, parse_float=_number)
    except (ValueError, RecursionError) as error:
        raise InputError(f"The line is not JSON: {str(error)[:100]}") from None
    if not isinstance(fields, dict):
        raise InputError('A request is a JSON object, such as {"keys": ["w"], "ticks": 30}.')
    _check_names("field", fields, FIELDS)
    given = {name: value for name, value in fields.items() if value is not None}
    try:
        request = convert(given, Request, dec_hook=_path)
    except ValidationError as error:
        raise InputError(f"A field is wrong: {error}.") from None
    request.keys = tuple(dict.fromkeys(KEY_ALIASES.get(key.lower(), key.lower()) for key in request.keys))
    _check_names("key", request.keys, KEY_NAMES.values())
    _check_names("mouse button", request.mouse, MOUSE_BUTTONS)
    request.mouse = tuple(f"mouse {name}" for name in dict.fromkeys(request.mouse))
    return request


def _number(text: str) -> float:
    """A script may write a whole number as 9.0."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _path(_: type, value: object) -> Path:
    if not isinstance(value, str) or not value:
        raise ValueError("Expected the path of a PNG file to write")
    return Path(value)


def _check_names(kind: str, names: Collection[str], known: Collection[str]) -> None:
    for name in names:
        if name not in known:
            raise InputError(f"There is no {kind} {name[:40]!r}.{did_you_mean(name, known)}")
