"""What each field of a piece or a course holds, read from its type. So a new kind needs no editor code."""

from collections.abc import Callable, Mapping
from dataclasses import is_dataclass, replace
from functools import cache
from types import UnionType
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, Union, get_args, get_origin, get_type_hints

from game.courses.design import Key, NameTable, Place
from game.courses.problems import CourseError, Problem
from game.courses.schema import as_read, value_reader
from game.editor.messages import editor_text
from game.errors import InputError
from game.palette import Color
from game.pieces.piece import Piece
from game.sim.limits import Names, Within

ValueType = Literal[
    "number", "vector", "points", "text", "names", "color", "choice", "choices", "switch", "table", "colors",
    "places",
]  # fmt: skip
FieldPath = tuple[str | int, ...]  # the path to a nested value, such as ("path", "points", 0)

PLAIN: dict[object, ValueType] = {
    float: "number",
    int: "number",
    str: "text",
    bool: "switch",
    Color: "color",
    Names: "names",
}


class Field(NamedTuple):
    """One field of a piece or a course: how it is shown, and how a new value is checked."""

    name: str
    value_type: ValueType
    read: Callable[[Any], Any]  # the course file's own reader, so the same values are refused
    limits: Within | None = None
    choices: tuple[str, ...] = ()
    optional: bool = False
    table: type | None = None

    def checked(self, value: Any) -> Any:
        """The value as a file would give it back. Raises InputError."""
        if is_dataclass(value):
            return replace(value, **{n: f.checked(getattr(value, n)) for n, f in fields_of(value).items()})  # type: ignore[type-var]
        try:
            return None if value is None and self.optional else self.read(as_read(value))
        except CourseError as error:
            error.problem.field = (self.name,)
            raise InputError(editor_text(error.problem)) from None


NAME = Field("name", "text", value_reader(Key, "name"))  # of a prefab or a colour


def title(name: str) -> str:
    """A prefab's or a colour's name, as the editor shows it."""
    return name.replace("_", " ")


def fields_of(record: object) -> Mapping[str, Field]:
    """A dataclass's fields by name, apart from a design's pieces and prefabs."""
    kind: type = type(record)
    return fields_of_type(kind)


@cache
def fields_of_type(record: type) -> Mapping[str, Field]:
    return {
        name: _described(Field(name, "text", value_reader(hint, name)), hint)
        for name, hint in get_type_hints(record, include_extras=True).items()
        if name not in ("pieces", "prefabs") and get_origin(hint) is not ClassVar
    }


def checked_piece(piece: Piece, before: Piece | None = None) -> Piece:
    """The piece, if a file could hold it. Fields that it shares with `before` are not checked again."""
    for name, field in fields_of(piece).items():
        if type(before) is not type(piece) or getattr(piece, name) is not getattr(before, name):
            field.checked(getattr(piece, name))
    if broken := piece.problem():
        raise InputError(editor_text(Problem("piece_rule", broken.field, rule=broken.code, text=broken.text)))
    return piece


def value_at(record: Any, address: FieldPath) -> Any:
    """A nested value of a piece or a plan."""
    for step in address:
        if isinstance(record, NameTable):  # a colour that is not swapped stands for itself
            record = record.get(str(step), step)
        else:
            record = record[step] if isinstance(step, int) else getattr(record, step)
    return record


def with_value(record: Any, address: FieldPath, value: Any) -> Any:
    """A copy with one nested value replaced. Raises InputError for a value that a file could not hold."""
    if not address:
        return value
    step = address[0]
    inner = with_value(value_at(record, address[:1]), address[1:], value)
    if isinstance(record, NameTable):
        return {**record, str(step): inner}
    if isinstance(step, int):
        return (*record[:step], inner, *record[step + 1 :])
    return replace(record, **{step: fields_of(record)[step].checked(inner)})


def _described(field: Field, hint: Any) -> Field:
    """The field, with what its type says of it filled in."""
    origin = get_origin(hint)
    parts = get_args(hint)
    if hint in PLAIN:
        return field._replace(value_type=PLAIN[hint])
    if origin is Annotated:
        return _described(field._replace(limits=parts[1] if isinstance(parts[1], Within) else None), parts[0])
    if origin in (Union, UnionType):
        return _described(field._replace(optional=True), parts[0])
    if origin is Literal:
        return field._replace(value_type="choice", choices=parts)
    if origin is NameTable:
        return field._replace(value_type="colors")
    if parts[:1] == (Place,):
        return field._replace(value_type="places")
    if origin is tuple and get_origin(parts[0]) is Literal:
        return field._replace(value_type="choices", choices=get_args(parts[0]))
    if origin is tuple:
        return field._replace(value_type="points" if parts[-1] is ... else "vector")
    return field._replace(value_type="table", table=hint)
