"""From TOML values to dataclasses. Each field's type says what it accepts, so no kind is named here."""

import re
import unicodedata
from collections.abc import Callable, Collection
from dataclasses import MISSING, fields
from functools import cache, lru_cache
from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from game.courses.field_hints import KIND_REMEDIES, key_remedy, suggest
from game.courses.problems import CourseError, PieceRef, Problem, invalid
from game.palette import PALETTE, Color
from game.pieces import KINDS
from game.pieces.piece import Piece
from game.sim.limits import WORLD_METRES, Name, Within

MOST_ITEMS = 20_000  # in any list, the pieces included
ANY_SIZE = Within(-WORLD_METRES, WORLD_METRES)  # for a number that declares no limits
NAME_LETTERS = 80
TEXT_LETTERS = 400
FILE_KEYS = {"pieces": "piece"}  # fields that go by another name in a file
SPELLINGS = {"colour": "color", "grey": "gray", "checkers": "chequers"}
CONTROLS = re.compile(r"\r\n|[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
HEX_COLOR = re.compile(r"#([0-9a-f]{3}|[0-9a-f]{6})")
# When one of these keys has a value of the wrong shape, its own problem gives an example of the right one.
WRONG_SHAPES = {"not_a_table", "not_a_list", "not_a_vector", "not_a_number", "not_text"}
EXAMPLES = {
    "path": "not_a_path",
    "turn": "not_a_turn",
    "points": "not_points",
    "axis": "not_an_axis",
    "to": "not_an_id",
}

Reader = Callable[[Any], Any]  # checks a TOML value and converts it, or raises CourseError


@lru_cache(maxsize=1024)
def canonical(name: str) -> str:
    """A key or a choice in its standard spelling: lower case, with underscores."""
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


@cache
def table_reader(record: type, *skipped: str) -> Reader:
    """The reader of a table as a dataclass. The `skipped` keys are the caller's to read."""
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
                    _place_under(key, error.problem)
                    raise
            elif key not in skipped:
                raise invalid("unknown_key", key=key, detail=key_remedy(key, [*skipped, *readers]))
        for name in required:
            if name not in values:
                hint = repr(hints[name])
                example = "[[x, y, z]]" if "..." in hint else "[x, y, z]" if "tuple" in hint else "..."
                raise invalid("missing_key", name, name=name, example=example)
        return record(**values)

    return read


def _place_under(key: str, problem: Problem) -> None:
    """Add a key to the front of the field of a problem that was found in its value."""
    if key in EXAMPLES and problem.code in WRONG_SHAPES and problem.field in ((), (0,)):
        problem.code = EXAMPLES[key]
    if not problem.piece:
        problem.field = key, *problem.field


def _table(table: Any) -> dict[str, Any]:
    """A table with its keys in their standard spelling."""
    if not isinstance(table, dict):
        raise invalid("not_a_table", value=table)
    respelled = {}
    for key, value in table.items():
        name = canonical(key)
        if name in respelled:
            raise invalid("same_key", first=next(k for k in table if canonical(k) == name), second=key)
        respelled[name] = value
    return respelled


def value_reader(hint: Any, name: str, limits: Within = ANY_SIZE) -> Reader:
    """The reader for a field with this type and name."""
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
        return lambda value: _vector(value, len(parts), limits)
    if hint is float:
        return lambda value: _number(value, limits)
    if hint is int:
        return lambda value: _whole(value, limits)
    if name in ("name", "title", "author"):
        return lambda value: _text(value, NAME_LETTERS)
    if hint is str:
        return _lines if name == "text" else _text
    return _boolean if hint is bool else table_reader(hint)


def _pieces(tables: Any) -> tuple[Piece, ...]:
    if not isinstance(tables, list):
        raise invalid("not_pieces")
    if len(tables) > MOST_ITEMS:
        raise invalid("too_many_pieces", most=MOST_ITEMS, count=len(tables))
    pieces = []
    for index, table in enumerate(tables):
        kind = ""
        try:
            kind = _kind(table)
            record: type = KINDS[kind]
            piece = table_reader(record, "kind")(table)
            if broken_rule := piece.problem():
                field, text = broken_rule
                raise invalid("piece_rule", field, text=text)
        except CourseError as error:
            error.problem.piece = PieceRef(index, kind)
            raise
        pieces.append(piece)
    return tuple(pieces)


def _kind(table: Any) -> str:
    """The kind that a piece's table names."""
    table = table if isinstance(table, dict) and "kind" in table else _table(table)
    if "kind" not in table and "type" in table:
        raise invalid("unknown_key", key="type", detail=Problem("did_you_mean", name="kind"))
    if "kind" not in table:
        raise invalid("missing_kind", "kind")
    value = table["kind"]
    try:
        if remedy := KIND_REMEDIES.get(canonical(_text(value))):
            raise invalid("unknown_choice", value=value, detail=Problem(remedy))
        return _choice(value, KINDS)
    except CourseError as error:
        _place_under("kind", error.problem)
        raise


def _list_reader(read_item: Reader) -> Reader:
    def read(items: Any) -> tuple[Any, ...]:
        if not isinstance(items, list) or len(items) > MOST_ITEMS:
            raise invalid("not_a_list", most=MOST_ITEMS, value=items)
        values = []
        for index, item in enumerate(items):
            try:
                values.append(read_item(item))
            except CourseError as error:
                error.problem.field = index, *error.problem.field
                raise
        return tuple(values)

    return read


def _vector(value: Any, count: int, limits: Within) -> tuple[float, ...]:
    if not isinstance(value, list) or len(value) != count:
        code = "long_vector" if isinstance(value, list) and len(value) > count else "not_a_vector"
        raise invalid(code, count=count, example=[1] * count, value=value)
    return tuple([_number(number, limits) for number in value])


def _number(value: Any, limits: Within) -> float:
    if type(value) is not float and type(value) is not int:  # `isinstance` would let true and false in
        raise invalid("quoted_number" if isinstance(value, str) else "not_a_number", value=value)
    if not limits[0] <= value <= limits[1]:  # nan fails this too
        raise invalid("out_of_range", limits=limits, value=value)
    return value + 0.0  # also turns -0.0 into 0.0


def _whole(value: Any, limits: Within) -> int:
    if not _number(value, limits).is_integer():
        raise invalid("not_whole", value=value)
    return int(value)


def _boolean(value: Any) -> bool:
    if not isinstance(value, bool):
        raise invalid("not_a_boolean", value=value)
    return value


def _text(value: Any, most_letters: int = TEXT_LETTERS) -> str:
    if not isinstance(value, str):
        raise invalid("not_text", value=value)
    if len(value) > most_letters:
        raise invalid("long_text", count=len(value), most=most_letters)
    return CONTROLS.sub(" ", value)


def _lines(value: Any) -> str:
    """Text that keeps its line breaks."""
    _text(value)
    return "\n".join(map(_text, value.splitlines()))


def _name(value: Any) -> str:
    """An id or a signal, normalised so that two names that look the same are the same."""
    return " ".join(unicodedata.normalize("NFC", _text(value, NAME_LETTERS)).split())


def _choice(value: Any, options: Collection[str]) -> str:
    name = canonical(_text(value))
    if name not in options:
        raise invalid("unknown_choice", value=value, detail=suggest(name, options))
    return name


def _color(value: Any) -> str:
    if not isinstance(value, str):
        raise invalid("not_a_color", value=value)
    name = canonical(_text(value))
    if name in PALETTE:
        return name
    if HEX_COLOR.fullmatch(name):
        return name if len(name) == 7 else "#" + "".join(digit * 2 for digit in name[1:])
    if name.startswith("#") or HEX_COLOR.fullmatch("#" + name):
        raise invalid("bad_hex_color", value=value)
    raise invalid("unknown_color", value=value, detail=suggest(name, [*PALETTE, "#rrggbb"]))
