"""JSON as people edit it: what they add is allowed, and what they get wrong is named."""

import json
import re
from typing import Any

MOST_DEPTH = 20
STRING = r'"(?:[^"\\]|\\.)*+"?'
# Comments, and a comma after the last item. Strings match first, to be kept.
LIBERTIES = (rf"({STRING})|//.*", rf"({STRING})|,(?=\s*[]}}])")

# Each is tried on the text around the error, in which § marks where the parser stopped.
SLIPS = (
    (r"§[“”„‘’«»]|[“”„][^\"\n]*(\"\s*:\s*\")?[^\"\n]*§", 'it has curly quotes; use straight ones (")'),
    (r"§'", 'it has single quotes; use double ones (")'),
    (r"§[\xa0\u2000-\u200b\u202f\u3000\ufeff]", "it has an unusual space; retype the spaces"),
    (r"§(#|/\*)", "a comment begins with //"),
    (r"§;", "it has a semicolon; use a comma"),
    (r"§=", 'it has =; use a colon, as in "fov": 75'),
    (r"[0-9],§[0-9]", "it has a decimal comma; use a point, as in 0.5"),
    (r"§-?\.[0-9]|[0-9]§\.(?![0-9])", "a decimal point needs a digit on each side, as in 0.5"),
    (r"0§[0-9]", "a number cannot begin with 0"),
    (r"[0-9] *§%", "it has a per cent sign; write 0.5 for 50%"),
    (r"[0-9] *§[^\W0-9]|[0-9]§°", "a number takes no unit"),
    (r"§(True|False|TRUE|FALSE)\b", "write true or false in lower case"),
    (r"\A\s*(\"[^\"]*\")?\s*§(:|\w+\s*[:=])", "everything goes between { and }"),
    (r"[{,]\s*§[^\W0-9][\w ]*[:=]", 'a name goes in quotes, as in "fov": 75'),
    (r"([:\[,]\s+|[:\[])§[^\W0-9]", 'a word goes in quotes, as in "quality": "low"'),
    (r":\s*§[,}]", "a value is missing after the colon"),
    (r",\s*§,", "it has a comma too many"),
    (r"§\s*\Z", "it ends too soon; a closing } or ] is missing"),
)
# What the parser's own words mean, where none of those fits.
MEANINGS = {
    "Expecting ',' delimiter": "a comma or a closing bracket is missing before this",
    "Expecting ':' delimiter": "a colon or a quote is missing",
    "Invalid control character": "a closing quote is missing",
    "Unterminated string": "a closing quote is missing",
    "Invalid \\": "a backslash must be doubled",
    "Extra data": "there is more after the closing }",
}


def text_of(data: bytes) -> str:
    return data.decode(json.detect_encoding(data))


def letters(name: str) -> str:
    """What "Music Volume", "musicVolume" and "music_volume" have in common."""
    return "".join(filter(str.isalnum, name.lower()))


def parse_object(data: bytes) -> dict[str, Any]:
    """A JSON object in any Unicode encoding. The ValueError says what is wrong in a player's words."""
    if not data.strip():
        raise ValueError("it is empty")
    try:
        text = text_of(data)
        for liberty in LIBERTIES:
            text = re.sub(liberty, r"\1", text)
        fields = json.loads(text)
    except UnicodeDecodeError:
        raise ValueError("it is not UTF-8 text; save it as that") from None
    except json.JSONDecodeError as error:
        raise ValueError(f"line {error.lineno}: {_slip(error)}") from None
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
    except ValueError:
        raise ValueError("a number is far too long") from None
    if not isinstance(fields, dict):
        raise ValueError("everything goes between { and }")
    level: list[Any] = [fields]
    for _ in range(MOST_DEPTH):
        groups = (item.values() if isinstance(item, dict) else item for item in level)
        level = [item for group in groups for item in group if isinstance(item, dict | list)]
    if level:
        raise ValueError("it is nested too deeply")
    return fields


def _slip(error: json.JSONDecodeError) -> str:
    before = error.doc[: error.pos][-200:]
    after = error.doc[error.pos :][:200]
    around = f"{before.replace('§', 's')}§{after.replace('§', 's')}"
    slips = [slip for pattern, slip in SLIPS if re.search(pattern, around)]
    line = re.sub(r"\\.", "", error.doc[error.pos - error.colno + 1 : error.pos])
    if line.count('"') % 2 and not re.search("[“”]", line) and after[:1] != "\\":
        slips.insert(0, "a closing quote is missing")
    slips += [meaning for words, meaning in MEANINGS.items() if error.msg.startswith(words)]
    return slips[0] if slips else f"JSON cannot have {after.splitlines()[0][:20]!r} at column {error.colno}"
