"""Sections of plain blocks that stay still."""

from engine.geometry import sine
from game.courses.generator.route import RouteBuilder, alternating, section
from game.pieces.platform import Platform


@section("Stepping Stones", "First Steps", "Sky Stones", hint="Run and jump from block to block.")
def stones(builder: RouteBuilder) -> None:
    rng = builder.rng
    count = rng.integer(6, 7)
    twist = rng.pick((0, 0, 45))
    for i in range(count):
        size = builder.block_width + rng.between(0.2, 0.9)
        side = 1.5 * sine(i / (count - 1))
        has_coin = i == count // 2
        block = builder.jump_to(size, rise=rng.between(0.0, 0.5), side=side, twist=0 if has_coin else twist)
        if has_coin:
            builder.coin_detour(block)


@section("Zigzag", "Left and Right", "Switchback", hint="Steer in the air to land on each side in turn.")
def zigzag(builder: RouteBuilder) -> None:
    size = builder.block_width + 0.5
    count = builder.rng.integer(7, 8)
    sway = size * builder.rng.between(0.45, 0.58)
    rise = builder.rng.between(0.1, 0.3)
    for i in range(count):
        side = alternating(i)
        block = builder.jump_to(
            size, rise=rise, side=side * sway if 0 < i < count - 1 else 0.0, gap_scale=0.9
        )
        if i == 3:
            builder.coin_detour(block, side)


@section("Up and Over", "Pillar Hill", "Tall Order", hint="Jump up the pillars and down the other side.")
def pillars(builder: RouteBuilder) -> None:
    size = builder.block_width + 0.4
    step = builder.rng.between(0.7, 1.0)
    height = 2.0
    for i, rise in enumerate((0.3, step, step, step, -step / 2, -step, -step / 2)):
        height += rise
        pillar = builder.jump_to(size, rise=rise, thickness=height)
        if i == 3:
            builder.coin_detour(pillar)


@section(
    "Balance Beams", "Tightrope", "Thin Line", hint="Line up with each beam before you run.", challenge=2
)
def beams(builder: RouteBuilder) -> None:
    rng = builder.rng
    for i in range(3):
        builder.jump_to(builder.block_width, rise=0.3)
        builder.extend(builder.beam_width, rng.between(5.0, 7.0), thickness=0.5)
        # This undoes the mirroring, as the side is random anyway and released seeds depend on it.
        side = builder.mirror * rng.pick((-1, 1)) * rng.between(0.6, 1.2)
        beam = builder.jump_to(
            builder.beam_width, rng.between(4.5, 6.0), side=side, thickness=0.5, turn=0, gap_scale=0.75
        )
        if i == 1:
            builder.coin_detour(beam)


@section(
    "Two Ways", "Take Your Pick", "Fork in the Sky", hint="The wide way is safe. The thin way has coins."
)
def fork(builder: RouteBuilder) -> None:
    size = builder.block_width + 0.4
    lane = 3.8
    width = 2 * lane + size
    depth = 4.0
    color = builder.next_color()
    builder.jump_to(size, rise=0.3)
    junction = builder.jump_to(width, depth, rise=0.3, color=color, surface="chequers")
    start = builder.edge
    for _ in range(builder.rng.integer(3, 4)):
        builder.jump_to(size, size + 0.6, side=lane, turn=0, gap_scale=0.85)
    builder.jump_to(width, depth, turn=0, gap_scale=0.85, color=color, surface="chequers")

    # The thin way shares out the same distance between three beams and four jumps.
    span = builder.distance_from(start) - depth
    gap = builder.jump_metres() * 0.8
    beam_length = (span - 4 * gap) / 3
    for i in range(3):
        place = -builder.mirror * lane, -0.5, depth / 2 + gap + beam_length / 2 + i * (beam_length + gap)
        beam = builder.place_on(
            junction, Platform, place, (builder.beam_width, 0.5, beam_length), color=builder.theme.detour
        )
        builder.coin(beam)
    builder.jump_to(size, rise=0.3)


OPENERS = stones, zigzag, pillars
IDEAS = beams, fork
