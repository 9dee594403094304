"""Writing an edited plan back into the text that it came from, so that all else stays as it was typed.

tomlkit keeps comments and spelling, but takes seconds over a large course. So the text is cut into its
pieces, and tomlkit sees only those that have changed.

A file lists its pieces in one of two styles: as [[piece]] tables, or inline, as `piece = [{...}, {...}]`.
"""

import re
from collections.abc import Sequence
from dataclasses import fields, is_dataclass
from typing import Any

import tomlkit

from game.courses.outline import masked, plain_headers, plain_lines
from game.courses.plan import Plan
from game.courses.schema import canonical
from game.courses.sections import sections, split_pieces
from game.courses.writer import as_toml, non_defaults, piece_entries
from game.pieces.piece import Piece

EMPTY_LIST = re.compile(r"(?im)^[ \t]*+piece[ \t]*+=[ \t]*+\[\s*+\]")


class CourseText:
    """A course file's text, and the plan that it holds.

    A piece's `origin` is the index in that plan of the piece that it was edited from, or None if it is new.
    """

    def __init__(self, text: str, plan: Plan) -> None:
        self.plan = plan
        self._byte_order_mark = "\ufeff" * text.startswith("\ufeff")
        line_end = re.search("\r\n?|\n", text)
        self._line_end = line_end[0] if line_end else "\n"
        text = plain_lines(text)
        self.original_texts, self._gaps = split_pieces(text)
        self.size = self.bytes_in("".join([self._byte_order_mark, *self.original_texts, *self._gaps]))
        self._is_inline = any(piece.startswith("{") for piece in self.original_texts)
        self.separator = "\n\n"  # between a piece and a new one
        if self._is_inline:
            indent = re.search(r"\n[ \t]*+(?=\{)", text)
            self.separator = indent[0] if indent else "\n    "
        self._edited: dict[int, tuple[Piece, str]] = {}  # by origin: its latest version, and the text of that

    def bytes_in(self, text: str) -> int:
        """The bytes that some text would take in this file, with its line endings."""
        return len(text.replace("\n", self._line_end).encode(errors="replace"))

    def rewritten(self, plan: Plan, origins: Sequence[int | None]) -> str:
        """The file's text for an edited plan, whose pieces have these origins."""
        text = _with_course_fields(self._with_pieces(plan.pieces, origins), self.plan, plan)
        return self._byte_order_mark + text.replace("\n", self._line_end)

    def piece_text(self, piece: Piece, origin: int | None) -> str:
        """The text that `rewritten` gives a piece."""
        if origin is None:
            entries = piece_entries(piece)
            return f"{{ {', '.join(entries)} }}," if self._is_inline else "\n".join(["[[piece]]", *entries])
        original = self.plan.pieces[origin]
        if piece is original:
            return self.original_texts[origin]
        if origin not in self._edited or self._edited[origin][0] is not piece:
            self._edited[origin] = piece, _with_piece_fields(self.original_texts[origin], original, piece)
        return self._edited[origin][1]

    def _with_pieces(self, pieces: Sequence[Piece], origins: Sequence[int | None]) -> str:
        """The file's gaps, with these pieces between them."""
        if pieces and not self.original_texts:
            new = (f"\n{self.piece_text(piece, None)}\n" for piece in pieces)
            return _without_empty_list(self._gaps[0]) + "".join(new)
        # The pieces that are left fill the slots that are left, in their new order. New ones follow them.
        slots: list[list[str]] = [[] for _ in self.original_texts]
        kept = sorted(origin for origin in origins if origin is not None)
        free_slots = iter(kept)
        slot = min(kept, default=0)
        for piece, origin in zip(pieces, origins, strict=True):
            if origin is not None:
                slot = next(free_slots)
            slots[slot].append(self.piece_text(piece, origin))
        needs_commas = self._is_inline and list(origins) != list(range(len(slots)))
        parts = [self._gaps[0]]
        for texts, gap in zip(slots, self._gaps[1:], strict=True):
            ends_line = gap.startswith("\n")
            if texts:
                parts.append(self.separator.join(map(_with_comma, texts) if needs_commas else texts))
                if needs_commas and not ends_line and _ends_in_comment(texts[-1]):
                    parts.append("\n")  # or the comment would swallow the rest of its new line
            elif ends_line:  # a deleted piece leaves no blank line
                parts[-1] = parts[-1].rstrip()
            parts.append(gap)
        return "".join(parts)


