"""Telling the strings, headers and keys of a course file's text apart, without the cost of parsing it."""

import re
import tomllib
from functools import lru_cache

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
RESPELLED_HEADER = r"""(\n[ \t]*+\[\[?)(?!piece[\].])[ \t]*+(["']?) *+(?i:piece) *+\2[ \t]*+(?=[\].])"""
KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.){0,400}+"|'[^'\n]{0,400}+')"""
DOT = r"[ \t]*+\.[ \t]*+"
DOTTED_KEY = rf"{KEY_PART}(?:{DOT}{KEY_PART}){{0,5}}+"
# In masked text. Its groups are the second bracket, if any, and the key.
HEADER = re.compile(rf"(?m)^[ \t]*+\[(\[?+)[ \t]*+({DOTTED_KEY})[ \t]*+\]")
WORD = r"""(?i:{0}|" *+{0} *+"|' *+{0} *+')"""  # as a key, however it is spelled
# The start of a prefab's header, with the line's start, the prefab's name and the word "piece" as groups.
PREFAB_HEADER = re.compile(
    rf"(\n[ \t]*+\[\[?+)[ \t]*+{WORD.format('prefab')}"
    rf"(?:{DOT}({KEY_PART})({DOT}{WORD.format('piece')})?)?(?=[ \t]*+[\].])"
)
# The course's own list, which comes before any header.
INLINE_PIECES = re.compile(r"""(?im)^[ \t]*+(?:(piece)[ \t]*+=[ \t]*+\[|\[[ \t\[]*+["'a-z])""")
BRACKET = re.compile(r"[][{}]")


def plain_lines(text: str) -> str:
    """The text with no byte-order mark, and one kind of line ending."""
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def plain_headers(text: str) -> str:
    """The text with [[Piece]] and the like respelled, since TOML would put them in a list of their own."""
    text = "\n" + text
    if re.search(RESPELLED_HEADER, text):
        either = f"(?s){RESPELLED_HEADER}|{STRING_OR_COMMENT.pattern}"
        text = re.sub(either, lambda found: f"{found[1]}piece" if found[1] else found[0], text)
    return _plain_prefab_headers(text)[1:]


def _plain_prefab_headers(text: str) -> str:
    """The text with each prefab's name spelled as in its first header, and the other words in lower case."""
    spellings: dict[tuple[str, ...], str] = {}

    def respelled(found: re.Match[str]) -> str:
        start, name, piece = found.groups()
        if not start:
            return found[0]
        name = name and "." + spellings.setdefault(key_path(name) or (name,), name)
        return f"{start}prefab{name or ''}{'.piece' if piece else ''}"

    if all(respelled(found) == found[0] for found in PREFAB_HEADER.finditer(text)):
        return text
    spellings.clear()
    return re.sub(f"(?s){PREFAB_HEADER.pattern}|{STRING_OR_COMMENT.pattern}", respelled, text)


@lru_cache(maxsize=4096)
def key_path(key: str) -> tuple[str, ...]:
    """The parts of a dotted key, in their standard spelling. There are none if it is not valid TOML."""
    if '"' not in key and "'" not in key:
        return tuple(map(canonical, key.split(".")))
    try:
        table = tomllib.loads(f"{key} = {{}}")
    except tomllib.TOMLDecodeError:
        return ()
    parts = []
    while table:
        part, table = table.popitem()
        parts.append(canonical(part))
    return tuple(parts)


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


def inline_braces(bare: str) -> list[int]:
    """The offsets in masked text of each piece's { and } in turn, if they are listed as `piece = [...]`."""
    opening = INLINE_PIECES.search(bare)
    offsets = []
    depth = 0
    for bracket in BRACKET.finditer(bare, opening.end()) if opening and opening[1] else ():
        depth += bracket[0] in "[{"
        if depth == 0:
            break
        if depth == 1 and bracket[0] in "{}":
            offsets.append(bracket.start())
        depth -= bracket[0] in "]}"
    return offsets
