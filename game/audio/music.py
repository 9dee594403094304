"""Which music goes with a course."""

from functools import cache
from random import Random

from engine.sound import Music
from game.audio.arranger import arrange
from game.audio.scores import SCORES
from game.courses.plan import Plan


def music_for(plan: Plan) -> Music:
    """The same object for every course of a world, so that its music plays on from one to the next."""
    place = "home" if plan.sky.place == "none" else plan.sky.place
    return _performance("tower" if plan.hud == "tower" else place)


@cache
def _performance(name: str) -> Music:
    return arrange(SCORES[name], Random())
