"""From TOML values to dataclasses. Each field's type says what it accepts, so no kind is named here."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import MISSING, fields
from functools import cache, lru_cache
from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from game.courses.field_hints import EXAMPLES, KEY_ADVICE, KIND_ADVICE
from game.courses.plan import CameraPlan, Plan, Sky
from game.errors import Excerpt
from game.palette import PALETTE, Color
from game.pieces import KINDS
from game.pieces.piece import Piece
from game.sim.limits import WORLD_METRES, Name, Within
from game.sim.physics import Physics
from game.spelling import nearest

MOST_ITEMS = 20_000  # in any list, the pieces included
ANY_SIZE = Within(-WORLD_METRES, WORLD_METRES)  # for a number that declares no limits
NAME_LETTERS = 80
TEXT_LETTERS = 400
FILE_KEYS = {"pieces": "piece"}  # fields that go by another name in a file
TABLES: dict[str, type] = {"physics": Physics, "sky": Sky, "camera": CameraPlan}
SPELLINGS = {"colour": "color", "grey": "gray", "checkers": "chequers"}
SYNONYMS = {"block": "platform", "lava": "hazard", "spinner": "sweeper", "goal": "finish", "spring": "bounce"}
SYNONYMS |= {"pos": "position", "scale": "size", "rotation": "yaw", "rotate": "yaw", "angle": "yaw"}
SYNONYMS |= {"truss": "ladder", "portal": "teleporter", "wind": "fan", "target": "to"}
CONTROLS = re.compile(r"\r\n|[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
HEX_COLOR = re.compile(r"#([0-9a-f]{3}|[0-9a-f]{6})")

Read = Callable[[Any], Any]


class CourseError(Exception):
    """A value that does not fit its field. `where` gains a step at each level that it rises through."""

    def __init__(self, problem: str, *where: str, key: str = "", excerpt: Excerpt | None = None) -> None:
        self.problem = problem
        self.where = list(where)
        self.excerpt = excerpt
        self.key = key  # an unknown one, which `where` cannot hold
        self.is_misshapen = problem.startswith("expected ") and ";" not in problem


@lru_cache(maxsize=1024)
def tidy(name: str) -> str:
    """A key or a choice in its one true spelling."""
    name = "_".join(unicodedata.normalize("NFKC", name[:TEXT_LETTERS]).lower().replace("-", " ").split())
    return SPELLINGS.get(name, name)


def shown(value: Any) -> str:
    """A value as an error may quote it: short, however long it is."""
    if isinstance(value, list):
        return f"a list of {len(value)}"
    if isinstance(value, dict):
        return "a table"
    if isinstance(value, str):
        return f'"{value[:40]}{"..." * (len(value) > 40)}"'
    return "such a huge number" if isinstance(value, int) and abs(value) > 1e18 else str(value).lower()


def suggest(name: str, options: Iterable[str]) -> str:
    names = list(options)
    meant = SYNONYMS[name] if SYNONYMS.get(name) in names else nearest(name, names)
    return f'did you mean "{meant}"?' if meant else f"use one of: {', '.join(names)}"


@cache
def table_reader(record: type, *besides: str) -> Read:
    """Reads a table as a dataclass. The keys named in `besides` are the caller's to read."""
    hints = get_type_hints(record, include_extras=True)
    readers = {
        FILE_KEYS.get(f.name, f.name): (f.name, value_reader(hints[f.name], f.name)) for f in fields(record)
    }
    required = [f.name for f in fields(record) if f.default is MISSING and f.default_factory is MISSING]

    def read(table: Any) -> Any:
        values = {}
        for key, value in _table(table).items():
            if key in readers:
                name, read_value = readers[key]
                try:
                    values[name] = read_value(value)
                except CourseError as error:
                    if key not in FILE_KEYS.values() or not error.where:
                        error.where.insert(0, key)
                    if key in EXAMPLES and error.where[1:] in ([], ["item 1"]) and error.is_misshapen:
                        error.problem = EXAMPLES[key]
                    raise
            elif key not in besides:
                raise CourseError(
                    f"unknown key {shown(key)}; {_key_remedy(key, [*besides, *readers])}", key=key
                )
        for name in required:
            if name not in values:
                hint = repr(hints[name])
                example = "[[x, y, z]]" if "..." in hint else "[x, y, z]" if "tuple" in hint else "..."
                raise CourseError(f"it is missing; add {name} = {example}", name)
        return record(**values)

    return read


