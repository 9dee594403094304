"""The Daily courses that have been finished, and the streak."""

from datetime import UTC, date, datetime, timedelta
from itertools import count

from game.storage.saves import Saves

ON_THE_DAY = "daily"  # the collection of dates whose course was played on that very date


def today() -> date:
    return datetime.now(UTC).date()


def best_of(saves: Saves, day: date) -> int | None:
    return saves.best_time(f"daily {day}")


def was_on_time(saves: Saves, day: date) -> bool:
    return day.isoformat() in saves.collected(ON_THE_DAY)


def record_day(saves: Saves, day: date, ticks: int | None, on_time: bool) -> None:
    """A run that was practice has no `ticks`."""
    if ticks is not None:
        saves.record_time(f"daily {day}", ticks)
    if on_time:
        saves.collect(ON_THE_DAY, day.isoformat())


def streak(saves: Saves) -> int:
    """Days in a row, up to today. Until today is over, one that ended yesterday still stands."""
    last = today() - timedelta(days=not was_on_time(saves, today()))
    return next(days for days in count() if not was_on_time(saves, last - timedelta(days=days)))
