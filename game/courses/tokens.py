"""Finding things in a course file's text without parsing it."""

import re

from game.courses.schema import tidy

# Every closing quote is optional, so that an unclosed string is scanned once and not once for each quote.
STRING_OR_COMMENT = re.compile(
    r'"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}'
    r"|'''(?:[^']++|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'[^'\n]*+'?"
    r"|#[^\n]*+",
    re.DOTALL,
)
HEADER = re.compile(r"""^[ \t]*+\[\[[ \t"']*+piece[ \t"']*+\]\]""", re.MULTILINE | re.IGNORECASE)
ANY_HEADER = re.compile(r"^[ \t]*+\[++[ \t]*+([A-Za-z][\w-]*+)", re.MULTILINE)
FIRST_KEY = re.compile(r"^[ \t]*+([\w-]++)[ \t]*+[=.]", re.MULTILINE)
KEY = re.compile(r"(?<![\w-])([\w-]++)[ \t]*+[=.\]]")
INLINE_PIECES = re.compile(r"^[ \t]*+piece[ \t]*+=[ \t]*+\[", re.MULTILINE | re.IGNORECASE)


def plain_lines(text: str) -> str:
    """With no byte-order mark, and one kind of line ending."""
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def masked(text: str) -> str:
    """With comments and the insides of closed strings blanked out. All else stays where it was."""

    def mask(found: re.Match[str]) -> str:
        token = found[0]
        if token[0] == "#":
            return " " * len(token)
        if len(token) < 2 or token[-1] != token[0]:
            return token
        return token[0] + "\n".join("_" * len(line) for line in token[1:-1].split("\n")) + token[0]

    return STRING_OR_COMMENT.sub(mask, text)


def piece_starts(text: str) -> list[int]:
    """Where each piece begins, as a `[[piece]]` or as a `{` in the list `piece = [`."""
    bare = masked(text)
    starts = [found.start() for found in HEADER.finditer(text) if "[" in bare[found.start() : found.end()]]
    if starts or not (inline := INLINE_PIECES.search(bare)):
        return starts
    depth = 0
    for bracket in re.compile(r"[][{}]").finditer(bare, inline.end()):
        if depth == 0 and bracket[0] == "{":
            starts.append(bracket.start())
        depth += 1 if bracket[0] in "[{" else -1
        if depth < 0:
            break
    return starts


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def key_offset(text: str, steps: list[str], span: range | None) -> int | None:
    """Where the innermost of some nested keys is written, within a piece's `span` or else from the top."""
    bare = masked(text)
    if span is None:
        headers = [*ANY_HEADER.finditer(bare)]
        top = headers[0].start() if headers else len(bare)
        places = (*FIRST_KEY.finditer(bare, 0, top), *headers)
        if not (first := next((found for found in places if tidy(found[1]) == steps[0]), None)):
            return None
        end = next((found.start() for found in headers if found.start() > first.start()), len(bare))
        span = range(first.start(1), end)
        steps = steps[1:]
    offset = span.start
    for step in steps:
        keys = KEY.finditer(bare, offset, span.stop)
        offset = next((found.start(1) for found in keys if tidy(found[1]) == step), offset)
    return offset
