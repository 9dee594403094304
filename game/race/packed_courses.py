"""Courses as they cross the wire. One from a host is checked as a file is, and comes with no path."""

import zlib

from game.courses.files import MEGABYTE, MOST_WRITTEN_BYTES
from game.courses.fixed import FixedCourse
from game.courses.plan import Plan
from game.courses.reader import parse_fields, parse_plan
from game.courses.writer import plan_text
from game.errors import InputError
from game.i18n import tr
from game.play.previews import Preview, opening_of
from game.race.messages import Malformed

SOURCE = "The host's course"  # what a mistake in it calls the file
MOST_OPENING_BYTES = MEGABYTE // 4


def pack_course(plan: Plan) -> bytes:
    return zlib.compress(plan_text(plan).encode())


def unpack_course(data: bytes) -> FixedCourse:
    """A course to race. Raises InputError if it cannot be raced, and Malformed if it is no text at all."""
    course = FixedCourse(parse_plan(_text(data, MOST_WRITTEN_BYTES), SOURCE))
    if not course.has_finish:
        raise InputError(tr("The host's course has no finish."))
    return course


def unpack_opening(data: bytes) -> Preview:
    """A course's opening. One that cannot be read only goes without a picture."""
    try:
        return Preview(opening_of(parse_fields(_text(data, MOST_OPENING_BYTES), SOURCE)))
    except (InputError, Malformed):
        return Preview()


def _text(data: bytes, most_bytes: int) -> str:
    decompressor = zlib.decompressobj()
    try:
        unpacked = decompressor.decompress(data, most_bytes + 1)
        if not decompressor.eof:
            raise InputError(tr("The host's course is cut short, or larger than any course file could be."))
        return unpacked.decode()
    except (zlib.error, UnicodeDecodeError):
        raise Malformed from None