def _key_remedy(key: str, known: list[str]) -> str:
    if advice := next((advice for own, advice in KEY_ADVICE.get(key, ()) if own in known), None):
        return advice
    if key in (field.name for field in fields(Plan) if field.name not in FILE_KEYS):
        return "if it is for the whole course, move it above the first line in [brackets]"
    tables = {f.name: table for table, record in TABLES.items() for f in fields(record)}
    if "format" in known and key in tables:
        return f"move it under a line [{tables[key]}]"
    if "kind" not in known and key == "pivot":
        return "it belongs to the piece, on a line of its own"
    if "format" in known and key in KINDS:
        return f'write [[piece]], and under it kind = "{key}"'
    if "kind" not in known and "offset" not in known and key in ("kind", "position", "size", "motion"):
        return f"{key} = ... belongs to a piece, under a line [[piece]]"
    return suggest(key, known)


def _table(table: Any) -> dict[str, Any]:
    if not isinstance(table, dict):
        raise CourseError(f"expected a table, such as {{ key = value }}, not {shown(table)}")
    tidied = {tidy(key): value for key, value in table.items()}
    if len(tidied) < len(table):
        seen: dict[str, str] = {}
        for key in table:
            if (first := seen.setdefault(tidy(key), key)) != key:
                raise CourseError(f"{shown(first)} and {shown(key)} are the same key; keep one")
    return tidied


def value_reader(hint: Any, name: str, limits: Within = ANY_SIZE) -> Read:
    origin = get_origin(hint)
    parts = get_args(hint)
    if hint == Color:
        return _color
    if hint == Name:
        return _name
    if origin is Annotated:
        return value_reader(parts[0], name, parts[1])
    if origin in (Union, UnionType):  # TOML has no None: leaving the key out gives that
        return value_reader(parts[0], name, limits)
    if origin is Literal:
        return lambda value: _choice(value, parts)
    if origin is tuple and parts[-1] is ...:
        return _pieces if parts[0] is Piece else _list_reader(value_reader(parts[0], name, limits))
    if origin is tuple:
        return _vector_reader(len(parts), limits)
    plain: dict[type, Read] = {
        float: lambda value: _number(value, limits),
        int: lambda value: _whole(value, limits),
        str: _lines
        if name == "text"
        else lambda value: _text(
            value, NAME_LETTERS if name in ("name", "title", "author") else TEXT_LETTERS
        ),
        bool: _truth,
    }
    return plain.get(hint) or table_reader(hint)


def piece_label(index: int, kind: str = "") -> str:
    """Pieces are counted from 1, in the order of the file."""
    return f"piece {index + 1} ({kind})" if kind else f"piece {index + 1}"


def labelled_piece(words: str) -> int | None:
    """The index of the first piece that `piece_label` has named in these words."""
    found = re.search(r"(?:^|(?:inside|above|same as) )piece ([0-9]+)(?: \(\w+\)|$)", words)
    return int(found[1]) - 1 if found else None


def too_many_pieces(count: int) -> CourseError:
    return CourseError(f"a course can have {MOST_ITEMS:,} pieces, and this has {count:,}; remove some")


def _pieces(tables: Any) -> tuple[Piece, ...]:
    if not isinstance(tables, list):
        raise CourseError("start each piece with a line [[piece]], in double brackets")
    if len(tables) > MOST_ITEMS:
        raise too_many_pieces(len(tables))
    pieces = []
    for index, table in enumerate(tables):
        kind = ""
        try:
            kind = _kind(table)
            record: type = KINDS[kind]
            piece = table_reader(record, "kind")(table)
            if problem := piece.problem():
                raise CourseError(problem[1], problem[0])
        except CourseError as error:
            error.where.insert(0, piece_label(index, kind))
            raise
        pieces.append(piece)
    return tuple(pieces)


