"""From TOML values to dataclasses. Each field's type says what it accepts, so no kind is named here."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable
from dataclasses import MISSING, fields, is_dataclass, replace
from functools import cache, lru_cache, partial
from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from game.courses.design import ENTRY_KINDS, MOST_ITEMS, Key, NameTable, Repeatable, field_values, repeatable
from game.courses.field_hints import key_remedy, suggest
from game.courses.problems import CourseError, PieceRef, invalid
from game.palette import PALETTE, Color
from game.pieces.piece import Piece
from game.sim.limits import WORLD_METRES, Name, Names, Within, unlisted

ANY_SIZE = Within(-WORLD_METRES, WORLD_METRES)  # for a number that declares no limits
MOST_NAMES = 400  # of prefabs, and of colours
NAME_LETTERS = 80
TEXT_LETTERS = 400
FILE_KEYS = {"pieces": "piece", "prefabs": "prefab"}  # fields that go by another name in a file
SPELLINGS = {"colour": "color", "colours": "colors", "grey": "gray", "checkers": "chequers"}
SPELLINGS |= {"zip_line": "zipline", "power_up": "powerup"}
CONTROLS = re.compile(r"\r\n|[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
HEX_COLOR = re.compile(r"#([0-9a-f]{3}|[0-9a-f]{6})")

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
def field_readers(record: type) -> dict[str, Reader]:
    """The reader of each of a dataclass's fields."""
    hints = get_type_hints(record, include_extras=True)
    return {field.name: value_reader(hints[field.name], field.name) for field in fields(record)}


@cache
def table_reader(record: type, *skipped: str) -> Reader:
    """The reader of a table as a dataclass. The `skipped` keys are the caller's to read."""
    readers = {FILE_KEYS.get(name, name): (name, read) for name, read in field_readers(record).items()}
    required = [f.name for f in fields(record) if f.default is MISSING]

    def read(table: Any) -> Any:
        values = {}
        for key, value in _table(table).items():
            if key in readers:
                name, read_value = readers[key]
                values[name] = _read_at(key, read_value, value)
            elif key not in skipped:
                raise invalid("unknown_key", key=key, detail=key_remedy(key, [*skipped, *readers]))
        for name in required:
            if name not in values:
                raise invalid("missing_key", name, name=name)
        return record(**values)

    return read


def _read_at(step: str | int, read: Reader, value: Any) -> Any:
    """Read the value under a key or an index, and put that in front of the field of any problem in it."""
    try:
        return read(value)
    except CourseError as error:
        if not error.problem.piece:  # a piece's fields start from the piece
            error.problem.field = step, *error.problem.field
        raise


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
    if hint == Names:
        return _names
    if hint == Key:
        return _key
    if origin is NameTable:
        return partial(_name_table, _color if parts[0] == Color else _key, value_reader(parts[0], name))
    if origin is Annotated:
        return value_reader(parts[0], name, parts[1])
    if origin in (Union, UnionType):  # TOML has no None: leaving the key out gives that
        return value_reader(parts[0], name, limits)
    if origin is Literal:
        return partial(_choice, parts)
    if origin is tuple and parts[-1] is ...:
        return _pieces if parts[0] is Piece else partial(_list, value_reader(parts[0], name, limits))
    if origin is tuple:
        return partial(_vector, len(parts), limits)
    if hint is float:
        return partial(_number, limits)
    if hint is int:
        return partial(_whole, limits)
    if name in ("name", "title", "author"):
        return partial(_text, most_letters=NAME_LETTERS)
    if hint is str:
        return _lines if name == "text" else _text
    return _boolean if hint is bool else table_reader(hint)


def _pieces(tables: Any) -> tuple[Piece, ...]:
    if not isinstance(tables, list):
        raise invalid("not_pieces")
    if len(tables) > MOST_ITEMS:
        raise invalid("too_many_pieces", most=MOST_ITEMS, count=len(tables))
    pieces: list[Piece] = []
    for index, table in enumerate(tables):
        kind = ""
        try:
            kind = _kind(table)
            is_repeated = "repeat" in map(canonical, table)
            record: type = repeatable(kind) if is_repeated else ENTRY_KINDS[kind]
            piece = table_reader(record, "kind")(table)
            _check_rules(piece)
        except CourseError as error:
            follows_copies = any(isinstance(piece, Repeatable) for piece in pieces)
            error.problem.piece = PieceRef(index, kind, "" if follows_copies else None)
            raise
        pieces.append(piece)
    return tuple(pieces)