def _without_empty_list(text: str) -> str:
    """The text without `piece = []`, which cannot stand beside [[piece]]. Comments inside it are kept."""
    if empty := EMPTY_LIST.search(masked(text)):
        start, end = empty.span()
        return text[:start] + "\n".join(re.findall("#.*", text[start:end])) + text[end:]
    return text


def _ends_in_comment(text: str) -> bool:
    return "#" in text[len(masked(text).rstrip()) :]


def _split_at_brace(text: str) -> tuple[str, str]:
    """An inline piece's table, and the comma and comment that may follow it."""
    end = masked(text).rindex("}") + 1
    return text[:end], text[end:]


def _with_comma(text: str) -> str:
    """An inline piece's text, with a comma after its closing brace."""
    table, rest = _split_at_brace(text)
    return text if "," in masked(rest) else f"{table},{rest}"


def _with_piece_fields(text: str, old: Piece, new: Piece) -> str:
    """One piece's text, with the fields that have changed."""
    if text.startswith("{"):
        table, rest = _split_at_brace(text)
        item = tomlkit.value(table)
        _update(item, old, new)
        return item.as_string() + rest
    header, _, body = text.partition("\n")
    document = tomlkit.parse(f"[[piece]]\n{plain_headers(body)}\n")
    tables: Any = document["piece"]
    _update(tables[0], old, new)
    return header + document.as_string().removeprefix("[[piece]]").rstrip("\n")


def _with_course_fields(text: str, old: Plan, new: Plan) -> str:
    """The file's text, with the course's own fields that have changed. Each section is edited alone."""
    changed = _changed_fields(old, new)
    if not changed:
        return text
    parts = list(sections(text))
    tables = {section.name for section in parts}
    texts = []
    for name, body, trailer in parts:
        # A field that has no section of its own is in the top one, whose name is "".
        if names := [field for field in changed if name == (field if field in tables else "")]:
            document = tomlkit.parse(body + "\n")
            _update(document, old, new, names)
            texts.append(document.as_string().rstrip("\n") + (trailer or "\n"))
        else:
            texts.append(body + trailer)
    return "".join(texts)


def _explicit_fields(record: object) -> tuple[str, ...]:
    """The fields that are written even when they have their default value."""
    return record.explicit_fields if isinstance(record, Piece) else ()


def _changed_fields(old: Any, new: Any) -> list[str]:
    """The fields that must be written differently, apart from a plan's pieces."""
    respelled = set(_explicit_fields(old)) ^ set(_explicit_fields(new))
    names = (field.name for field in fields(new) if field.name != "pieces")
    return [name for name in names if name in respelled or getattr(old, name) != getattr(new, name)]


def _update(table: Any, old: Any, new: Any, names: Sequence[str] = ()) -> None:
    """Make a tomlkit table that holds `old` hold `new`: in the named fields, or else in all that differ."""
    keys = {canonical(key): key for key in table}
    needed = dict(non_defaults(new, *_explicit_fields(new)))
    for name in names or _changed_fields(old, new):
        key = keys.get(name)
        before = getattr(old, name)
        value = getattr(new, name)
        # A default is left out if it is empty. So is a piece's colour, since a prop that names its default
        # colour differs from one that does not.
        is_left_out = value in (None, "", ()) or (isinstance(new, Piece) and name == "color")
        if name not in needed and (is_left_out or not key):
            table.pop(key or name, None)
        elif is_dataclass(before) and is_dataclass(value):
            if not key:  # such as a first [sky]
                table[name] = tomlkit.table()
            _update(table[key or name], before, value)
        elif key and isinstance(value, tuple) and len(value) == len(before):
            for index, item in enumerate(value):
                if item != before[index]:
                    table[key][index] = tomlkit.value(as_toml(item))
        else:
            table[key or name] = tomlkit.value(as_toml(value))
