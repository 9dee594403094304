"""Reading a user's file safely, whatever it turns out to be and however it was saved."""

import stat
from codecs import BOM_UTF8
from pathlib import Path

from game.errors import Excerpt, InputError

MEGABYTE = 1024 * 1024
MOST_BYTES = 4 * MEGABYTE  # of a course file
MOST_WRITTEN_BYTES = 12 * MEGABYTE  # of a course in a replay or a race, with every piece written out in UTF-8
# More code pages would be guessed wrongly both ways: one short name is too little to tell them apart.
ENCODINGS = (
    "ascii",
    "utf-8",
    "utf-8-sig",
    "cp1252",
    *(f"utf-{n}{end}" for n in (16, 32) for end in ("", "-le", "-be")),
)
TEXT_ENDINGS = (".txt", ".rtf")  # what Notepad and TextEdit add to a name


def file_error(source: Path | str, problem: str, *where: str, excerpt: Excerpt | None = None) -> InputError:
    """The error for a file, or for a place in it."""
    name = str(source)
    name = name if len(name) <= 300 else "..." + name[-300:]
    return InputError(f"{', '.join([name, *where])}: {problem}", excerpt=excerpt)


def read_bounded(path: Path, most_bytes: int, what: str) -> bytes:
    """An ordinary file's bytes. Pipes and devices are never opened, since they may wait or never end."""
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            found = "a folder" if stat.S_ISDIR(status.st_mode) else "a pipe or a device"
            raise file_error(path, f"this is {found}; give the path of a {what}")
        if status.st_size > most_bytes:
            most = f"{most_bytes // MEGABYTE} MB"
            raise file_error(path, f"it is larger than the {most} that a {what} may be; choose a smaller one")
        with path.open("rb") as file:
            return file.read(status.st_size)
    except (FileNotFoundError, ValueError):  # ValueError: a NUL in the path
        for ending in TEXT_ENDINGS:
            other = Path(f"{path}{ending}")
            advice = extra_suffix_advice(other)
            if advice and stamp(other):
                raise file_error(
                    path, f"there is no such {what}, but there is {other.name}: {advice}"
                ) from None
        raise file_error(path, f"there is no such {what}; check the name and the folder") from None
    except OSError as error:
        raise file_error(path, f"cannot read it ({error.strerror}); check the path and permissions") from None


def extra_suffix_advice(path: Path) -> str:
    """What to do about a name such as my.toml.txt, or nothing for any other."""
    if path.suffix.lower() not in TEXT_ENDINGS or not path.stem.lower().endswith(".toml"):
        return ""
    return (
        f"its name ends in {path.suffix}, which editors add and file managers may hide; "
        f"show file name extensions, and rename it {path.stem}"
    )


def decode(data: bytes, source: Path | str) -> tuple[str, str]:
    """The text, however an editor saved it, and a warning if its letters may not be those that were typed."""
    encoding = _encoding_of(data)
    text = data.decode(encoding, "replace") if encoding else ""
    if not encoding or "\0" in text:
        raise file_error(source, "this is not a text file; a course file is TOML, saved as plain UTF-8 text")
    if encoding == "cp1252" and not text.isascii():
        return (
            text,
            "it was read as Windows-1252, so some letters may be wrong; save it as UTF-8 in a text editor",
        )
    if "\ufffd" in text:
        return text, "some of its letters cannot be read; retype them, and save it as UTF-8"
    return text, ""


def is_unicode(data: bytes) -> bool:
    """Whether `decode` is sure of every letter, so that writing the text as UTF-8 loses nothing."""
    encoding = _encoding_of(data)
    try:
        data.decode(encoding if encoding and encoding != "cp1252" else "ascii")
    except UnicodeDecodeError:
        return False
    return True


def _encoding_of(data: bytes) -> str | None:
    if data.startswith(BOM_UTF8):  # even with a broken letter further on
        return "utf-8-sig"
    import chardet  # here, since it is slow to load and the built-in games do not need it

    found = chardet.detect(data, include_encodings=ENCODINGS, max_bytes=len(data) + 1, compat_names=False)
    return found["encoding"]


Stamp = tuple[int, int, int] | None


def stamp(path: Path) -> Stamp:
    """A value that changes whenever the file is saved, or None if there is no such file."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
