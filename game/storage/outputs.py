"""Guards for the files that a player asks us to write."""

import os
import tempfile
from contextlib import suppress
from itertools import count
from pathlib import Path
from stat import S_ISREG

from game.errors import InputError
from game.storage.files import write_atomically


def check_writable(path: Path) -> None:
    """Fail now, not after the work is done."""
    try:
        with suppress(FileNotFoundError):
            # Unlike `exists`, `stat` objects to a name that no file can have.
            if not S_ISREG(path.stat().st_mode):
                raise InputError(f"Cannot write {path}: it is not a plain file. Give a file's name.")
            if not os.access(path, os.W_OK):
                raise InputError(f"Cannot write {path}: it is read-only. Choose another name.")
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=path.parent):
            pass
    except (FileExistsError, NotADirectoryError):
        raise InputError(
            f"Cannot write {path}: one of its folders is a file. Choose another place."
        ) from None
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"Cannot write {str(path)[:200]!r}: {cause}. Choose another place.") from None


def check_replaceable(path: Path, signature: bytes, what: str) -> None:
    """A file may replace an older one of its own kind, known by how it begins, but no other."""
    check_writable(path)
    try:
        with path.open("rb") as file:
            start = file.read(len(signature))
    except OSError:
        return
    if start not in (b"", signature):
        raise InputError(f"{path} exists and is not a {what}, so it is left alone. Choose another name.")


def write_keeping_old(path: Path, data: bytes) -> Path | None:
    """Write a file. If that replaces other contents, returns the name under which they were kept."""
    check_writable(path)
    kept = None
    try:
        if path.exists() and path.read_bytes() not in (b"", data):
            names = (path.with_name(f"{path.name}.{number}.bak") for number in count(1))
            kept = next(name for name in names if not name.exists())
            write_atomically(kept, path.read_bytes())
        write_atomically(path, data)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. Choose another place.") from None
    return kept
