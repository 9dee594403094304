"""The Daily courses that have been finished, and the streak."""

from datetime import UTC, date, datetime, timedelta
from itertools import count

from game.storage.saves import Saves

ON_THE_DAY = "daily"  # the collection of dates whose course was played on that very date
UNTIMED = "daily untimed"  # and of those whose course was finished by a run with no time


def today() -> date:
    """The date in UTC, which is the same for every player."""
    return datetime.now(UTC).date()


def best_of(saves: Saves, day: date) -> int | None:
    """The best time in ticks on that day's course."""
    return saves.best_time(f"daily {day}")


def was_on_time(saves: Saves, day: date) -> bool:
    """Whether that day's course was finished on the day itself."""
    return str(day) in saves.collected(ON_THE_DAY)


def was_finished(saves: Saves, day: date) -> bool:
    """Whether that day's course has been finished, on any day, with or without a time."""
    return best_of(saves, day) is not None or str(day) in saves.collected(UNTIMED) or was_on_time(saves, day)


def record_day(saves: Saves, day: date, ticks: int | None, on_time: bool) -> None:
    """Record a finish of a Daily. A run that was practice or assisted has no `ticks`."""
    if ticks is None:
        saves.collect(UNTIMED, str(day))
    else:
        saves.record_time(f"daily {day}", ticks)
    if on_time:
        saves.collect(ON_THE_DAY, str(day))


def streak(saves: Saves) -> int:
    """How many days in a row were played on time. A streak that ended yesterday stands until midnight."""
    last = today() - timedelta(days=not was_on_time(saves, today()))
    return next(days for days in count() if not was_on_time(saves, last - timedelta(days=days)))
