"""Writing an edited plan back into the text that it came from, so that all else stays as it was typed.

tomlkit keeps comments and spelling, but takes seconds over a large course. So the text is cut into its
pieces, and tomlkit sees only those that have changed.
"""

import re
from collections.abc import Sequence
from dataclasses import fields, is_dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Any

import tomlkit

from game.courses.plan import Plan
from game.courses.schema import tidy
from game.courses.tokens import masked, piece_starts, plain_lines
from game.courses.writer import as_toml, lowest_format, non_defaults, piece_entries
from game.pieces.piece import Piece

HEADER = re.compile(r"""^([ \t]*+\[++)[ \t]*+(["']?) *+([A-Za-z][\w-]*+) *+\2""", re.MULTILINE)
EMPTY_LIST = re.compile(r"^[ \t]*+piece[ \t]*+=[ \t]*+\[\s*+\]", re.MULTILINE | re.IGNORECASE)
BRACE = re.compile("[{}]")
AFTER_BRACE = re.compile(r"(?:\s*+,)?(?:[ \t]*+(?=\n))?")  # in masked text, so it takes in a comment


class Source:
    """A course file's text, and the plan that it holds."""

    def __init__(self, text: str, plan: Plan) -> None:
        self.plan = plan
        self._text = _gathered(plain_lines(text))
        self._latest: dict[int, tuple[Piece, str]] = {}  # the last text that was made of each piece
        self._mark = "\ufeff" * text.startswith("\ufeff")
        self._line_end = found[0] if (found := re.search("\r\n?|\n", text)) else "\n"
        self.size = self.bytes_in(self._mark + self._text)

    def bytes_in(self, text: str) -> int:
        """What some text would take in this file, with its line endings."""
        return len(text.encode(errors="replace")) + text.count("\n") * (len(self._line_end) - 1)

    def piece_text(self, piece: Piece, origin: int | None) -> str:
        """As `rewritten` gives it."""
        if origin is None:
            return _new(piece, self._is_inline)
        latest = self._latest.get(origin)
        if latest is None or latest[0] is not piece:
            own = _edited(self.first_text(origin), self.plan.pieces[origin], piece)
            latest = self._latest[origin] = piece, own
        return latest[1]

    def first_text(self, origin: int) -> str:
        """Of one of the file's pieces, before any edit."""
        return self._text[slice(*self._spans[origin])]

    @cached_property
    def separator(self) -> str:
        """The most that `rewritten` puts between a piece and a new one."""
        if not self._is_inline:
            return "\n\n"
        indents = re.findall(r"\n([ \t]*+)\{", self._text)
        return ",\n\n" + max(["    ", *indents], key=len)

    @cached_property
    def _is_inline(self) -> bool:
        return bool(self._spans) and self._text[self._spans[0][0]] == "{"

    def rewritten(self, plan: Plan, origins: Sequence[int | None]) -> str:
        """`origins` says which of the file's pieces each of the plan's once was. None is a new one."""
        text = self._with_pieces(plan.pieces, origins)
        edited = tuple(
            piece
            for piece, origin in zip(plan.pieces, origins, strict=True)
            if origin is None or piece is not self.plan.pieces[origin]
        )
        format_rises = lowest_format(replace(plan, pieces=edited)) > 1 and self._lowest_format == 1
        text = _with_course_fields(text, self.plan, plan, format_rises)
        return self._mark + text.replace("\n", self._line_end)

    @cached_property
    def _lowest_format(self) -> int:
        return lowest_format(self.plan)

    @cached_property
    def _spans(self) -> list[tuple[int, int]]:
        """Each piece's own text. A comment above it may head a whole stage, so that is left where it is."""
        text = self._text
        bare = masked(self._text)
        starts = piece_starts(self._text)
        spans = []
        for start, limit in pairwise((*starts, len(text))):
            if bare[start] == "{":
                after = AFTER_BRACE.match(bare, end := _closing(bare, start))
                spans.append((start, after.end() if after else end))
            else:
                others = (h for h in _headers(text, bare, start, limit) if tidy(h[3]) != "piece")
                last = start + len(bare[start : next((h.start() for h in others), limit)].rstrip())
                spans.append((start, len(text) if (end := text.find("\n", last)) < 0 else end))
        return spans

    def _with_pieces(self, pieces: Sequence[Piece], origins: Sequence[int | None]) -> str:
        text = self._text
        spans = self._spans
        if not spans:  # or else `piece = []`, which could not stand beside [[piece]]
            if pieces and (empty := EMPTY_LIST.search(masked(text))):
                comments = re.findall("#.*", text[slice(*empty.span())])
                text = text[: empty.start()] + "\n".join(comments) + text[empty.end() :]
            return text + "".join(f"\n{_new(piece, False)}\n" for piece in pieces)
        # The pieces that are left fill the places that are left, in their new order. New ones follow them.
        places = iter(sorted(origin for origin in origins if origin is not None))
        filling: list[list[str]] = [[] for _ in spans]
        place = min((origin for origin in origins if origin is not None), default=0)
        for piece, origin in zip(pieces, origins, strict=True):
            if origin is not None:
                place = next(places)
            filling[place].append(self.piece_text(piece, origin))
        untouched = list(origins) == list(range(len(spans)))
        parts = []
        done = 0
        for (start, end), texts in zip(spans, filling, strict=True):
            gap = text[done:start]
            done = end
            if not texts:
                parts.append(gap.rstrip() if text[end : end + 1] == "\n" else gap)
            elif self._is_inline:
                indent = re.search(r"[ \t]*\Z", gap) if "\n" in gap else None
                between = "\n" + (indent[0] if indent else "    ")
                parts += gap, between.join(texts if untouched else map(_with_comma, texts))
                # A comment that has moved must not swallow the rest of its new line.
                parts.append("\n" * (_ends_in_comment(texts[-1]) and text[end : end + 1] != "\n"))
            else:
                parts += gap, "\n\n".join(texts)
        return "".join([*parts, text[done:]])


