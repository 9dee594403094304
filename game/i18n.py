"""The player's language, and our words in it. The catalogues are gettext's, in the `locale` folder.

A message is a whole English sentence or label, written as a literal so that it can be extracted. Its
`{placeholders}` are filled in after it is translated, so a player's own text is never looked up or formatted.
"""

from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

FOLDER = Path(__file__).with_name("locale")
DOMAIN = "blockbound"
ENGLISH = "en"

_language = ENGLISH


@cache
def languages() -> tuple[str, ...]:
    """The code of English, and of each language that has a catalogue."""
    return ENGLISH, *sorted(path.parents[1].name for path in FOLDER.glob(f"*/LC_MESSAGES/{DOMAIN}.mo"))


@cache
def catalogue(code: str) -> NullTranslations:
    if code == ENGLISH:
        return NullTranslations()
    with (FOLDER / code / "LC_MESSAGES" / f"{DOMAIN}.mo").open("rb") as file:
        return GNUTranslations(file)


def closest_language(*locales: str) -> str | None:
    """The one of `languages` for the first of these, such as "de" or "pt-BR", that has one."""
    codes = {code.lower(): code for code in languages()}
    names = (locale.strip().lower().replace("-", "_") for locale in locales)
    return next((codes[each] for name in names for each in (name, name.split("_")[0]) if each in codes), None)


def named_language(text: str) -> str | None:
    """The one of `languages` that a person means by a code or by its own name, such as "Deutsch"."""
    name = text.strip().casefold()
    by_name = (code for code in languages() if own_name(code).casefold() == name)
    return closest_language(name.partition(".")[0]) or next(by_name, None)


def own_name(code: str) -> str:
    """What a language calls itself, or its code if its catalogue does not say."""
    # Translators: not the word for English, but the name of your language in itself, such as "Deutsch".
    english = NC_("this language's own name", "English")
    name = catalogue(code).pgettext("this language's own name", english)
    return code if name == english and code != ENGLISH else name


def language() -> str:
    """The code of the language in use. Whatever keeps translated text must keep this with it."""
    return _language


def use_language(code: str) -> None:
    """Speak one of `languages` from now on. Until then it is English, as on the command line."""
    global _language
    _language = code


def tr(message: str, /, **values: object) -> str:
    """The message in the player's language, with these values in its placeholders."""
    return tr_to(_language, message, **values)


def tr_to(code: str, message: str, /, **values: object) -> str:
    """Like `tr`, in any of `languages`."""
    return _filled(catalogue(code).gettext(message) if message else "", message, values)


def tr_in(context: str, message: str, /, **values: object) -> str:
    """Like `tr`, for words that mean something else in another context."""
    return _filled(catalogue(_language).pgettext(context, message), message, values)


def tr_n(singular: str, plural: str, count: int, /, **values: object) -> str:
    """Like `tr`, in the form that suits `count`, which also fills the placeholder of that name."""
    text = catalogue(_language).ngettext(singular, plural, count)
    return _filled(text, singular if count == 1 else plural, {"count": count, **values})


def N_(message: str) -> str:
    """Mark a message for the catalogue, where it is given to `tr` later: in a table, or as a button's id."""
    return message


def NC_(context: str, message: str) -> str:
    """Mark a message that is given to `tr_in` later, with the same context."""
    return message


def _filled(text: str, english: str, values: dict[str, object]) -> str:
    """A translation with its values in, or the English if a translator has mistyped a placeholder."""
    try:
        return text.format_map(values) if values else text
    except (LookupError, ValueError, AttributeError, TypeError):
        return english.format_map(values)
