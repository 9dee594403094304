"""Reading and writing gettext's files, through Babel."""

from io import BytesIO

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


def text_of(catalogue):
    """A .po or .pot file. It names no line of the source, so that only a change of words changes it."""
    with BytesIO() as file:
        write_po(file, catalogue, width=0, ignore_obsolete=True, include_lineno=False)
        return file.getvalue()


def compiled(catalogue):
    with BytesIO() as file:
        write_mo(file, catalogue)
        return file.getvalue()
