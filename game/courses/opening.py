"""Cutting a large course down to what its name or its picture needs."""

import re
from dataclasses import replace

from game.courses.census import Census
from game.courses.design import Design, repeat_count, repeat_of, with_repeat
from game.courses.outline import STRING_OR_COMMENT
from game.courses.spans import Span, Spans

OPENING_LETTERS = 20_000  # of the course's own entries
PREFAB_LETTERS = 60_000  # of all its prefabs together
OPENING_PIECES = 2000
OTHER_HEADER = re.compile(r"""\n[ \t]*+\[[ \t\["']*+(?!(?i:piece))[A-Za-z]""")

# Strings and comments match too, so that nothing inside one is taken for a key or a header.
NAME_OR_HEADER = re.compile(
    r"""(?ims)^[ \t]*+(?:(?P<header>\[[ \t\[]*+["'a-z])"""
    rf"""|(?P<key>["']? *+(?:format|name) *+["']?[ \t]*+=[ \t]*+(?:{STRING_OR_COMMENT.pattern}|[^\n]*+)))"""
    rf"|{STRING_OR_COMMENT.pattern}"
)


def name_text(text: str) -> str:
    """Only the lines that give a course's format and name."""
    lines = []
    for found in NAME_OR_HEADER.finditer(text):
        if found["key"]:
            lines.append(found["key"])
        if found["header"] or len(lines) == 2:
            break
    return "\n".join(lines)


def opening_text(text: str) -> str:
    """A course's text without its later entries, or those of its longest prefabs."""
    head = Spans(text[:OPENING_LETTERS])
    if len(text) > OPENING_LETTERS and len(head.entries[""]) > 1 and head.tables[-1].keys[:1] == ("piece",):
        cut = head.entries[""][-1][0].start
        if not OTHER_HEADER.search(text, cut):  # as in most files, so the rest need not be looked through
            text = text[:cut]
    entries = Spans(text).entries
    dropped = _beyond(entries.pop("", []), OPENING_LETTERS)
    prefabs = sorted(entries.values(), key=_letters)
    spare = PREFAB_LETTERS
    for number, prefab in enumerate(prefabs):
        share = spare // (len(prefabs) - number)
        dropped += _beyond(prefab, share)
        spare -= min(share, _letters(prefab))
    kept = []
    at = 0
    for span in sorted(dropped, key=lambda span: span.start):
        kept.append(text[at : span.start])
        at = span.end
    return "".join([*kept, text[at:]])


def opening_design(design: Design) -> Design:
    """The design with its repeats cut short, and copies left out, so as not to pass OPENING_PIECES."""
    census = Census(design.prefabs)
    entries = []
    room = OPENING_PIECES
    for index, entry in enumerate(design.pieces):
        repeat = repeat_of(entry)
        total = repeat_count(entry)
        each = census.of_entry(entry, index).pieces // total
        kept = min(total, room // each)
        room -= kept * each
        if kept == total:
            entries.append(entry)
        elif repeat and kept:
            shorter = replace(repeat, count=repeat.count and kept, places=repeat.places[: kept - 1])
            entries.append(with_repeat(entry, shorter if kept > 1 else None))
    return replace(design, pieces=tuple(entries))


def _letters(entries: list[list[Span]]) -> int:
    return sum(span.end - span.start for entry in entries for span in entry)


def _beyond(entries: list[list[Span]], letters: int) -> list[Span]:
    """The spans of the entries that follow the first so many letters. The first entry is never among them."""
    for number, entry in enumerate(entries, 1):
        letters -= _letters([entry])
        if letters <= 0:
            return [span for later in entries[number:] for span in later]
    return []
