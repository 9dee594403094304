"""What someone meant by a line that is not valid TOML, and what to type instead."""

import re

from game.courses.schema import CourseError
from game.courses.tokens import line_at, masked
from game.errors import Excerpt

EXCERPT_LETTERS = 50  # on each side of the mark
NUMBER = r"[-+]?[0-9][0-9.]*"
KEY = r"[\w.-]+"
LIST = "write a list in square brackets, with commas: [6, 1, 6]"
HEADER = "start each piece with [[piece]], in double brackets"
SINGLE_BRACKETS = re.compile(r"^[ \t]*+\[ *+piece *+\]", re.MULTILINE)
UNCLOSED = "the [ that opens its list is never closed; add a ]"
QUOTES = 'text goes in quotes, as in color = "red" or color = "#ff8800"'

# The first that matches is the cause. They see the line with its closed strings and its comment blanked
# out, and § where the parser stopped.
SLIPS = (
    (r"^§\{\\rtf", "it was saved as rich text; save it as plain text (in TextEdit: Format, Make Plain Text)"),
    (r"^\s*§```", "remove the lines of backticks that were pasted with the course"),
    (r"§(//|/\*|--\s)|^\s*(§;|--\s*§)", "a comment begins with #, not with // or any other mark"),
    (r"^\s*(?i:name|title|about|hint|colou?r)\s*=\s*(§[^\W_]|[0-9]+\s*§[^\W_])", QUOTES),
    (r"[“”„‘«»]|(?<!\w)’|’(?!\w)", 'it has curly quotes; retype them as straight ones (")'),
    (r"§`", 'it has backticks for quotes; retype them as straight quotes (")'),
    (r"§[−–—]\s*[0-9.]", "it has a dash for a minus sign; retype it as -"),
    (r"§[\xa0\u2000-\u200b\u202f\u3000\ufeff]", "it has an unusual space; retype the spaces"),
    (
        r"§[\uff01-\uff5e、。【】]",
        "it has a full-width character; retype it with the keyboard set to English",
    ),
    (r'"§[\w"]|\'§\w', """a quote inside text ends it; put "double" quotes round it, and \\" inside it"""),
    (r"""^[^"']*("_*"[^"']*)*("[^"]*|'[^']*)$""", "the quote that opens its text is never closed"),
    (r"§,\s*$", "it ends in a comma; remove that, as the end of the line is enough"),
    (r"§;\s*$", "it ends in a semicolon; remove that, as the end of the line is enough"),
    (r",\s*§\}", "it has a comma before the closing }; remove that"),
    (r",\s*§,|\[\s*§,", "it has a comma too many; remove one"),
    (
        rf"\{{.*=\s*{NUMBER}(\s*,\s*{NUMBER}){{1,2}}\s*§,\s*{NUMBER}\s*[,}}]",
        f"the brackets are missing; {LIST}",
    ),
    (
        r"\[.*[0-9],0§[0-9]|\{.*[0-9],[0-9]+\s*§|=\s*-?[0-9]+§,[0-9]+\s*$",
        "it has a decimal comma; use a point, as in 4.5",
    ),
    (r"\[.*[0-9]§\.\s+[-+0-9]", "it has a point between two values; use a comma"),
    (r"(?<![0-9])§[-+]?\.[0-9]|[0-9]§\.(?![0-9])", "a decimal point needs a digit on each side, as in 0.5"),
    (r"(?<![0-9.])0§[0-9]", "a number cannot begin with 0; write 5 for 05"),
    (rf"=\s*§(Vector3[\w.]*)?\(\s*{NUMBER}", f"it has round brackets; {LIST}"),
    (rf"=\s*(§<|\{{\s*{NUMBER}\s*§,)|\[[^\]{{]*§[)}}]$", f"it has the wrong brackets; {LIST}"),
    (rf"\[[^\]]*[0-9\]]\s*§;?\s*({NUMBER}|\[)", f"a comma is missing between two values; {LIST}"),
    (rf"=\s*{NUMBER}\s*§[,x×;]?\s*{NUMBER}[\s,x×;]+{NUMBER}\s*$", f"the brackets are missing; {LIST}"),
    (rf"=\s*\[\s*§{KEY}\s*=", "keys go between { and }, not [ and ]"),
    (rf"\[[^\]]*§{KEY}\s*=", UNCLOSED),
    (rf"\{{[^}}]*§;?\s*{KEY}\s*=", "a comma is missing between two keys in { }"),
    (rf"[=\]].*§[,;]?\s*{KEY}\s*=", "each key = value needs a line of its own"),
    (r"^\s*\w+ +§[A-Za-z]\w*\s*=", "a key has no spaces; write _ for them, as in fall_height"),
    (rf"^\s*[A-Za-z_]+ +§([\[\"{{]|{NUMBER}$)", "the equals sign is missing; write key = value"),
    (
        r"[0-9]\s*§((?i:[ck]?m|m?s|secs?|seconds?|met(er|re)s?|studs?|deg(rees)?|px|f|x)(/s)?|[°%])\s*([,\]}]|$)",
        "a number takes no unit; write it alone",
    ),
    (r"[0-9]\s*§[-+*/]\s*[0-9]", "it cannot do sums; write the result"),
    (r"=\s*§(True|False|TRUE|FALSE|(?i:yes|no|on|off))\s*$", "write true or false, in lower case"),
    (r"=\s*§[^\W0-9_][^(=]*$", QUOTES),
    (r"=\s*§$", "a value is missing after the ="),
    (r"=§=", "write one equals sign, not two"),
    (r"^\s*(-\s*)?§?[\w\"]+\s*§?:|\{.*[\w\"]\s*§:", "it has a colon; write key = value"),
    (r"\{[^}]*§\s*$", "its } is missing; a table in { } must begin and end on one line"),
    (r"^\s*\[(\[\s*\w+\s*§\]?|\s*\w+\s*\]§\])\s*$", HEADER),
    (r"^\s*\[\[\s*\w+\s+§\w", "write [[piece]] alone, with no name or number in it"),
    (rf"=\s*{NUMBER}\s*§,[^\[]*\]$", "the [ that should open its list is missing"),
    (r"§-\s+[0-9]", "it has a space after a minus sign; remove that"),
    (r"^\s*[^\W0-9]\w* +§\w[^=]*$", "if this is a note, begin it with #"),
    (r"^\s*§(\[\s*[-+0-9]|\{\s*\w+\s*=)", "a comma is missing at the end of the line before"),
    (r"=\s*\[[^\]]*§$", UNCLOSED),
    (r"\]\s*§\]\s*$", "it has a ] too many; remove one"),
)


