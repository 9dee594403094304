"""Which music goes with a course."""

from random import Random

from engine.sound import Music
from game.audio.arranger import arrange
from game.audio.scores import SCORES
from game.courses.plan import Plan

MUSIC = {name: arrange(score, Random()) for name, score in SCORES.items()}  # none is made until it plays


def music_for(plan: Plan) -> Music:
    """A course's music. A world's courses share one object, so it plays on from one to the next."""
    place = "home" if plan.sky.place == "none" else plan.sky.place
    return MUSIC["tower" if plan.is_climb else place]
