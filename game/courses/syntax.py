"""From a course file's text to TOML tables: in bounded time, and with errors that help."""

import re
import tomllib
from typing import Any

from game.courses.schema import MOST_ITEMS, CourseError, too_many_pieces

# `tomllib` spends microseconds on each of these, so 4 MB of nothing else would take it many seconds.
MOST_TOKENS = 650_000  # commas, equals signs and brackets
MOST_MARKS = 1_000_000  # line ends, quotes, escapes and comments
MOST_KEYS = 1000  # different ones; the format has a few dozen
TOO_MUCH = f"it holds more values than a course of {MOST_ITEMS:,} pieces needs; remove some"

# Every closing quote is optional, so that an unclosed string is scanned once and not once for each quote.
STRING_OR_COMMENT = re.compile(
    r'"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}'
    r"|'''(?:[^']++|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'[^'\n]*+'?"
    r"|#[^\n]*+",
    re.DOTALL,
)
LONG_WORD = re.compile(r"(?<!\w)\w{100}")
LONG_DOTTED_KEY = re.compile(r"\.(?:[ \t]*+[\w-]++[ \t]*+\.){6}")
# Any dot but a number's. By the time that it is used, a comment has become an "s".
KEY_DOT = re.compile(r"\.(?![0-9]++(?:e-?[0-9]++)?[ \t]*+(?:[,\]}]|s?\n))")
KEY = re.compile(r"\n[ \t\[]*+([^\n=\],#]++)[=\]]")
ODD_HEADER = r"""(\n[ \t]*+\[\[?)(?!piece[\].])[ \t]*+(["']?) *+(?i:piece) *+\2[ \t]*+(?=[\].])"""

HINTS = (
    (r"[“”„‘’«»]", 'it has curly quotes; retype them as straight ones (")'),
    (r"[−–—]\s*[0-9]", "it has a dash for a minus sign; retype it as -"),
    (r"[\xa0\u2000-\u200b\u202f\u3000\ufeff]", "it has an unusual space; retype the spaces"),
    (r"(?<![0-9])\.[0-9]|[0-9]\.(?![0-9])", "a decimal point needs a digit on each side, as in 0.5"),
    (r"=\s*-?[0-9]+,[0-9]+\s*$", "write decimals with a point, as in 0.5, and vectors as [1, 2, 3]"),
    (r"=\s*(True|False|TRUE|FALSE)\s*$", "write true or false in lower case"),
    (r"=\s*(?!true|false)([^\W0-9_]|$)", 'text goes in quotes, as in color = "red" or color = "#ff8800"'),
    (r"\{[^}]*$", "a table in { } must begin and end on one line"),
    (r"^\s*```", "remove the lines of backticks that were pasted with the course"),
    (r"^\s*\[\s*piece\s*\]", "start each piece with [[piece]], in double brackets"),
)


def parse_tables(text: str) -> dict[str, Any]:
    """The text's top table. Raises CourseError."""
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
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
        raise _explain(text, str(error)) from None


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


def _explain(text: str, error: str) -> CourseError:
    cause, _, place = error.rpartition(" (at ")
    found = re.match(r"line (\d+)", place)
    number = int(found[1]) if found else text.rstrip().count("\n") + 1
    line = text.split("\n", number)[number - 1][:500]
    if cause.startswith(("Cannot overwrite", "Cannot declare", "Duplicate")):
        remedy = "a key or table is given twice; remove one, or start a new piece with [[piece]]"
    else:
        bare = STRING_OR_COMMENT.sub(lambda found: "" if found[0][0] == "#" else '""', line)
        hints = (hint for pattern, hint in HINTS if re.search(pattern, bare))
        remedy = next(hints, "each line should look like [[piece]] or key = value")
    return CourseError(f"this is not valid TOML ({cause[:80]}): {remedy}", f"line {number}")