def _kind(table: Any) -> str:
    table = table if isinstance(table, dict) and "kind" in table else _table(table)
    if "kind" not in table and "type" in table:
        raise CourseError('unknown key "type"; did you mean "kind"?', key="type")
    if "kind" not in table:
        raise CourseError('it is missing; add a line such as kind = "platform"', "kind")
    try:
        if advice := KIND_ADVICE.get(tidy(_text(table["kind"], TEXT_LETTERS))):
            raise CourseError(f"{shown(table['kind'])} is unknown; {advice}")
        return _choice(table["kind"], KINDS)
    except CourseError as error:
        raise CourseError(error.problem, "kind") from None


def _list_reader(read_item: Read) -> Read:
    def read(items: Any) -> tuple[Any, ...]:
        if not isinstance(items, list) or len(items) > MOST_ITEMS:
            raise CourseError(f"expected a list of up to {MOST_ITEMS:,} items, not {shown(items)}")
        values: list[Any] = []
        try:
            for item in items:
                values.append(read_item(item))
        except CourseError as error:
            error.where.insert(0, f"item {len(values) + 1}")
            raise
        return tuple(values)

    return read


def _vector_reader(count: int, limits: Within) -> Read:
    def read(value: Any) -> tuple[float, ...]:
        if not isinstance(value, list) or len(value) != count:
            too_long = isinstance(value, list) and len(value) > count
            advice = "; write any decimal with a point, as in 0.5" * too_long
            raise CourseError(f"expected {count} numbers, such as {[1] * count}, not {shown(value)}{advice}")
        return tuple([_number(number, limits) for number in value])

    return read


def _number(value: Any, limits: Within) -> float:
    if type(value) is not float and type(value) is not int:  # `isinstance` would let true and false in
        raise CourseError(
            f"expected a number, not {shown(value)}{'; drop the quotes' * isinstance(value, str)}"
        )
    if not limits[0] <= value <= limits[1]:  # nan fails this too
        raise CourseError(f"use a number from {limits.low:g} to {limits.high:g}, not {shown(value)}")
    return value + 0.0  # also turns -0.0 into 0.0


def _whole(value: Any, limits: Within) -> int:
    if not _number(value, limits).is_integer():
        raise CourseError(f"expected a whole number, not {shown(value)}")
    return int(value)


def _truth(value: Any) -> bool:
    if not isinstance(value, bool):
        raise CourseError(f"expected true or false, without quotes, not {shown(value)}")
    return value


def _text(value: Any, most_letters: int) -> str:
    if not isinstance(value, str):
        raise CourseError(f"expected text in quotes, not {shown(value)}")
    if len(value) > most_letters:
        raise CourseError(f"it is {len(value):,} characters long; shorten it to {most_letters}")
    return CONTROLS.sub(" ", value)


def _lines(value: Any) -> str:
    """Text that keeps its line breaks."""
    _text(value, TEXT_LETTERS)
    return "\n".join(CONTROLS.sub(" ", line) for line in value.splitlines())


def _name(value: Any) -> str:
    """Two names that look the same are the same."""
    return " ".join(unicodedata.normalize("NFC", _text(value, NAME_LETTERS)).split())


def _choice(value: Any, options: Iterable[str]) -> str:
    name = tidy(_text(value, TEXT_LETTERS))
    if name not in options:
        raise CourseError(f"{shown(value)} is unknown; {suggest(name, options)}")
    return name


def _color(value: Any) -> str:
    if not isinstance(value, str):
        raise CourseError(f'expected a colour in quotes, such as "red" or "#ff8800", not {shown(value)}')
    name = tidy(_text(value, TEXT_LETTERS))
    if name in PALETTE:
        return name
    if HEX_COLOR.fullmatch(name):
        return name if len(name) == 7 else "#" + "".join(digit * 2 for digit in name[1:])
    if name.startswith("#") or HEX_COLOR.fullmatch("#" + name):
        raise CourseError(f'{shown(value)} is not a colour; write # and six hex digits, such as "#ff8800"')
    raise CourseError(f"{shown(value)} is not a colour; {suggest(name, [*PALETTE, '#rrggbb'])}")
