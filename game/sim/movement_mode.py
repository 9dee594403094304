"""What a movement mode, which is one way for the body to move, gives to the rest of the game.

The layers above the simulation read a mode's pose, sound and reach as plain data, and name no mode.
"""

from __future__ import annotations

from math import inf
from typing import NamedTuple

from engine.geometry import Shape, Vec2, Vec3
from game.sim.command import Command, steer
from game.sim.fixture import Fixture
from game.sim.state import Body, Event, EventKind, ModeId, State
from game.sim.world import World


class MoveIntent(NamedTuple):
    """What a mode wants the body to do in one tick. Collision then decides how far it gets."""

    body: Body  # with its new velocity, at its old position
    move: Vec3  # in metres
    event: EventKind | None = None  # the jump or the like that it begins with
    mode: MovementMode | None = None  # None on foot
    held: int | None = None  # the piece that the body holds after the move, unless it lands


class FinishedMove(NamedTuple):
    """What led to the body's new place."""

    before: State
    command: Command
    intent: MoveIntent
    events: list[Event]  # of the tick so far. A mode adds its own.


class Limbs(NamedTuple):
    """How the character holds itself. Angles are in degrees, and limbs turn forwards."""

    head: float = 0.0
    arms: float = 0.0
    arm_swing: float = 0.0  # to either side of `arms`, with each step
    arm_spread: float = 0.0
    arm_stretch: float = 0.0  # a share of their length
    legs: float = 0.0
    leg_swing: float = 0.0
    leg_split: float = 0.0  # the left one forwards, and the right one back
    curl: float = 0.0  # the share of its height that it loses


class Stance(NamedTuple):
    """How the character is posed in a mode."""

    limbs: Limbs = Limbs()
    lean: float = 0.0  # of the whole figure, in degrees backwards
    arc: float = 0.0  # the share of its flight's slope by which it leans too
    tumble_ticks: int = 0  # in which it turns head over heels, starting from `lean`
    sink: float = 0.0  # in metres, but never into the floor
    hangs: bool = False  # by the hands, from the line that it holds
    swings: bool = False  # from that line's top: it lies along the line, and may go backwards
    step_metres: float = inf  # covered by one step of a hand or foot, or one beat of a slide or a ride


class ModeReach(NamedTuple):
    """What the solver may expect of a mode. If it understates, `check` calls a possible gap out of reach."""

    hang_metres: float = 0.0  # how far below one of its pieces the feet may be, when the hands catch it
    climb_share: float = 0.0  # of the top speed, at which the body goes up such a piece


class MovementMode:
    """A mode overrides what it needs. The defaults describe being on foot, which includes jumping."""

    name = "foot"  # a piece's `starts_mode` is this
    movement = "foot"  # what a script is told
    number = ModeId.FOOT  # what the state and replays know it by
    ability = ""  # that the player needs for it, if no piece starts it
    stance: Stance | None = None  # None for the usual running and jumping
    step_sound = "step"  # a key of STEP_SOUNDS in game/audio/soundtrack.py, and of any STEP_BURSTS
    reach = ModeReach()

    def control(self, world: World, state: State, command: Command) -> MoveIntent | None:
        """The entry test and the move: this tick's intent, or None if the body is not in this mode."""
        return None

    def after_move(self, world: World, state: State, move: FinishedMove) -> State:
        """Called on each of the course's modes once the body has moved, to catch a piece or keep count."""
        return state

    def lasts_on_ground(self, state: State) -> bool:
        """Whether the body stays in this mode when its feet meet a floor."""
        return False

    def leave(self, state: State) -> State:
        """The state with the body out of this mode, for a respawn or a teleport."""
        return state.holding(None).in_mode(ModeId.FOOT)

    def can_hold(self, piece: Fixture) -> bool:
        """Whether the body can hold on to a piece in this mode."""
        return piece.starts_mode == self.name

    def is_active(self, world: World, state: State) -> bool:
        """Whether the body is in this mode. It may read only what replays store, such as `Progress`."""
        return state.progress.mode == self.number

    def facing(self, world: World, state: State) -> Vec2 | None:
        """The [x, z] direction in which the character faces, or None for the way that it moves."""
        return None

    def pilot_command(self, held: Shape, position: Vec3, goal: Vec2) -> Command:
        """What the solver presses on the piece that it holds, to go on to the [x, z] `goal`.

        By default it pushes towards the piece, which suits one that is climbed.
        """
        _, out_x, out_z = held.clearance(position[0], position[2])
        return steer(-out_x, -out_z)
