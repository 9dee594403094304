"""Guards for the files that a player asks us to write."""

from contextlib import suppress
from itertools import count
from pathlib import Path

from game.errors import InputError
from game.storage.failures import WriteError
from game.storage.files import check_writable, patiently, write_file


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
    try:
        old = patiently(path.read_bytes) if path.exists() else b""
    except OSError as error:
        raise WriteError(path, error) from None
    if old in (b"", data):
        write_file(path, data)
        return None
    names = (path.with_name(f"{path.name}.{number}.bak") for number in count(1))
    kept = next(name for name in names if not name.exists())
    write_file(kept, old)
    try:
        write_file(path, data)
    except WriteError:
        with suppress(OSError):  # or every new try would leave another copy
            kept.unlink()
        raise
    return kept
