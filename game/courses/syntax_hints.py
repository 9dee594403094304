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
    "not_plain_text": r"^\s*§(\{\\rtf|```)",
    "comment_mark": r"§(//|/\*|--\s)|^\s*(§;|--\s*§)",
    "lookalike": r"[“”„‘«»]|(?<!\w)’|’(?!\w)|§[−–—\xa0\u2000-\u200b\u202f\u3000\ufeff]",
    "bad_decimal": r"\[.*[0-9],0§[0-9]|=\s*-?[0-9]+(§,[0-9]+\s*$|,[0-9]+\s*§(\}|,\s*[a-z]))"
    r"|(?<![0-9])§[-+]?\.[0-9]|[0-9]§\.(?!\s*[-+0-9])",
    "bad_list": r"=\s*§\(\s*[-0-9]|[0-9]\s+§-?[0-9]",
    "unquoted_text": r"=\s*§[^\W0-9_][^(=]*$|(?i:colou?r)\s*=\s*[0-9]*§(\w|$)",
    "spaced_name": r"^\s*(\[\[prefab\.[\w-]+ +§\w|[\w.-]+ +§\w[\w ]*=)",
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
    line = lines[number - 1].replace("\t", " ")
    bare = masked(line).replace("§", "s")
    marked = f"{bare[:column][-200:]}§{bare[column:][:200]}".rstrip()
    before = line[:column].lstrip()
    after = line[column:].rstrip()
    excerpt = Excerpt(
        "..." * (len(before) > EXCERPT_LETTERS) + before[-EXCERPT_LETTERS:],
        after[:EXCERPT_LETTERS] + "..." * (len(after) > EXCERPT_LETTERS),
    )
    for code, pattern in TYPOS.items():
        if re.search(pattern, marked):
            return Problem("typo", line=number, detail=Problem(code), excerpt=excerpt)
    return Problem("bad_toml", line=number, column=column + 1, cause=cause, excerpt=excerpt)
