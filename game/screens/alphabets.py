"""The letters on the on-screen keyboard, which come from the languages' catalogues."""

import unicodedata
from collections.abc import Iterable
from string import ascii_lowercase

from game.i18n import NC_, catalogue, language, languages

# Translators: Not a word, but the letters on the on-screen keyboard. Give every small letter that is used in
# your language's words and names, with no spaces: the alphabet in its order, and then the accented letters.
ALPHABET = NC_("keypad", "abcdefghijklmnopqrstuvwxyz")


def letter_pages() -> list[str]:
    """The small letters of every language, in pages, of which the first is the player's own."""
    alphabets = {code: catalogue(code).pgettext("keypad", ALPHABET) for code in languages()}
    return in_pages(alphabets.get(language(), ALPHABET), alphabets.values())


def in_pages(own: str, alphabets: Iterable[str]) -> list[str]:
    """One's own letters, then a to z, then a page for the rest of each script. No letter comes twice."""
    pages = {"own": "", "plain": ""}
    for letter in dict.fromkeys(filter(str.isalpha, own + ascii_lowercase + "".join(alphabets))):
        page = "own" if letter in own else "plain" if letter.isascii() else _script(letter)
        pages[page] = pages.get(page, "") + letter
    if accented := pages.get("LATIN"):  # they come from several alphabets, so put those on one base together
        pages["LATIN"] = "".join(sorted(accented, key=lambda letter: unicodedata.normalize("NFD", letter)))
    return [page for page in pages.values() if page]


def _script(letter: str) -> str:
    return unicodedata.name(letter, "").partition(" ")[0]
