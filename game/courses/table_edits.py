"""Changing the values in one table's text, and leaving its comments and spelling as they are.

tomlkit does that, but slowly. So the commonest edit, a new value for a plain key, is made without it.
"""

import re
from collections.abc import Iterable
from dataclasses import is_dataclass
from typing import Any

import tomlkit
from tomlkit.items import Array, InlineTable

from game.courses.design import Repeat, field_values
from game.courses.outline import masked, plain_headers
from game.courses.sections import standard_key
from game.courses.writer import as_toml, non_defaults, places_text
from game.pieces.piece import Piece

FEW_PLACES = 100  # tomlkit takes longer to add or remove an item the longer its list is
# These three are matched in masked text.
INNER_TABLE = re.compile(r"\{|\n[ \t]*+\[")
PLAIN_KEY = r"""[\n{{,][ \t]*+{}[ \t]*+=[ \t]*+(\[[^][]*+\]|"_*+"|[\w.+-]++)"""
SCALAR = re.compile(r'"_*+"|[\w.+-]++')


def edited_table_entry(text: str, old: Piece, new: Piece) -> str:
    """The text of an entry that begins with a header, with the fields that have changed."""
    if quickly := _with_plain_values(text, old, new):
        return quickly
    document = tomlkit.parse(plain_headers(text) + "\n")
    tables: Any = document
    while not isinstance(tables, list):
        (tables,) = tables.values()
    _update(tables[0], old, new, changed_keys(old, new))
    header, _, _ = text.partition("\n")
    _, _, body = document.as_string().partition("\n")
    return f"{header}\n{body}".rstrip("\n")


def edited_inline_entry(text: str, old: Piece, new: Piece) -> str:
    """The text of an entry in braces, with the fields that have changed."""
    if quickly := _with_plain_values(text, old, new):
        return quickly
    table = tomlkit.value(text)
    _update(table, old, new, changed_keys(old, new))
    return table.as_string()


def edited_section(text: str, old: object, new: object, names: Iterable[str]) -> str:
    """The text of a section of the course's own, with new values for some of the course's fields."""
    document = tomlkit.parse(text + "\n")
    _update(document, old, new, names)
    return document.as_string().rstrip("\n")


def changed_keys(old: object, new: object) -> list[str]:
    """The keys that may have to be written differently, when a table that holds `old` is to hold `new`."""
    before = _values(old)
    after = _values(new)
    if before.get("kind") != after.get("kind"):  # another kind has other defaults
        return list(after | before)
    respelled = set(_explicit_fields(old)) ^ set(_explicit_fields(new))
    return [name for name in after | before if name in respelled or before.get(name) != after.get(name)]


def _values(record: object) -> dict[str, Any]:
    """What a dataclass or a `NameTable` holds, by key."""
    if isinstance(record, dict):
        return record
    return (
        {"kind": record.kind, **field_values(record)} if isinstance(record, Piece) else field_values(record)
    )


def _explicit_fields(record: object) -> tuple[str, ...]:
    """The fields that are written even when they have their default value."""
    return record.explicit_fields if isinstance(record, Piece) else ()


def _needed_keys(record: object) -> set[str]:
    """The keys that a table must have."""
    if isinstance(record, dict):
        return set(record)
    return {"kind", *(name for name, _ in non_defaults(record, *_explicit_fields(record)))}


def _is_removed(record: object, name: str, value: object) -> bool:
    """Whether a key is taken out when its value is the default. Most stay, with their comments.

    A piece's colour goes, since a prop that names its default colour differs from one that does not.
    """
    return value in (None, "", (), {}) or (isinstance(record, Piece) and name == "color")


def _with_plain_values(text: str, old: Piece, new: Piece) -> str | None:
    """An entry's edited text, if each change is to a number, a vector or a word that is plainly typed."""
    if type(old) is not type(new):
        return None
    for name in changed_keys(old, new):
        value = getattr(new, name)
        before = _as_tuple(getattr(old, name))
        after = _as_tuple(value)
        if _is_names(value):
            return None
        if len(before) != len(after) or not all(isinstance(item, str | float | int) for item in after):
            return None
        if _is_removed(new, name, value) and name not in _needed_keys(new):
            return None
        scalars = _plain_scalars(text, name)
        if len(scalars) != len(after):
            return None
        for scalar, was, item in reversed(list(zip(scalars, before, after, strict=True))):
            if item != was:
                text = text[: scalar.start()] + as_toml(item) + text[scalar.end() :]
    return text


