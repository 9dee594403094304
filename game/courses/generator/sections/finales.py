"""Last stages. Each combines two ideas that the player has met alone earlier in the course."""

from game.courses.generator.route import RouteBuilder, alternating, section
from game.courses.generator.sections.climbs import BOUNCE_METRES, after_bounce, bounce_chain
from game.courses.generator.sections.dangers import hurdle, hurdles, lava_floor, sweeper, sweepers
from game.courses.generator.sections.floors import (
    BOOSTED,
    belt,
    blinker,
    blinkers,
    booster,
    conveyors,
    crumble_fields,
    crumbling_block,
    crumbling_bridge,
    ice,
    ice_sheet,
    speed_run,
)
from game.courses.generator.sections.jumps import beams
from game.courses.generator.sections.rides import disc, ferries, ferry_crossings, turntables
from game.pieces.bounce import Bounce
from game.pieces.crumble import Crumble
from game.pieces.hazard import Hazard


@section(
    "Carousel",
    "Spin Cycle",
    hint="The discs turn one way and the bars the other.",
    builds_on=(turntables, sweepers),
)
def carousel(builder: RouteBuilder) -> None:
    builder.avoid_warm_colors()
    for i in range(3):
        size = builder.rng.between(9.0, 10.0)
        side = alternating(i)
        table = disc(builder, size, side, 30)
        sweeper(builder, table, size - 1.0, -side * 50)
        if i:
            builder.coin(table, side * (size / 2 - 1.0), up=1.0)
        if i < 2:
            builder.safe_spot(builder.block_width)


@section(
    "The Factory",
    "Rush Hour",
    hint="Jump the strips while the belts push you.",
    builds_on=(conveyors, hurdles),
)
def factory(builder: RouteBuilder) -> None:
    width = builder.block_width + 1.0
    for i, twist in enumerate((180, 0, 180)):
        deck = belt(builder, width, builder.rng.between(10.0, 12.0), twist)
        hurdle(builder, deck, 0.0, 0.5)
        if i == 1:
            builder.coin(deck, width / 2 - 0.2, up=2.0)


@section("Fire and Ice", "Slalom", hint="Slide round the lava, or hop over it.", builds_on=(ice, lava_floor))
def fire_and_ice(builder: RouteBuilder) -> None:
    width = builder.block_width + 3.5
    for i in range(3):
        rink = ice_sheet(builder, width, 13.0)
        for side, ahead in (builder.mirror, -2.0), (-builder.mirror, 3.0):
            builder.place_on(rink, Hazard, (side * width / 4, 0.0, ahead), (width / 2, 0.5, 1.0))
        if i:
            builder.coin(rink, width / 2 - 0.7, 0.5)


@section(
    "Leap of Faith",
    "Spring and Fall",
    hint="Bounce to the cracked blocks, and don't stop.",
    builds_on=(bounce_chain, crumbling_bridge),
)
def leap_of_faith(builder: RouteBuilder) -> None:
    size = builder.block_width + 0.8
    for i in range(3):
        pad = builder.jump_to(
            size, size, Bounce, rise=-0.6 if i else 0.0, gap_scale=0.8, thickness=0.6, height=BOUNCE_METRES
        )
        if i == 1:
            builder.coin(pad, 1.8, up=BOUNCE_METRES)
        after_bounce(builder, pad, size, Crumble, 1.0, **crumble_fields(builder, 0.9))
    builder.jump_to(size)


@section(
    "Now or Never",
    "Vanishing Act",
    hint="Wait for the wave, then run all the way.",
    builds_on=(blinkers, crumbling_bridge),
)
def now_or_never(builder: RouteBuilder) -> None:
    size = builder.block_width + 0.4
    for run in range(2):
        blinker(builder, size, 4 * run)
        crumbling_block(builder, size, gap_scale=0.85)
        blinker(builder, size, 4 * run + 2)
        safe_spot = builder.safe_spot(size + 1.0)
        if run == 0:
            builder.coin_detour(safe_spot)


@section(
    "Runway", "Home Straight", hint="Line up first: the landings are narrow.", builds_on=(speed_run, beams)
)
def runway(builder: RouteBuilder) -> None:
    width = builder.beam_width + 1.0
    builder.jump_to(width + 2.0, 4.0)
    for i in range(3):
        booster(builder, width)
        beam = builder.jump_to(width, builder.rng.between(8.0, 9.5), physics=BOOSTED, gap_scale=0.85, turn=0)
        if i == 1:
            builder.coin(beam, width / 2 + 0.2, 2.0)


@section(
    "Rough Crossing",
    "Last Ferry",
    hint="Ride the ferry, and jump the lava on the way.",
    builds_on=(ferries, hurdles),
)
def toll_ferry(builder: RouteBuilder) -> None:
    ferry_crossings(builder, builder.block_width + 1.2, 10.5, 11.5, coin_height=2.0, has_lava=True)


SECTIONS = carousel, factory, fire_and_ice, leap_of_faith, now_or_never, runway, toll_ferry