def _gathered(text: str) -> str:
    """With each [piece.motion] next to its piece, if another table stood between them."""
    headers = _headers(text, masked(text), 0, len(text))
    cuts = [*(header.start() for header in headers), len(text)]
    done = [text[: cuts[0]]]
    others = list[str]()
    for header, (start, end) in zip(headers, pairwise(cuts), strict=True):
        if tidy(header[3]) != "piece":
            others.append(text[start:end])
        elif header[1].endswith("[["):
            done = done + others if others else done
            others = []
            done.append(text[start:end])
        else:
            done.append(text[start:end].removesuffix("\n") + "\n" if others else text[start:end])
    return "".join(done + others)


def _headers(text: str, bare: str, start: int, end: int) -> list[re.Match[str]]:
    return [found for found in HEADER.finditer(text, start, end) if bare[found.end(1) - 1] == "["]


def _ends_in_comment(text: str) -> bool:
    return "#" in text[len(masked(text).rstrip()) :]


def _closing(bare: str, start: int) -> int:
    depth = 0
    for brace in BRACE.finditer(bare, start):
        depth += 1 if brace[0] == "{" else -1
        if not depth:
            break
    return brace.end()


def _with_comma(item: str) -> str:
    end = _closing(bare := masked(item), 0)
    return item if "," in bare[end:] else f"{item[:end]},{item[end:]}"


def _new(piece: Piece, inline: bool) -> str:
    entries = piece_entries(piece)
    return f"{{ {', '.join(entries)} }}," if inline else "\n".join(["[[piece]]", *entries])


def _edited(text: str, old: Piece, new: Piece) -> str:
    if new is old:
        return text
    if text[0] == "{":
        own = ""
        opening = "piece = ["
        closing = "\n]"
    else:  # to TOML, [[Piece]] and [piece.motion] have nothing to do with each other
        first, *more = _headers(text, masked(text), 0, len(text))
        for header in reversed(more):
            text = f"{text[: header.end(1)]}piece{text[header.end() :]}"
        own = first[0]
        opening = "[[piece"
        closing = "\n"
        text = text[first.end() :]
    document: Any = tomlkit.parse(opening + text + closing)
    _update(document["piece"][0], old, new, _differing(old, new))
    return own + tomlkit.dumps(document).removeprefix(opening).removesuffix(closing).rstrip("\n")


def _with_course_fields(text: str, old: Plan, new: Plan, format_rises: bool) -> str:
    names = [name for name in _differing(old, new) if name != "pieces"]
    if not names and not format_rises:
        return text
    # Each table is edited alone, less the comments that lead on to the next.
    bare = masked(text)
    headers = _headers(text, bare, 0, len(text))
    cuts = [0, *(header.start() for header in headers), len(text)]
    tables = {tidy(header[3]): number for number, header in enumerate(headers, 1)}
    sections = [text[start:end] for start, end in pairwise(cuts)]
    for number in {0, *(tables.get(name, 0) for name in names)}:
        section = sections[number]
        last = len(bare[cuts[number] : cuts[number + 1]].rstrip())
        end = section.find("\n", last) + 1 or len(section)
        document = tomlkit.parse(section[:end].removesuffix("\n") + "\n")
        _update(document, old, new, [name for name in names if tables.get(name, 0) == number])
        if format_rises and not number:
            document[next(key for key in document if tidy(key) == "format")] = 2
        sections[number] = tomlkit.dumps(document).rstrip("\n") + "\n" + section[end:]
    return "".join(sections)


def _spelled_out(record: object) -> tuple[str, ...]:
    return record.spelled_out if isinstance(record, Piece) else ()


def _differing(old: Any, new: Any) -> list[str]:
    respelled = set(_spelled_out(old)) ^ set(_spelled_out(new))
    return [
        name
        for name in (field.name for field in fields(new))
        if name in respelled or (name != "pieces" and getattr(old, name) != getattr(new, name))
    ]


def _update(table: Any, old: Any, new: Any, names: list[str]) -> None:
    keys = {tidy(key): key for key in table}
    needed = dict(non_defaults(new, *_spelled_out(new)))
    for name in names:
        key = keys.get(name)
        before = getattr(old, name)
        value = getattr(new, name)
        if key and is_dataclass(before) and is_dataclass(value):
            _update(table[key], before, value, _differing(before, value))
        elif key and name not in needed and not (isinstance(value, float | bool) or value):
            del table[key]
        elif key and name not in needed and isinstance(new, Piece) and name == "color":
            del table[key]  # a prop that names its default colour differs from one that does not
        elif key and isinstance(value, tuple) and len(value) == len(before):
            for index, (was, item) in enumerate(zip(before, value, strict=True)):
                if item != was:
                    table[key][index] = tomlkit.value(as_toml(item))
        elif key or name in needed:
            if isinstance(new, Plan) and is_dataclass(value):
                table[name] = tomlkit.table()
                _update(table[name], getattr(Plan(), name), value, [each for each, _ in non_defaults(value)])
            else:
                table[key or name] = tomlkit.value(as_toml(value))
