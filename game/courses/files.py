"""Opening a file that someone hands us, whatever it turns out to be and however it was saved."""

import codecs
import stat
from pathlib import Path

from game.errors import InputError

MEGABYTE = 1024 * 1024
# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


def printable(text: str) -> str:
    """Text that is harmless to a terminal."""
    return "".join(letter if letter.isprintable() else "?" for letter in text)


def refusal(source: Path | str, problem: str, *where: str) -> InputError:
    """The error for a file, or for a place in it."""
    name = str(source)
    name = name if len(name) <= 300 else "..." + name[-300:]
    return InputError(printable(f"{', '.join([name, *where])}: {problem}"))


def read_bounded(path: Path, most_bytes: int, what: str) -> bytes:
    """An ordinary file's bytes. Pipes and devices are never opened, since they may wait or never end."""
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            found = "a folder" if stat.S_ISDIR(status.st_mode) else "a pipe or a device"
            raise refusal(path, f"this is {found}; give the path of a {what}")
        if status.st_size > most_bytes:
            most = f"{most_bytes // MEGABYTE} MB"
            raise refusal(path, f"it is larger than the {most} that a {what} may be; choose a smaller one")
        with path.open("rb") as file:
            return file.read(status.st_size)
    except (FileNotFoundError, ValueError):  # ValueError: a NUL in the path
        raise refusal(path, f"there is no such {what}; check the name and the folder") from None
    except OSError as error:
        raise refusal(path, f"cannot read it ({error.strerror}); check the path and permissions") from None


def decode(data: bytes, source: Path | str) -> str:
    """The text in any encoding that an editor is likely to have used."""
    encodings = [encoding for mark, encoding in MARKS if data.startswith(mark)][:1]
    if not encodings and data[:2].count(0) == 1:  # UTF-16 with no mark: TOML begins with an ASCII character
        encodings = ["utf-16-le" if data[0] else "utf-16-be"]
    for encoding in encodings or ("utf-8", "windows-1252"):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text
    raise refusal(source, "this is not a text file; a course file is TOML, saved as plain UTF-8 text")


Stamp = tuple[int, int, int] | None


def stamp(path: Path) -> Stamp:
    """Something that changes whenever the file is saved."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
