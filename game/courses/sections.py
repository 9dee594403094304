"""Cutting the text of a valid course file into parts that can be edited one at a time."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from game.courses.outline import PIECE_HEADER, headers, inline_braces, masked
from game.courses.schema import canonical

# An inline piece's comma and the rest of its line. It is matched in masked text, so it takes in a comment.
AFTER_BRACE = re.compile(r"(?:\s*+,)?(?:[ \t]*+(?=\n))?")


class Section(NamedTuple):
    """One table of a file, or the keys above the first."""

    name: str  # the first word of its header, or "" at the top of the file
    body: str  # to the end of the line that has its last value
    trailer: str  # the blank lines and comments that lead on to the next section


def sections(text: str) -> Iterator[Section]:
    """The sections of a file, in order. Joined together, they are its whole text."""
    bare = masked(text) + "\n"
    names = {0: ""} | {header.start(): canonical(header[1]) for header in headers(text, bare)}
    for start, end in pairwise([*names, len(text)]):
        body_end = bare.index("\n", start + len(bare[start:end].rstrip()))
        yield Section(names[start], text[start:body_end], text[body_end:end])


def split_pieces(text: str) -> tuple[list[str], list[str]]:
    """The text of each piece, and the gaps: the text before each piece, and after the last.

    A comment above a piece may head a whole stage, so it belongs to the gap.
    """
    bare = masked(text)
    if braces := inline_braces(bare):
        cuts = [0]
        for start, end in zip(braces[::2], braces[1::2], strict=True):
            after = AFTER_BRACE.match(bare, end + 1)
            assert after  # the pattern can match nothing at all
            cuts += start, after.end()
        parts = [text[start:end] for start, end in pairwise([*cuts, len(text)])]
        return parts[1::2], parts[::2]
    pieces = []
    gaps = [""]
    for name, body, trailer in sections(text):
        if name != "piece":
            gaps[-1] += body + trailer
        elif PIECE_HEADER.match(body):
            pieces.append(body)
            gaps.append(trailer)
        elif masked(gaps[-1]).strip():  # a [piece.motion] beyond another table is moved up to its piece
            pieces[-1] += "\n" + body
            gaps[-1] += trailer
        else:
            pieces[-1] += gaps[-1] + body
            gaps[-1] = trailer
    return pieces, gaps
