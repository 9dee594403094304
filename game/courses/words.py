"""A course's words as they are shown: ours in the player's language, and anyone else's as they were typed."""

from game.courses.plan import Plan
from game.i18n import tr_in

CONTEXT = "course"


def our_words(text: str) -> str:
    """A name, hint or sign of one of our own courses or worlds, in the player's language."""
    return tr_in(CONTEXT, text) if text else ""


def course_words(plan: Plan, text: str) -> str:
    """A name, hint or sign of this course, whoever made it."""
    return text
