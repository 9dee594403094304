"""Reading and writing gettext's files, through Babel."""

from io import BytesIO
from string import Formatter

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from game.i18n import DOMAIN, FOLDER


def po_files():
    return sorted(FOLDER.glob(f"*/LC_MESSAGES/{DOMAIN}.po"))


def read(path):
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def forms(text):
    """A message's or a translation's one form, or each of its plural forms."""
    return list(text) if isinstance(text, list | tuple) else [text or ""]


def placeholders(text):
    """None if a brace has no partner."""
    try:
        return {field[1:] for field in Formatter().parse(text) if field[1] is not None}
    except ValueError:
        return None


def wrong_placeholders(catalogue):
    """A line for each translation whose placeholders are not its message's."""
    pairs = [(forms(each.id)[-1], text) for each in catalogue if each.id for text in forms(each.string)]
    return [
        f"{text!r} should have the placeholders of {english!r}"
        for english, text in pairs
        if text and placeholders(text) != placeholders(english)
    ]


def text_of(catalogue):
    """A .po or .pot file. It names no line of the source, so that only a change of words changes it."""
    with BytesIO() as file:
        write_po(file, catalogue, width=0, ignore_obsolete=True, include_lineno=False)
        return file.getvalue()


def compiled(catalogue):
    with BytesIO() as file:
        write_mo(file, catalogue)
        return file.getvalue()
