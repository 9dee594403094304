"""Writing a plan as a course file, and naming that exact course by a fingerprint."""

import hashlib
import json
import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import fields, is_dataclass
from functools import cache
from typing import Any

from game.courses.design import Design, Place, Repeat
from game.courses.files import MOST_BYTES
from game.courses.memo import memo
from game.courses.plan import FORMAT, Plan
from game.pieces.piece import Piece

LINE_LETTERS = 100
# The spaces and line breaks that are only for the eye. Strings match first, to be kept.
LAYOUT = re.compile(r'("(?:[^"\\]++|\\.)*+")|\n? +|,\n(?=\])|\n(?=\n)')
BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")
ESCAPED = re.compile(r'["\\\x00-\x1f\x7f-\x9f\u2028\u2029\ufeff]')


def plan_text(plan: Plan) -> str:
    """TOML that reads back as the same plan or design. Defaults are left out, except each piece's size."""
    top = [f"format = {FORMAT}"]
    tables = []
    for key, value in non_defaults(plan, "name", "spawn"):
        if is_dataclass(value) or key == "colors":
            tables.append("\n".join([f"[{key}]", *_lines(value)]))
        elif key not in ("pieces", "prefabs"):
            top.append(_line(key, value))
    for name, prefab in plan.prefabs.items() if isinstance(plan, Design) else ():
        tables += (table_entry(entry, prefab_key(name)) for entry in prefab.pieces)
    tables += (table_entry(entry, "piece") for entry in plan.pieces)
    text = "\n\n".join(["\n".join(top), *tables]) + "\n"
    if len(text.encode(errors="replace")) > MOST_BYTES:  # it may have come from a file that wasted no space
        return LAYOUT.sub(r"\1", text)
    return text


def prefab_key(name: str, table: str = "prefab") -> str:
    """The key in the header of each of a prefab's entries."""
    return f"{table}.{as_key(name)}.piece"


def table_entry(entry: Piece, key: str) -> str:
    """An entry as a table, under a header with this key."""
    return "\n".join([f"[[{key}]]", *_entry_lines(entry)])


def inline_entry(entry: Piece) -> str:
    """An entry as a table in braces."""
    return f"{{ {', '.join(_entry_lines(entry))} }}"


def _entry_lines(entry: Piece) -> list[str]:
    """Each `key = value` of an entry. A copy's prefab follows its kind, and a repeat comes last."""
    values = dict(non_defaults(entry, "size", *entry.explicit_fields))
    names = sorted(values, key=lambda name: (name != "use", name == "repeat"))
    return [_line("kind", entry.kind), *(_line(name, values[name]) for name in names)]


def fingerprint(plan: Plan) -> str:
    """Sixteen hex digits that change with any real edit, and not with how the file was typed or saved.

    Only values that differ from their defaults count, by name, so adding a field changes no fingerprint.
    """
    return memo(plan, "_fingerprint", None, lambda: _digest(plan))


def _digest(plan: Plan) -> str:
    text = json.dumps(_hashed_form(plan), sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _hashed_form(value: Any) -> Any:
    """A value as the JSON that a fingerprint hashes. Saves hold fingerprints, so this must never change."""
    if isinstance(value, str):
        return unicodedata.normalize("NFC", value).split()
    if isinstance(value, bool):
        return value
    if isinstance(value, float | int):
        return value + 0.0
    if isinstance(value, tuple):
        return [_hashed_form(item) for item in value]
    return [getattr(value, "kind", ""), {key: _hashed_form(item) for key, item in non_defaults(value)}]


@cache
def _defaults(record: type) -> dict[str, Any]:
    return {field.name: field.default for field in fields(record)}


def non_defaults(record: Any, *always: str) -> Iterator[tuple[str, Any]]:
    """The name and value of each field that differs from its default, or is named in `always`."""
    for name, default in _defaults(record.__class__).items():
        value = getattr(record, name)
        if value != default or name in always:
            yield name, value


def _lines(table: Any) -> list[str]:
    return [_line(as_key(key), value) for key, value in _items(table)]


def _items(table: Any) -> Iterable[tuple[str, Any]]:
    """What is written of a dataclass or a `NameTable`."""
    return table.items() if isinstance(table, dict) else non_defaults(table)


def _line(key: str, value: Any) -> str:
    if isinstance(value, Repeat) and value.places:
        return f"{key}.places = {places_text(value.places)}"
    line = f"{key} = {as_toml(value)}"
    if len(line) > LINE_LETTERS and isinstance(value, tuple):
        return f"{key} = {_one_to_a_line(value)}"
    return line


def places_text(places: tuple[Place, ...]) -> str:
    """A repeat's places as TOML: one to a line, if there are several."""
    return _one_to_a_line(places) if len(places) > 1 else as_toml(places)


def _one_to_a_line(items: Iterable[Any]) -> str:
    return "\n".join(["[", *(f"    {as_toml(item)}," for item in items), "]"])


def as_key(name: str) -> str:
    """A name as a TOML key."""
    return name if BARE_KEY.fullmatch(name) else as_toml(name)


def as_toml(value: Any) -> str:
    """A field's value as TOML, on one line."""
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, float | int):
        return repr(float(value) + 0.0).removesuffix(".0")
    if isinstance(value, str):
        return f'"{ESCAPED.sub(_escape, value)}"'
    if isinstance(value, tuple):
        return f"[{', '.join(map(as_toml, value))}]"
    return f"{{ {', '.join(f'{as_key(key)} = {as_toml(item)}' for key, item in _items(value))} }}"


def _escape(found: re.Match[str]) -> str:
    if found[0] == "\n":
        return "\\n"
    return "\\" + found[0] if found[0] in '"\\' else f"\\u{ord(found[0]):04x}"
