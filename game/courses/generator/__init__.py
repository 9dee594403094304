"""Whole courses from a seed: the same pieces on every machine, and beatable by construction."""

import datetime
from dataclasses import replace

from game.courses.generator.difficulty import LEVELS
from game.courses.generator.islands import finish_island, rest_island, start_island
from game.courses.generator.running_order import running_order
from game.courses.generator.scenery import islets
from game.courses.generator.themes import THEMES, course_name
from game.courses.generator.trail import Trail
from game.courses.plan import CameraPlan, Plan
from game.courses.rng import Rng
from game.errors import InputError

DIFFICULTIES = tuple(LEVELS)

FALL_METRES = 6.0  # below the lowest point of the route
# The route never heads further than this from -Z, so it cannot come back to cross itself.
WIDEST_HEADING = 85
SHOWN_DIGITS = 24


def generate(seed: int, difficulty: str) -> Plan:
    """The course for any whole number and one of DIFFICULTIES."""
    if difficulty not in LEVELS:
        raise InputError(f"There is no difficulty {difficulty!r}. Choose from {', '.join(DIFFICULTIES)}.")
    rng = Rng(seed, difficulty)
    level = LEVELS[difficulty]
    trail = Trail(rng, level, rng.pick(THEMES))
    sections = running_order(rng, level)
    for stage, section in enumerate(sections):
        island = rest_island if stage else start_island
        island(trail, rng.pick(section.names), section.hint)
        trail.begin_stage(stage / (len(sections) - 1), _next_heading(rng, trail.heading))
        section.lay(trail)
    finish_island(trail)
    return Plan(
        name=course_name(rng, trail.theme),
        about=f"Seed {shortened(seed)} · {difficulty.title()}",
        fall_height=round(min(y for _, y, _ in trail.route) - FALL_METRES, 2),
        ordered=False,
        sky=trail.theme.sky,
        camera=CameraPlan(distance=9.5, pitch=27.0, route=tuple(trail.route)),
        pieces=(*trail.pieces, *islets(rng, trail.theme, trail.route)),
    )


def daily(day: datetime.date) -> Plan:
    """The day's course. Its seed is the date's digits, so it can be played again on any later day."""
    plan = generate(day.year * 10_000 + day.month * 100 + day.day, "normal")
    return replace(plan, name=f"Daily {day.isoformat()}", about=f"{plan.name} · {plan.about}")


def _next_heading(rng: Rng, heading: int) -> int:
    """Where a stage bends to: far enough round to be felt, and to show the stages ahead from the side."""
    turn = rng.pick((-1, 1)) * rng.whole(50, WIDEST_HEADING)
    return heading + turn if abs(heading + turn) <= WIDEST_HEADING else heading - turn


def shortened(seed: int) -> str:
    digits = str(seed)
    return digits if len(digits) <= SHOWN_DIGITS else f"{digits[:10]}...{digits[-10:]}"
