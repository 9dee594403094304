"""Whole courses from a seed: the same pieces on every machine, and beatable by construction."""

import datetime
from dataclasses import replace

from game.courses.generator.builder import DIFFICULTIES, describe
from game.courses.generator.islands import add_finish_island, add_rest_island, add_start_island
from game.courses.generator.route import RouteBuilder
from game.courses.generator.scenery import add_islets
from game.courses.generator.sections import choose_sections
from game.courses.generator.themes import course_name
from game.courses.plan import CameraPlan, Plan
from game.courses.rng import Rng

__all__ = ["DIFFICULTIES", "daily", "generate"]

FALL_METRES = 6.0  # below the lowest point of the route
# The route never heads further than this from -Z, so it cannot come back to cross itself.
WIDEST_HEADING = 85


def generate(seed: int, difficulty: str) -> Plan:
    """The course for any whole number and one of DIFFICULTIES."""
    rng = Rng(seed, difficulty)
    builder = RouteBuilder(rng, difficulty)
    sections = choose_sections(rng, stages=builder.by_difficulty(8, 8, 9))
    for stage, section in enumerate(sections):
        add_island = add_rest_island if stage else add_start_island
        add_island(builder, rng.pick(section.names), section.hint)
        builder.begin_stage(stage / (len(sections) - 1), _next_heading(rng, builder.heading))
        section.build(builder)
    add_finish_island(builder)
    name = course_name(rng, builder.theme)
    add_islets(builder)
    return Plan(
        name=name,
        about=describe(seed, difficulty),
        fall_height=round(min(y for _, y, _ in builder.route) - FALL_METRES, 2),
        ordered=False,
        sky=builder.theme.sky,
        camera=CameraPlan(distance=9.5, pitch=27.0, route=tuple(builder.route)),
        pieces=tuple(builder.pieces),
    )


def daily(day: datetime.date) -> Plan:
    """The day's course. Its seed is the date's digits, so it can be played again on any later day."""
    plan = generate(day.year * 10_000 + day.month * 100 + day.day, "normal")
    return replace(plan, name=f"Daily {day.isoformat()}", about=f"{plan.name} · {plan.about}")


def _next_heading(rng: Rng, heading: int) -> int:
    """A heading far enough round for the bend to be felt, and to show the stages ahead from the side."""
    turn = rng.pick((-1, 1)) * rng.integer(50, WIDEST_HEADING)
    return heading + turn if abs(heading + turn) <= WIDEST_HEADING else heading - turn
