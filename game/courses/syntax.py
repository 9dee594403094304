"""From a course file's text to TOML tables, in bounded time."""

import re
import tomllib
from typing import Any

from game.courses.schema import MOST_ITEMS, CourseError, too_many_pieces
from game.courses.slips import explain
from game.courses.tokens import STRING_OR_COMMENT, plain_lines

# `tomllib` spends microseconds on each of these, so 4 MB of nothing else would take it many seconds.
MOST_TOKENS = 650_000  # commas, equals signs and brackets
MOST_MARKS = 1_000_000  # line ends, quotes, escapes and comments
MOST_KEYS = 1000  # different ones; the format has a few dozen
TOO_MUCH = f"it holds more values than a course of {MOST_ITEMS:,} pieces needs; remove some"

LONG_WORD = re.compile(r"(?<!\w)\w{100}")
LONG_DOTTED_KEY = re.compile(r"\.(?:[ \t]*+[\w-]++[ \t]*+\.){6}")
# Any dot but a number's. By the time that it is used, a comment has become an "s".
KEY_DOT = re.compile(r"\.(?![0-9]++(?:e-?[0-9]++)?[ \t]*+(?:[,\]}]|s?\n))")
KEY = re.compile(r"\n[ \t\[]*+([^\n=\],#]++)[=\]]")
ODD_HEADER = r"""(\n[ \t]*+\[\[?)(?!piece[\].])[ \t]*+(["']?) *+(?i:piece) *+\2[ \t]*+(?=[\].])"""


def parse_tables(text: str) -> dict[str, Any]:
    """The text's top table. Raises CourseError."""
    text = plain_lines(text)
    if sum(map(text.count, "\n\\\"'#")) > MOST_MARKS:
        raise CourseError(TOO_MUCH)
    if re.search(ODD_HEADER, "\n" + text):  # TOML would put [[Piece]] and [[piece]] in separate lists
        either = re.compile(f"{ODD_HEADER}|{STRING_OR_COMMENT.pattern}", re.DOTALL)
        text = either.sub(lambda found: f"{found[1]}piece" if found[1] else found[0], "\n" + text)[1:]
    _refuse_excess(text)
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise CourseError(
            "its brackets are nested far too deeply; a course needs two or three levels"
        ) from None
    except tomllib.TOMLDecodeError as error:
        raise explain(text, str(error)) from None


def _refuse_excess(text: str) -> None:
    """Turn away, before `tomllib` sees it, what no course holds and what would keep it busy."""
    bare = STRING_OR_COMMENT.sub("s", text)
    if (count := max(bare.count("[[piece]]"), bare.count("kind"))) > MOST_ITEMS:
        raise too_many_pieces(count)
    if found := LONG_WORD.search(bare):
        raise CourseError(f'the number or key "{found[0][:20]}..." is far too long; shorten it')
    if LONG_DOTTED_KEY.search(bare):
        raise CourseError("a key has far too many dots; a course needs one at most, as in motion.period")
    tokens = sum(map(bare.count, ",=[{"))
    if tokens > MOST_TOKENS or tokens + 4 * len(KEY_DOT.findall(bare)) > MOST_TOKENS:
        raise CourseError(TOO_MUCH)
    if len(set(KEY.findall(text))) > MOST_KEYS:
        raise CourseError("this is not a course file: it has over a thousand different keys")
