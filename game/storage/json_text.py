"""Parsing a JSON file that a person may have edited, and explaining a syntax error in it."""

import json
import re
from typing import Any

MOST_DEPTH = 20
MOST_JSON5_CHARACTERS = 50_000  # json5 takes about 7 ms for each thousand
# JSON5 would silently drop the backslash of "C:\games", so one that begins no escape is doubled first.
BACKSLASH = re.compile(r"""(\\["'\\/bfnrtu\n])|\\""")

# The first pattern that matches the text around the error gives the hint. § marks where the parser stopped,
# which may be a character or a word past the mistake.
SYNTAX_HINTS = (
    (r"§[“”„‘’«»]|[“”„‘’«»][^\"\n]*(\"\s*:\s*\")?[^\"\n]*§", 'it has curly quotes; use straight ones (")'),
    (r"\A\s*(\"[^\"]*\"\s*§:|\w*§\w*\s*[:=])", "everything goes between { and }"),
    (r"[0-9],(§[0-9]|[0-9]§)", "it has a decimal comma; use a point, as in 0.5"),
    (r"[:\[]\s*(§[^\W0-9]|[^\W0-9]+§)", 'a word goes in quotes, as in "quality": "low"'),
    (r"§\s*\Z", "it ends too soon; a closing }, ] or */ is missing"),
    (r"\s§[\"'\w]", "a colon, a comma or a closing bracket is missing before this"),
)


def decode_text(data: bytes) -> str:
    """The text of a file in any Unicode encoding, with newlines as its line endings. Raises ValueError."""
    try:
        return re.sub(r"\r\n?", "\n", data.decode(json.detect_encoding(data)))
    except UnicodeDecodeError:
        raise ValueError("it is not UTF-8 text; save it as that") from None


def normalised(name: str) -> str:
    """A name's letters and digits in lower case, so that "Music Volume" and "music_volume" are equal."""
    return "".join(filter(str.isalnum, name.lower()))


def parse_object(text: str) -> dict[str, Any]:
    """The JSON or JSON5 object in a text. The ValueError says what is wrong in a player's words."""
    if not text.strip():
        raise ValueError("it is empty")
    try:
        fields = _parse(text)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
    if not isinstance(fields, dict):
        raise ValueError("everything goes between { and }")
    level: list[Any] = [fields]
    for _ in range(MOST_DEPTH):
        groups = (item.values() if isinstance(item, dict) else item for item in level)
        level = [item for group in groups for item in group if isinstance(item, dict | list)]
    if level:
        raise ValueError("it is nested too deeply")
    return fields


def _parse(text: str) -> object:
    """The game writes plain JSON, which `json` reads a thousand times as fast as json5 does."""
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        if len(text) > MOST_JSON5_CHARACTERS:
            limit = f"over {MOST_JSON5_CHARACTERS:,} characters, only plain JSON is read"
            raise ValueError(f"line {error.lineno}: {limit}") from None
    import json5

    text = BACKSLASH.sub(lambda match: match[1] or r"\\", text)
    value, failed, position = json5.parse(text)
    if failed:
        raise ValueError(_explain(text[:position], text[position:]))
    return value


def _explain(before: str, after: str) -> str:
    """The line and the likely cause of a syntax error, from the text on each side of it."""
    lines = before.split("\n")
    nearby_text = f"{before[-200:]}§{after[:200]}"
    excerpt = (lines[-1][-20:] + after[:20].partition("\n")[0]).strip()
    hints = (hint for pattern, hint in SYNTAX_HINTS if re.search(pattern, nearby_text))
    cause = next(hints, f"{excerpt!r} is not JSON")
    return f"line {len(lines)}: {cause}"
