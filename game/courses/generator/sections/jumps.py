"""Sections of plain blocks that stay still."""

from engine.geometry import length, sine
from game.courses.generator.sections.section import section
from game.courses.generator.trail import Trail
from game.pieces.platform import Platform


@section("Stepping Stones", "First Steps", "Sky Stones", hint="Run and jump from block to block.")
def stones(trail: Trail) -> None:
    rng = trail.rng
    count = trail.rng.whole(6, 7)
    twist = trail.rng.pick((0, 0, 45))
    for i in range(count):
        size = trail.level.block_metres + rng.between(0.2, 0.9)
        side = trail.hand * 1.5 * sine(i / (count - 1))
        aside = i == count // 2
        block = trail.hop(size, size, rise=rng.between(0.0, 0.5), side=side, twist=0 if aside else twist)
        if aside:
            trail.perch(block, trail.hand)


@section("Zigzag", "Left and Right", "Switchback", hint="Steer in the air to land on each side in turn.")
def zigzag(trail: Trail) -> None:
    size = trail.level.block_metres + 0.5
    count = trail.rng.whole(7, 8)
    sway = size * trail.rng.between(0.45, 0.58)
    rise = trail.rng.between(0.1, 0.3)
    for i in range(count):
        hand = trail.hand * (-1 if i % 2 else 1)
        block = trail.hop(size, size, rise=rise, side=hand * sway if 0 < i < count - 1 else 0.0, ease=0.9)
        if i == 3:
            trail.perch(block, hand)


@section("Up and Over", "Pillar Hill", "Tall Order", hint="Jump up the pillars and down the other side.")
def pillars(trail: Trail) -> None:
    size = trail.level.block_metres + 0.4
    step = trail.rng.between(0.7, 1.0)
    height = 2.0
    for i, rise in enumerate((0.3, step, step, step, -step / 2, -step, -step / 2)):
        height += rise
        pillar = trail.hop(size, size, rise=rise, thick=height)
        if i == 3:
            trail.perch(pillar, trail.hand)


@section(
    "Balance Beams", "Tightrope", "Thin Line", hint="Line up with each beam before you run.", challenge=2
)
def beams(trail: Trail) -> None:
    rng = trail.rng
    level = trail.level
    for i in range(3):
        trail.hop(level.block_metres, level.block_metres, rise=0.3)
        trail.join(level.beam_metres, rng.between(5.0, 7.0), thick=0.5)
        side = rng.pick((-1, 1)) * rng.between(0.6, 1.2)
        beam = trail.hop(level.beam_metres, rng.between(4.5, 6.0), side=side, thick=0.5, turn=0, ease=0.75)
        if i == 1:
            trail.perch(beam, trail.hand)


@section(
    "Two Ways", "Take Your Pick", "Fork in the Sky", hint="The wide way is safe. The thin way has coins."
)
def fork(trail: Trail) -> None:
    size = trail.level.block_metres + 0.4
    lane = 3.8
    width = 2 * lane + size
    depth = 4.0
    color = trail.color()
    trail.hop(size, size, rise=0.3)
    parting = trail.hop(width, depth, rise=0.3, color=color, surface="chequers")
    start = trail.edge
    for _ in range(trail.rng.whole(3, 4)):
        trail.hop(size, size + 0.6, side=trail.hand * lane, turn=0, ease=0.85)
    trail.hop(width, depth, turn=0, ease=0.85, color=color, surface="chequers")

    # The thin way shares out the same distance between three beams and four jumps.
    span = length(trail.edge[0] - start[0], trail.edge[2] - start[2]) - depth
    gap = trail.jump_metres() * 0.8
    run = (span - 4 * gap) / 3
    for i in range(3):
        place = -trail.hand * lane, -0.5, depth / 2 + gap + run / 2 + i * (run + gap)
        beam = trail.put(
            parting, Platform, place, (trail.level.beam_metres, 0.5, run), color=trail.theme.detour
        )
        trail.coin(beam, 0.0)
    trail.hop(size, size, rise=0.3)
