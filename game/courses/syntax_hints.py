"""Saying where a course file is not valid TOML, with a hint for the commonest typos."""

import re

from game.courses.outline import masked
from game.courses.problems import Problem
from game.errors import Excerpt

EXCERPT_LETTERS = 50  # on each side of the mark
POSITION = re.compile(r"line (\d+), column (\d+)")

# The first that matches is the cause. They see the line with its closed strings and its comment blanked
# out, and § where the parser stopped.
TYPOS = {
    "rich_text": r"^§\{\\rtf",
    "code_fence": r"^\s*§```",
    "unclosed_list": r"^\s*(§[A-Za-z][\w.-]*\s*=|(§\[+|\[+§)\s*[A-Za-z])",
    "comment_mark": r"§(//|/\*|--\s)|^\s*(§;|--\s*§)",
    "curly_quotes": r"[“”„‘«»]|(?<!\w)’|’(?!\w)",
    "dash_for_minus": r"§[−–—]\s*[0-9.]",
    "unusual_space": r"§[\xa0\u2000-\u200b\u202f\u3000\ufeff]",
    "unclosed_quote": r"""^[^"']*("_*"[^"']*)*("[^"]*|'[^']*)§$""",
    "final_comma": r"§,\s*$",
    "decimal_comma": r"\[.*[0-9],0§[0-9]|=\s*-?[0-9]+(§,[0-9]+\s*$|,[0-9]+\s*§(\}|,\s*[a-z]))",
    "bare_point": r"(?<![0-9])§[-+]?\.[0-9]|[0-9]§\.(?!\s*[-+0-9])",
    "round_brackets": r"=\s*§(Vector3[\w.]*)?\(\s*[-+0-9]",
    "missing_comma": r"\[[^\]]*[0-9\]]\s*§;?\s*([-+]?[0-9]|\[)",
    "capital_boolean": r"=\s*§(True|False|TRUE|FALSE|(?i:yes|no|on|off))\s*$",
    "unquoted_text": r"=\s*§[^\W0-9_][^(=]*$|(?i:colou?r)\s*=\s*[0-9]*§(\w|$)",
    "split_table": r"\{[^}]*§$",
    "given_twice": r"""^\s*([\w.-]+\s*=\s*("_*"|'_*'|[\w.+-]+|\[[^][]*\]|\{.*\})§|\[\w+§\]|\[\[\w+§\]\])$""",
}


def syntax_problem(text: str, error: str) -> Problem:
    """The problem behind an error from `tomllib`, which gives its position only inside its message."""
    cause, _, position = error.rpartition(" (at ")
    lines = text.split("\n")
    if found := POSITION.match(position):
        number = int(found[1])
        column = int(found[2]) - 1
    else:  # the text ended too soon
        number = text.rstrip().count("\n") + 1
        column = len(lines[number - 1])
    line = lines[number - 1]
    bare = masked(line).replace("§", "s")
    marked = f"{bare[:column][-200:]}§{bare[column:][:200]}".rstrip()
    typo = next((code for code, pattern in TYPOS.items() if re.search(pattern, marked)), None)
    if typo == "unclosed_list":  # the parser misses the ] only at the next key or table
        earlier = enumerate(masked(text).split("\n")[:number], 1)
        number = max((n for n, each in earlier if each.count("[") > each.count("]")), default=number)
    if typo:
        return Problem("typo", line=number, detail=Problem(typo))
    before = line[:column].replace("\t", " ").lstrip()
    after = line[column:].replace("\t", " ").rstrip()
    excerpt = Excerpt(
        "..." * (len(before) > EXCERPT_LETTERS) + before[-EXCERPT_LETTERS:],
        after[:EXCERPT_LETTERS] + "..." * (len(after) > EXCERPT_LETTERS),
    )
    return Problem("bad_toml", line=number, column=column + 1, cause=cause, excerpt=excerpt)
