"""Coming back safely. A spot is judged by playing on from it, so every danger is known and none is named."""

from game.sim.attempt import attempt
from game.sim.collision import met_trigger
from game.sim.command import IDLE, Command
from game.sim.movement_modes import current_mode
from game.sim.physics import SKIN_METRES
from game.sim.respawn import missing_floor
from game.sim.signals import rewound
from game.sim.spots import fallback_spots, is_clear, pieces_at
from game.sim.state import DEATHS, Body, Event, EventKind, State
from game.sim.teleport import disarm_teleporters
from game.sim.world import World

GRACE_TICKS = 60  # someone who comes back and does nothing is safe for at least this long
SEARCH_BUDGET = 300  # for one search for a spot. Trying one costs 1 for every piece near it.
RETRY_TICKS = 10  # between tries, for someone who is waiting
LOOK_AGAIN_TICKS = 47  # between searches for another spot. A prime falls in step with few pieces' cycles.
GAINS = (
    EventKind.CHECKPOINT,
    EventKind.FINISH,
    EventKind.COIN,
    EventKind.PRESS,
    EventKind.TELEPORT,
    EventKind.LAP,
)


def with_clear_spawn(world: World, state: State) -> State:
    """A run's first state, moved aside if the body does not fit where it is."""
    crushed = Event(EventKind.HURT, state.body.position) in attempt(world, state, IDLE)[1]
    fits = not crushed and is_clear(pieces_at(world, state.body.position), state)
    return state if fits else _at_fallback_spot(world, state)


def respawned(world: World, state: State) -> State:
    """The state back at its checkpoint, or the nearest safe spot to it, with the course as it was there."""
    state = current_mode(world, state).leave(state)
    state = rewound(world, state._replace(touching=()).with_progress(zone=None))
    world = world.under(state)
    state = _at_usual_spot(world, state)
    if not state.rules.safe_respawns:
        return state
    if spot := missing_floor(world, state):  # what lies below it is no substitute
        return _at_fallback_spot(world, state._replace(body=Body(spot)))
    return state if _is_safe(world, state) else _at_fallback_spot(world, state)


def wait_to_respawn(world: World, state: State, command: Command) -> State:
    """One tick of a body that waits to respawn. It comes back once the usual spot is safe, or another is.

    After GRACE_TICKS, a player who presses anything gets that spot as soon as it is there.
    """
    ticks = state.body.waited_ticks
    impatient = ticks >= GRACE_TICKS and command != IDLE
    due = impatient or state.tick % RETRY_TICKS == 0
    # Waiting uses up no countdown. One-way paths run on only where that is the way to meet a floor.
    restarted = rewound(world, state)
    state = state.with_progress(timers=restarted.progress.timers, delays=restarted.progress.delays)
    for each in (restarted, state) if world.under(restarted) is not world.under(None) else (state,):
        now = world.under(each)
        back = _at_usual_spot(now, each)
        spot = missing_floor(now, back)
        if due and not spot and _is_safe(now, back, 1 if impatient else GRACE_TICKS):
            return back
    waiting = state._replace(body=Body(spot or back.body.position, waited_ticks=ticks + 1))
    if state.rules.waits_look_again and ticks % LOOK_AGAIN_TICKS == 0:
        elsewhere = _at_fallback_spot(world.under(waiting), waiting.with_body(waited_ticks=0))
        return waiting if elsewhere.body.waited_ticks else elsewhere
    return waiting


def _at_usual_spot(world: World, state: State) -> State:
    """The state with the body where the course respawns it.

    Under rules 1 and 2, a hazard over the checkpoint counts as entered already, and does no harm.
    """
    body = world.respawn(state)
    hazards = tuple(
        index
        for index, piece in world.near(body.position)
        if not state.rules.hazards_always_hurt
        and met_trigger(piece, body.position, body.position, state.tick)
        and piece.touch(world, state, index)[1] is EventKind.HURT
    )
    return disarm_teleporters(world, state._replace(body=body, touching=hazards))


def _at_fallback_spot(world: World, state: State) -> State:
    """The state at the nearest safe spot that gains nothing, or else with the body waiting where it is."""
    cost = 0
    for body in fallback_spots(world, state, GRACE_TICKS):
        there = state._replace(body=body, touching=())
        if _is_safe(world, there, forbidden=(*DEATHS, *GAINS)):
            return there
        cost += len(pieces_at(world, body.position))
        if cost >= SEARCH_BUDGET:
            break
    return state._replace(body=Body(state.body.position, waited_ticks=1))


def _is_safe(
    world: World, state: State, ticks: int = GRACE_TICKS, forbidden: tuple[EventKind, ...] = DEATHS
) -> bool:
    """Whether a body is clear of every solid and, left alone, neither dies nor falls off its floor."""
    first = state.body
    nearby = pieces_at(world, first.position)
    if not is_clear(nearby, state):
        return False
    if first.ground is not None and world.piece(first.ground).timer_ticks:
        # A floor that gives way is meant to hurry the player, so half the time is enough.
        ticks = (ticks + 1) // 2
    changing = (
        state.progress.timers
        or state.progress.delays
        or any(piece.cycle_ticks or piece.timer_ticks for _, piece in nearby)
    )
    for _ in range(ticks):
        state, events = attempt(world, state, IDLE)
        body = state.body
        dropped = (
            body.ground is None
            and body.velocity[1] < 0.0
            and body.position[1] < first.position[1] - SKIN_METRES
        )
        if (dropped and first.ground is not None) or any(event.kind in forbidden for event in events):
            return False
        changing = changing or any(event.kind is EventKind.PRESS for event in events)
        if not changing and body[:3] == first[:3]:  # nothing has moved, and nothing will
            break
    return True
