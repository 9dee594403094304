"""Why a file could not be written, and what a player can do about it."""

import errno
from pathlib import Path
from typing import NamedTuple

from game.errors import InputError


class Failure(NamedTuple):
    """The cause of a failed write and its remedy, in a player's words."""

    cause: str
    remedy: str


FULL = Failure("the disk is full", "Make room on it")
IN_USE = Failure("another program has the file open", "Close that program")
FORBIDDEN = Failure("you have no permission to write there", "Choose a folder of your own")
READ_ONLY = Failure("the file is read-only", "Make it writable")
NOT_PLAIN = Failure("it is not a plain file", "Give a file's name")
NO_FOLDER = Failure("one of its folders is a file", "Choose another place")
BAD_NAME = Failure("no file can have that name", "Choose a shorter or plainer one")
BY_ERRNO: dict[int | None, Failure] = {
    errno.ENOSPC: FULL,
    errno.EDQUOT: Failure("your share of the disk is used up", "Make room in it"),
    errno.EFBIG: Failure("there is no room for so large a file", "Make room, or choose another place"),
    errno.EBUSY: IN_USE,
    errno.EACCES: FORBIDDEN,
    errno.EPERM: FORBIDDEN,
    errno.EROFS: Failure("the disk is read-only", "Choose another disk"),
    errno.EEXIST: NO_FOLDER,
    errno.ENOTDIR: NO_FOLDER,
    errno.ENOENT: Failure("its drive or folder is not there", "Connect the drive, or choose another place"),
    errno.ELOOP: Failure("it is a link that leads back to itself", "Remove the link"),
    errno.ENAMETOOLONG: BAD_NAME,
    errno.EINVAL: BAD_NAME,
}


class WriteError(InputError):
    """A file could not be written. A ValueError as the reason means that its name is impossible."""

    def __init__(self, path: Path, reason: Failure | OSError | ValueError) -> None:
        if isinstance(reason, OSError):
            reason = BY_ERRNO.get(reason.errno) or Failure(reason.strerror or str(reason), "Check the disk")
        self.path = path
        self.failure = BAD_NAME if isinstance(reason, ValueError) else reason
        super().__init__(f"Cannot write {str(path)[:300]}: {self.failure.cause}. {self.failure.remedy}.")
