"""Writing an edited design back into the text that it came from, so that all else stays as it was typed.

The text is edited in turn for its entries, its prefabs, the course's own fields and its format. Only the
tables that have changed are parsed, so that a small edit to a large course is quick.
"""

import re
import tomllib
from collections.abc import Sequence
from dataclasses import replace

from game.courses.design import Design, NameTable, repeat_of
from game.courses.entry_list import EntryList
from game.courses.outline import plain_lines
from game.courses.prefab_edits import with_prefabs
from game.courses.sections import Section, joined, sections
from game.courses.table_edits import changed_keys, edited_section
from game.pieces.piece import Piece

KINDS_OF_FORMAT_3 = {"zipline", "rope", "launcher", "powerup", "critter"}
FIELDS_OF_FORMAT_3 = {"ramp": "surface", "platform": "one_way", "button": "delay", "finish": "needs"}


class CourseText:
    """A course file's text, and the design that it holds.

    A piece's `origin` is the index there of the entry that it was edited from, or None if it is new.
    """

    def __init__(self, text: str, design: Design) -> None:
        self.design = design
        self._text = text
        self._byte_order_mark = "\ufeff" * text.startswith("\ufeff")
        line_end = re.search("\r\n?|\n", text)
        self._line_end = line_end[0] if line_end else "\n"
        self._entries = EntryList(sections(plain_lines(text)), ("piece",), design.pieces)
        self.original_texts = self._entries.texts
        self.separator = self._entries.separator  # between a piece and a new one
        self.size = self.bytes_in("".join([self._byte_order_mark, *self.original_texts, *self._entries.gaps]))

    def bytes_in(self, text: str) -> int:
        """The bytes that some text would take in this file, with its line endings."""
        return len(text.replace("\n", self._line_end).encode(errors="replace"))

    def piece_text(self, piece: Piece, origin: int | None) -> str:
        """The text that `rewritten` gives a piece."""
        return self._entries.entry_text(piece, origin)

    def rewritten(self, new: Design, origins: Sequence[int | None]) -> str:
        """The file's text for an edited design, whose pieces have these origins."""
        old = self.design
        text = self._entries.rewritten(new.pieces, origins)
        if new.pieces and not old.pieces:
            text = _without_empty_list(text)
        text = with_prefabs(text, old.prefabs, new.prefabs)
        text = _with_course_fields(text, old, new)
        if text == self._entries.rewritten(old.pieces, range(len(old.pieces))):
            return self._text
        if _needs_format_3(new):
            text = _with_format(text, 3)
        return self._byte_order_mark + text.replace("\n", self._line_end)


def _without_empty_list(text: str) -> str:
    """The text without `piece = []`, which cannot stand beside [[piece]]. Comments inside it are kept."""
    top, *rest = sections(text)
    if empty := top.assignment("piece"):
        comments = "\n".join(re.findall("#.*", top.body[empty.value]))
        top = top.spliced(slice(empty.key.start, empty.value.stop), comments)
    return joined([top, *rest])


def _with_course_fields(text: str, old: Design, new: Design) -> str:
    """The file's text, with the course's own fields that have changed. Each section is edited alone."""
    changed = changed_keys(old, replace(new, pieces=old.pieces, prefabs=old.prefabs))
    if not changed:
        return text
    parts = sections(text)
    renames = _renamed_colors(parts, old.colors, new.colors)
    parts = [section.renamed("colors", renames) for section in parts]
    old = replace(old, colors=NameTable({renames.get(name, name): old.colors[name] for name in old.colors}))
    # A field that has no section of its own is in the top one.
    homes = {section.path[0]: index for index, section in enumerate(parts) if section.path}
    for index in {homes.get(name, 0) for name in changed}:
        section = parts[index]
        body = edited_section(section.body, old, new, [n for n in changed if homes.get(n, 0) == index])
        edited = section._replace(body=body, trailer=section.trailer or "\n")
        parts[index] = edited if body else section.removed()
    return joined(parts)


def _renamed_colors(parts: Sequence[Section], old: NameTable[str], new: NameTable[str]) -> dict[str, str]:
    """The new name of each colour that has a line of its own, and whose value has passed to a new name."""
    added = {color: name for name, color in new.items() if name not in old}
    paths = (each.path for section in parts for each in section.assignments_of("colors"))
    gone = [path[1] for path in paths if len(path) > 1 and path[1] not in new]
    return {name: added.pop(old[name]) for name in gone if old[name] in added}


def _needs_format_3(design: Design) -> bool:
    is_new = design.colors or design.prefabs or design.abilities or design.laps > 1
    return bool(is_new) or any(map(_is_of_format_3, design.pieces))


def _is_of_format_3(entry: Piece) -> bool:
    if entry.kind in KINDS_OF_FORMAT_3 or repeat_of(entry) or tuple in (type(entry.when), type(entry.unless)):
        return True
    field = FIELDS_OF_FORMAT_3.get(entry.kind)
    return field is not None and getattr(entry, field) != getattr(type(entry), field)


def _with_format(text: str, least: int) -> str:
    """The text, with its format raised if it is lower than this."""
    top, *rest = sections(text)
    line = top.assignment("format")
    assert line  # the file was read
    if tomllib.loads(f"format = {top.body[line.value]}")["format"] >= least:
        return text
    return joined([top.spliced(line.value, str(least)), *rest])
