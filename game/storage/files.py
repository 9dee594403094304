"""Writing a file so that a crash or a full disk leaves the old contents or the new, never a mixture."""

import os
from contextlib import suppress
from pathlib import Path


def write_atomically(path: Path, data: bytes) -> None:
    """Replace the file's contents in one step, making its folders first. Raises OSError."""
    path.parent.mkdir(parents=True, exist_ok=True)
    # In the same folder, since a rename is atomic only within one file system.
    draft = path.with_name(f".{path.name[:40]}.{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())  # or a power cut could keep the rename and lose the contents
        draft.replace(path)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise
