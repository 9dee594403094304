"""From a course file's text to TOML tables, in bounded time."""

import re
import tomllib
from typing import Any

from game.courses.design import MOST_ITEMS, MOST_WRITTEN
from game.courses.files import MOST_BYTES
from game.courses.outline import STRING_OR_COMMENT, plain_headers, plain_lines
from game.courses.problems import CourseError, invalid
from game.courses.syntax_hints import syntax_problem
from game.sim.piece_movement import MOST_POINTS

# `tomllib` spends microseconds on each comma, equals sign and bracket, so 4 MB of nothing else takes it
# seconds. A text with more than this must first be seen to have a course's shape.
MANY_TOKENS = 650_000
MOST_FIELDS = 60  # no piece has so many, counting those of its tables, and nor has the course
MOST_KEYS = 10_000  # different ones; the format has a few dozen, and each colour or prefab adds up to ten

LONG_LETTERS = 100
LONG_WORD = re.compile(rf"(?<!\w)\w{{{LONG_LETTERS}}}")
LONG_DOTTED_KEY = re.compile(r"\.(?:[ \t]*+[\w-]++[ \t]*+\.){6}")
# Any dot but a number's. By the time that these are used, a comment has become an "s".
KEY_DOT = re.compile(r"\.(?![0-9]++(?:e-?[0-9]++)?[ \t]*+(?:[,\]}]|s?\n))")
VECTOR = r"\[[^][{},=]++,[^][{},=]++,[^][{},=]++(?:,[\ss]*+)?+\]"
SHORT_LIST = re.compile(rf"=[ \t]*+\[(?:[\ss]*+{VECTOR}[\ss]*+,?+){{0,{MOST_POINTS}}}+[\ss]*+\]")
LONG_PATH = re.compile(r"(?i:points)[ \t]*+=[ \t]*+\[")
KIND = re.compile(r"kind(?<![\w.-]kind)[ \t]*+=")
PIECE_START = re.compile(r"\[\[[ \t]*+(?:piece|prefab|s)\b|\{")
KEY = re.compile(r"\n[ \t]*+(?:\[[ \t\[]*+([^\n=\],#]++)\]|([^\n=\],#]++)=)")
# Whole lines, some thousands at a time. One search of a large text would hold up the frames during a save.
BLOCK = re.compile(r"(?s).{1,50000}[^\n]*")


def parse_tables(text: str) -> dict[str, Any]:
    """The text's top table. Raises CourseError."""
    text = plain_headers(plain_lines(text))
    _refuse_excess(text)
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise invalid("too_deep") from None
    except tomllib.TOMLDecodeError as error:
        raise CourseError(syntax_problem(text, str(error))) from None


def _refuse_excess(text: str) -> None:
    """Raise CourseError for text that no course holds, and that would keep `tomllib` busy."""
    bare = STRING_OR_COMMENT.sub(lambda _: "s", text)  # each call lets other threads run
    kinds = len(KIND.findall(bare.lower()))
    count = max(bare.count("[[piece]]"), 0 if "prefab" in text.lower() else kinds)
    if count > MOST_ITEMS:
        raise invalid("too_many_pieces", most=MOST_ITEMS, count=count)
    if kinds > MOST_WRITTEN:
        raise invalid("too_many_entries", most=MOST_WRITTEN, count=kinds)
    for line in bare.split("\n"):
        found = LONG_WORD.search(line) if len(line) >= LONG_LETTERS else None
        if found:
            raise invalid("long_word", word=found[0])
    if LONG_DOTTED_KEY.search(bare):
        raise invalid("too_many_dots")
    if _tokens(bare) + 4 * len(KEY_DOT.findall(bare)) > MANY_TOKENS and not _has_course_shape(bare):
        raise invalid("too_many_values", points=MOST_POINTS, pieces=MOST_ITEMS)
    if _has_too_many_keys(text):
        raise invalid("too_many_keys")


def is_too_dense(text: str) -> bool:
    """Whether a text has more lines or values than fit in a course file. A replay's may be longer."""
    if len(text) <= MOST_BYTES:
        return False
    lines = text.count("\n") + text.count("\r")
    # A file's tokens are at least two bytes apart, and writing it out again adds a size to each piece.
    most_tokens = MOST_BYTES // 2 + 10 * MOST_ITEMS
    return lines > MOST_BYTES // 4 or _tokens(STRING_OR_COMMENT.sub("s", text)) > most_tokens


def _tokens(bare: str) -> int:
    """The count of the punctuation that `tomllib` is slow over, in a text with no strings or comments."""
    return sum(map(bare.count, ",=[{"))


def _has_course_shape(bare: str) -> bool:
    """Whether a text's punctuation is in a course's proportions. Any course passes, however it is typed."""
    rest = re.sub(VECTOR, "v", SHORT_LIST.sub("=v", bare))
    # A place counts as a piece, and the course's own fields as two more.
    pieces = min(len(PIECE_START.findall(rest)), MOST_WRITTEN) + 2
    fields = rest.count("=")
    return (
        not LONG_PATH.search(rest)
        and fields <= MOST_FIELDS * pieces + MOST_WRITTEN  # the last are colours, named or swapped
        and rest.count("[") + rest.count("{") <= 7 * pieces  # a header's two, four tables and a list
        and rest.count(",") <= fields + pieces + MOST_ITEMS  # the last are a route's
        and rest.count(".") <= 3 * fields + 14 * pieces  # two in a key, one in a number, and five headers'
    )


def _has_too_many_keys(text: str) -> bool:
    if len({key for block in BLOCK.findall(text) for key in KEY.findall(block)}) <= MOST_KEYS:
        return False
    # Other spellings of a key do not count, and nor do the lines of a long text.
    text = STRING_OR_COMMENT.sub(lambda found: "s" if "\n" in found[0] else found[0], text)
    keys = set()
    for header, key in set(KEY.findall(text)):
        keys.add(re.sub(r"[\W_]", "", header or key).lower())
        if len(keys) > MOST_KEYS:
            return True
    return False