def _as_tuple(value: object) -> tuple[object, ...]:
    return value if isinstance(value, tuple) else (value,)


def _plain_scalars(text: str, name: str) -> list[re.Match[str]]:
    """Where an entry's text has a key's value, or each number of it. Empty if that is not plain to see."""
    bare = masked(text)
    inner = INNER_TABLE.search(bare, 1)
    found = re.search(PLAIN_KEY.format(name), bare[: inner.start()] if inner else bare)
    return list(SCALAR.finditer(bare, *found.span(1))) if found else []


def _update(table: Any, old: object, new: object, names: Iterable[str]) -> None:
    """Make a tomlkit table that holds `old` hold `new`, under these keys."""
    keys = {standard_key(key): key for key in table}
    before = _values(old)
    after = _values(new)
    needed = _needed_keys(new)
    for name in names:
        value = after.get(name)
        key = keys.get(name)
        if key is None:
            if name in needed:
                _add(table, name, before.get(name), value)
        elif name not in needed and _is_removed(new, name, value):
            del table[key]
        else:
            _change(table, key, before.get(name), value)


def _add(table: Any, name: str, before: object, value: object) -> None:
    if isinstance(table, tomlkit.TOMLDocument) and _is_table(value):  # such as a first [sky]
        table[name] = tomlkit.table()
        _update(table[name], before or {}, value, changed_keys(before or {}, value))
    else:
        table[name] = _item(value)


def _change(parent: Any, key: str | int, before: Any, value: Any) -> None:
    """Change what a tomlkit table or list has under a key or an index, in as small a part as it can be."""
    if before == value:
        return
    if _is_table(value) and _have_one_form(before, value):
        _update(parent[key], before, value, changed_keys(before, value))
    elif _is_names(value) and isinstance(parent[key], Array):
        _change_names(parent[key], value)
    elif isinstance(value, tuple) and isinstance(before, tuple) and len(value) == len(before):
        items = parent[key]
        for index, item in enumerate(value):
            _change(items, index, before[index], item)
    elif _is_places(value) and isinstance(parent[key], Array) and abs(len(value) - len(before)) <= FEW_PLACES:
        _resize(parent[key], before, value)
    else:
        if isinstance(parent[key], dict | list) and not isinstance(parent[key], InlineTable | Array):
            del parent[key]  # it has headers or dotted keys, so the new value cannot take its place
        parent[key] = _item(value)


def _resize(items: Array, before: tuple[object, ...], value: tuple[object, ...]) -> None:
    """Add or remove a list's items where it first differs, and change any others that must be."""
    start = next((i for i, (a, b) in enumerate(zip(before, value, strict=False)) if a != b), None)
    start = min(len(before), len(value)) if start is None else start
    held = list(before)
    while len(held) > len(value):
        del held[start]
        del items[start]
    for index in range(start, start + len(value) - len(held)):
        held.insert(index, value[index])
        items.insert(index, _item(value[index]))
    for index, item in enumerate(value):
        _change(items, index, held[index], item)


def _change_names(items: Array, names: tuple[str, ...]) -> None:
    """Make a list hold these signals or abilities. Those that stay keep their order."""
    gone = [index for index, typed in enumerate(items) if typed not in names]
    added = [name for name in names if name not in items]
    for index, name in zip(gone, added, strict=False):
        items[index] = _item(name)
    for index in reversed(gone[len(added) :]):
        del items[index]
    items.extend(map(_item, added[len(gone) :]))


def _item(value: object) -> Any:
    if isinstance(value, Repeat) and value.places:
        return tomlkit.value(f"{{ places = {places_text(value.places)} }}")
    return tomlkit.value(as_toml(value))


def _is_table(value: object) -> bool:
    return is_dataclass(value) or isinstance(value, dict)


def _is_names(value: object) -> bool:
    """Whether a value is a list of words, which a file may have in any order."""
    return isinstance(value, tuple) and any(isinstance(item, str) for item in value)


def _is_places(value: object) -> bool:
    return isinstance(value, tuple) and any(map(is_dataclass, value))


def _have_one_form(before: object, value: object) -> bool:
    """Whether two tables have the same keys to give. A repeat has either places, or a count and its steps."""
    if isinstance(before, Repeat) and isinstance(value, Repeat):
        return bool(before.places) == bool(value.places)
    return type(before) is type(value)
