"""Which music goes with a course."""

from functools import cache
from random import Random

from engine.sound import Music
from game.audio.arranger import arrange
from game.audio.scores import SCORES
from game.courses.plan import Plan


def music_for(plan: Plan) -> Music:
    """A course's music. A world's courses share one object, so it plays on from one to the next."""
    place = "home" if plan.sky.place == "none" else plan.sky.place
    return _music_of_score("tower" if plan.is_climb else place)


@cache
def _music_of_score(name: str) -> Music:
    return arrange(SCORES[name], Random())