def explain(text: str, error: str) -> CourseError:
    """`error` is what `tomllib` said of the text."""
    cause, _, place = error.rpartition(" (at ")
    lines = text.split("\n")
    if found := re.match(r"line (\d+), column (\d+)", place):
        number = int(found[1])
        column = int(found[2]) - 1
    else:
        number = text.rstrip().count("\n") + 1
        column = len(lines[number - 1])
    line = lines[number - 1]
    if opened := _unclosed_list(lines[: number - 1], line):
        return CourseError(f"this is not valid TOML: {UNCLOSED}", f"line {opened}")
    if cause.startswith("Cannot") and (single := SINGLE_BRACKETS.search(masked(text))):
        return CourseError(f"this is not valid TOML: {HEADER}", f"line {line_at(text, single.start())}")
    if remedy := _slip(cause, line, column):
        return CourseError(f"this is not valid TOML: {remedy}", f"line {number}")
    before = line[:column].replace("\t", " ").lstrip()
    after = line[column:].replace("\t", " ").rstrip()
    excerpt = Excerpt(
        "..." * (len(before) > EXCERPT_LETTERS) + before[-EXCERPT_LETTERS:],
        after[:EXCERPT_LETTERS] + "..." * (len(after) > EXCERPT_LETTERS),
    )
    problem = f"this is not valid TOML ({cause[:80]}). It goes wrong at column {column + 1}:"
    return CourseError(problem, f"line {number}", excerpt=excerpt)


def _slip(cause: str, line: str, column: int) -> str | None:
    if cause.startswith(("Cannot overwrite", "Cannot declare", "Duplicate")):
        return "a key or table is given twice; remove one, or start a new piece with [[piece]]"
    if cause.startswith(("Unescaped '\\'", "Invalid hex value")):
        return "a backslash in text must be doubled, as in \\\\"
    if re.match(r"#\w", line[column:]) and line[:column].rstrip().endswith("="):
        return QUOTES
    bare = masked(line).replace("§", "s")
    marked = f"{bare[:column][-200:]}§{bare[column:][:200]}".rstrip()
    return next((remedy for pattern, remedy in SLIPS if re.search(pattern, marked)), None)


def _unclosed_list(earlier: list[str], line: str) -> int | None:
    """A list may run over many lines, so the parser misses its ] only at the next key or table."""
    if not re.match(rf"\s*(\[+\s*[A-Za-z]|{KEY}\s*=)", line):
        return None
    opened = None
    depth = 0
    for number, bare in enumerate(masked("\n".join(earlier)).split("\n"), 1):
        opened = opened if depth else number
        depth += bare.count("[") - bare.count("]")
    return opened if depth > 0 else None
