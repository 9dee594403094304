"""Finding the tables, pieces and keys in a course file's text, without the cost of parsing it."""

import re
from collections.abc import Sequence

from game.courses.schema import canonical

# Every closing quote is optional, so that an unclosed string is scanned once and not once for each quote.
STRING_OR_COMMENT = re.compile(
    r'"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}'
    r"|'''(?:[^']++|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'[^'\n]*+'?"
    r"|#[^\n]*+",
    re.DOTALL,
)
TABLE_HEADER = re.compile(r"""(?m)^[ \t]*+\[++[ \t"']*+([A-Za-z][\w-]*+)""")
PIECE_HEADER = re.compile(r"""(?im)^[ \t]*+\[\[[ \t"']*+piece[ \t"']*+\]\]""")
RESPELLED_HEADER = r"""(\n[ \t]*+\[\[?)(?!piece[\].])[ \t]*+(["']?) *+(?i:piece) *+\2[ \t]*+(?=[\].])"""
INLINE_PIECES = re.compile(r"(?im)^[ \t]*+piece[ \t]*+=[ \t]*+\[")
BRACKET = re.compile(r"[][{}]")
LEADING_KEY = re.compile(r"(?m)^[ \t]*+([\w-]++)[ \t]*+[=.]")
KEY = re.compile(r"(?<![\w-])([\w-]++)[ \t]*+[=.\]]")


def plain_lines(text: str) -> str:
    """The text with no byte-order mark, and one kind of line ending."""
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def plain_headers(text: str) -> str:
    """The text with [[Piece]] and the like respelled, since TOML would put them in a list of their own."""
    text = "\n" + text
    if re.search(RESPELLED_HEADER, text):
        either = f"(?s){RESPELLED_HEADER}|{STRING_OR_COMMENT.pattern}"
        text = re.sub(either, lambda found: f"{found[1]}piece" if found[1] else found[0], text)
    return text[1:]


def masked(text: str) -> str:
    """The text with its comments and the insides of its closed strings blanked out. No offset changes."""

    def mask(found: re.Match[str]) -> str:
        token = found[0]
        if token[0] == "#":
            return " " * len(token)
        if len(token) < 2 or token[-1] != token[0]:
            return token
        return token[0] + "\n".join("_" * len(line) for line in token[1:-1].split("\n")) + token[0]

    return STRING_OR_COMMENT.sub(mask, text)


def headers(text: str, bare: str, pattern: re.Pattern[str] = TABLE_HEADER) -> list[re.Match[str]]:
    """The lines that begin a table, apart from any inside a string. `bare` is the masked text."""
    return [found for found in pattern.finditer(text) if "[" in bare[found.start() : found.end()]]


def inline_braces(bare: str) -> list[int]:
    """The offsets in masked text of each piece's { and } in turn, if they are listed as `piece = [...]`."""
    opening = INLINE_PIECES.search(bare)
    offsets = []
    depth = 0
    for bracket in BRACKET.finditer(bare, opening.end()) if opening else ():
        depth += bracket[0] in "[{"
        if depth == 0:
            break
        if depth == 1 and bracket[0] in "{}":
            offsets.append(bracket.start())
        depth -= bracket[0] in "]}"
    return offsets


def piece_starts(text: str) -> list[int]:
    """The offset of each piece's [[piece]] or {."""
    bare = masked(text)
    return [found.start() for found in headers(text, bare, PIECE_HEADER)] or inline_braces(bare)[::2]


def line_at(text: str, offset: int) -> int:
    """The number, from 1, of the line that an offset is in."""
    return text.count("\n", 0, offset) + 1


def key_offset(text: str, keys: Sequence[str | int], start: int, end: int) -> int:
    """The offset of the innermost of some nested keys that is written in a span, or else the span's start."""
    bare = masked(text)
    for key in keys:
        start = next(
            (found.start() for found in KEY.finditer(bare, start, end) if canonical(found[1]) == key), start
        )
    return start


def course_key_offset(text: str, keys: Sequence[str | int]) -> int | None:
    """Like `key_offset`, for keys that start from the top of the file. None if the first is not written."""
    bare = masked(text)
    tables = headers(text, bare)
    top_keys = LEADING_KEY.finditer(bare, 0, tables[0].start() if tables else len(text))
    for found in *top_keys, *tables:
        if canonical(found[1]) == keys[0]:
            return key_offset(text, keys[1:], found.start(1), len(text))
    return None