def check_fields(piece: Piece, names: Iterable[str]) -> None:
    """Raise CourseError unless a file could hold these fields of a piece that was not read from one."""
    record: type = type(piece)
    readers = field_readers(record)
    for name in names:
        if value := getattr(piece, name, None):
            _read_at(name, readers[name], as_read(value))
    _check_rules(piece)


def as_read(value: Any) -> Any:
    """A field's value as TOML would give it: with lists for tuples, and tables for dataclasses."""
    if isinstance(value, tuple):
        return [item if isinstance(item, float) else as_read(item) for item in value]
    if is_dataclass(value):
        return {name: as_read(item) for name, item in field_values(value).items() if item is not None}
    return value


def _check_rules(piece: Piece) -> None:
    if broken_rule := piece.problem():
        raise invalid("piece_rule", broken_rule.field, rule=broken_rule.code, text=broken_rule.text)


def _name_table(read_key: Reader, read_value: Reader, table: Any) -> NameTable[Any]:
    """A table of colours or of prefabs."""
    if isinstance(table, dict) and len(table) > MOST_NAMES:
        raise invalid("too_many_names", most=MOST_NAMES, count=len(table))
    named = NameTable[Any]()
    for key, value in _table(table).items():
        try:
            named[read_key(key)] = _read_at(key, read_value, value)
        except CourseError as error:
            if error.problem.piece:
                error.problem.piece = replace(error.problem.piece, prefab=key)
            raise
    return named


def _kind(table: Any) -> str:
    """The kind that a piece's table names."""
    table = table if isinstance(table, dict) and "kind" in table else _table(table)
    if "kind" not in table:
        raise invalid("missing_copy_kind" if table.keys() & {"use", "prefab"} else "missing_kind", "kind")
    return str(_read_at("kind", partial(_choice, ENTRY_KINDS), table["kind"]))


def _list(read_item: Reader, items: Any) -> tuple[Any, ...]:
    if not isinstance(items, list) or len(items) > MOST_ITEMS:
        raise invalid("not_a_list", most=MOST_ITEMS, value=items)
    return tuple(_read_at(index, read_item, item) for index, item in enumerate(items))


def _vector(count: int, limits: Within, value: Any) -> tuple[float, ...]:
    if not isinstance(value, list) or len(value) != count:
        code = "long_vector" if isinstance(value, list) and len(value) > count else "not_a_vector"
        raise invalid(code, count=count, example=[1] * count, value=value)
    return tuple([_number(limits, number) for number in value])


def _number(limits: Within, value: Any) -> float:
    if type(value) is not float and type(value) is not int:  # `isinstance` would let true and false in
        raise invalid("quoted_number" if isinstance(value, str) else "not_a_number", value=value)
    if not limits[0] <= value <= limits[1]:  # nan fails this too
        raise invalid("out_of_range", limits=limits, value=value)
    return value + 0.0  # also turns -0.0 into 0.0


def _whole(limits: Within, value: Any) -> int:
    if not _number(limits, value).is_integer():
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


def _names(value: Any) -> str | tuple[str, ...]:
    """One signal, or a list of them."""
    return unlisted(_list(_name, value)) if isinstance(value, list) else _name(value)


def _key(value: Any) -> str:
    """The name of a prefab or a colour."""
    name = canonical(_name(value))
    if not name:
        raise invalid("empty_name")
    return name


def _choice(options: Collection[str], value: Any) -> str:
    name = canonical(_text(value))
    if name not in options:
        raise invalid("unknown_choice", value=value, detail=suggest(name, options))
    return name


def _color(value: Any) -> str:
    """A hex colour, or a name. Whether a name stands for anything is found when the course is expanded."""
    if not isinstance(value, str):
        raise invalid("not_a_color", value=value)
    if value in PALETTE:
        return value
    name = canonical(_name(value))
    if HEX_COLOR.fullmatch(name):
        return name if len(name) == 7 else "#" + "".join(digit * 2 for digit in name[1:])
    if name.startswith("#") or not name:
        raise invalid("bad_hex_color", value=value)
    return name
