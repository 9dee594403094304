"""Guards for the files that a player asks us to write."""

import os
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

from game.errors import InputError
from game.storage.failures import WriteError
from game.storage.files import check_writable, retry_if_in_use, write_file
from game.storage.locks import file_locked

LONGEST_NAME_BYTES = 240  # of the name that a backup's is made from, to leave room for its ending


def check_replaceable(path: Path, signature: bytes, kind: str) -> None:
    """Raise InputError unless the path is writable and is free, empty, or a file with this signature."""
    check_writable(path)
    try:
        with path.open("rb") as file:
            start = file.read(len(signature))
    except OSError:
        return
    if start not in (b"", signature):
        raise InputError(f"{path} exists and is not a {kind}, so it is left alone. Choose another name.")


def write_keeping_old(path: Path, data: bytes) -> Path | None:
    """Write a file. If that replaces other contents, returns the name under which they were kept."""
    with file_locked(path):
        try:
            old = retry_if_in_use(path.read_bytes) if path.exists() else b""
        except OSError as error:
            raise WriteError(path, error) from None
        if old in (b"", data):
            write_file(path, data)
            return None
        kept = next(name for name in _backup_names(path) if not os.path.lexists(name))
        write_file(kept, old)
        try:
            write_file(path, data)
        except WriteError:
            with suppress(OSError):  # or every new try would leave another copy
                kept.unlink()
            raise
        return kept


def back_up(path: Path, old: bytes) -> Path:
    """Keep bytes beside a file, unless a backup of it holds them already. Needs the folder's lock."""
    for name in _backup_names(path):
        if not os.path.lexists(name):
            write_file(name, old)
            break
        with suppress(OSError):
            if name.stat().st_size == len(old) and name.read_bytes() == old:
                break
    return name


def _backup_names(path: Path) -> Iterator[Path]:
    name = path.name
    while len(os.fsencode(name)) > LONGEST_NAME_BYTES:
        name = name[:-1]
    return (path.with_name(f"{name}.{number}.bak") for number in count(1))
