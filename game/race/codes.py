"""Join codes: making one, and reading one as people type it."""

import secrets
import unicodedata

# No two look alike, and with no vowels they spell no words.
CODE_LETTERS = "CDFHJKMNPRTVWXY34679"
CODE_LENGTH = 6


def make_code() -> str:
    """A random join code."""
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


def canonical(text: str) -> str:
    """A generated code in capitals, without spaces or dashes. Any other text is a password, and is kept."""
    letters = unicodedata.normalize("NFKC", text).upper()
    code = "".join(letter for letter in letters if not _is_separator(letter))
    is_generated = len(code) == CODE_LENGTH and set(code) <= set(CODE_LETTERS)
    return code if is_generated else text


def _is_separator(letter: str) -> bool:
    return letter.isspace() or unicodedata.category(letter) == "Pd"
