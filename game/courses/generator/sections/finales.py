"""Last stages. Each combines two ideas that the player has met alone earlier in the course."""

from game.courses.generator.sections.climbs import BOUNCE_METRES, bounce_chain, rebound
from game.courses.generator.sections.dangers import hurdle, hurdles, lava_floor, sweeper, sweepers
from game.courses.generator.sections.floors import (
    BOOSTED,
    belt,
    blinker,
    blinkers,
    booster,
    conveyors,
    cracked,
    crumbler,
    crumbling_bridge,
    floe,
    ice,
    speed_run,
)
from game.courses.generator.sections.jumps import beams
from game.courses.generator.sections.rides import disc, ferries, ferry, turntables
from game.courses.generator.sections.section import section
from game.courses.generator.trail import Trail
from game.pieces.bounce import Bounce
from game.pieces.crumble import Crumble
from game.pieces.hazard import Hazard


@section(
    "Carousel",
    "Spin Cycle",
    hint="The discs turn one way and the bars the other.",
    builds_on=(turntables, sweepers),
)
def carousel(trail: Trail) -> None:
    trail.keep_cool()
    for i in range(3):
        size = trail.rng.between(9.0, 10.0)
        hand = trail.hand * (-1 if i % 2 else 1)
        table = disc(trail, size, hand, 30)
        sweeper(trail, table, size - 1.0, -hand * 50)
        if i:
            trail.coin(table, hand * (size / 2 - 1.0), up=1.0)
        if i < 2:
            trail.refuge(trail.level.block_metres)


@section(
    "The Factory",
    "Rush Hour",
    hint="Jump the strips while the belts push you.",
    builds_on=(conveyors, hurdles),
)
def factory(trail: Trail) -> None:
    width = trail.level.block_metres + 1.0
    for i, twist in enumerate((180, 0, 180)):
        deck = belt(trail, width, trail.rng.between(10.0, 12.0), twist)
        hurdle(trail, deck, 0.0, 0.5)
        if i == 1:
            trail.coin(deck, trail.hand * (width / 2 - 0.2), up=2.0)


@section("Fire and Ice", "Slalom", hint="Slide round the lava, or hop over it.", builds_on=(ice, lava_floor))
def fire_and_ice(trail: Trail) -> None:
    width = trail.level.block_metres + 3.5
    for i in range(3):
        rink = floe(trail, width, 13.0)
        for hand, ahead in ((trail.hand, -2.0), (-trail.hand, 3.0)):
            trail.put(rink, Hazard, (hand * width / 4, 0.0, ahead), (width / 2, 0.5, 1.0))
        if i:
            trail.coin(rink, trail.hand * (width / 2 - 0.7), 0.5)


@section(
    "Leap of Faith",
    "Spring and Fall",
    hint="Bounce to the cracked blocks, and don't stop.",
    builds_on=(bounce_chain, crumbling_bridge),
)
def leap_of_faith(trail: Trail) -> None:
    size = trail.level.block_metres + 0.8
    for i in range(3):
        pad = trail.hop(
            size, size, Bounce, rise=-0.6 if i else 0.0, ease=0.8, thick=0.6, height=BOUNCE_METRES
        )
        if i == 1:
            trail.coin(pad, trail.hand * 1.8, up=BOUNCE_METRES)
        rebound(trail, pad, size, Crumble, 1.0, **cracked(trail, 0.9))
    trail.hop(size, size)


@section(
    "Now or Never",
    "Vanishing Act",
    hint="Wait for the wave, then run all the way.",
    builds_on=(blinkers, crumbling_bridge),
)
def now_or_never(trail: Trail) -> None:
    size = trail.level.block_metres + 0.4
    for run in range(2):
        blinker(trail, size, 4 * run)
        crumbler(trail, size, ease=0.85)
        blinker(trail, size, 4 * run + 2)
        refuge = trail.refuge(size + 1.0)
        if run == 0:
            trail.perch(refuge, trail.hand)


@section(
    "Runway", "Home Straight", hint="Line up first: the landings are narrow.", builds_on=(speed_run, beams)
)
def runway(trail: Trail) -> None:
    width = trail.level.beam_metres + 1.0
    trail.hop(width + 2.0, 4.0)
    for i in range(3):
        booster(trail, width)
        beam = trail.hop(width, trail.rng.between(8.0, 9.5), physics=BOOSTED, ease=0.85, turn=0)
        if i == 1:
            trail.coin(beam, trail.hand * (width / 2 + 0.2), 2.0)


@section(
    "Rough Crossing",
    "Last Ferry",
    hint="Ride the ferry, and jump the lava on the way.",
    builds_on=(ferries, hurdles),
)
def toll_ferry(trail: Trail) -> None:
    size = trail.level.block_metres + 1.2
    trail.hop(size + 1.5, 3.5, rise=0.3)
    for i in range(2):
        raft = ferry(trail, size, trail.rng.between(10.5, 11.5))
        # The bar stays still over the middle of the crossing, and the raft passes under it.
        trail.put(raft, Hazard, (0.0, 0.15, 0.0), (size + 2.0, 0.35, 0.5))
        trail.hop(size + 1.5, 3.5, ease=0.4, turn=0)
        if i:
            trail.coin(raft, trail.hand * (size / 2 + 0.3), up=2.0)
