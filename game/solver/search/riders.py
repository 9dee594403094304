"""What the pilot does on each kind of line, until it lets go."""

from collections.abc import Callable
from dataclasses import dataclass
from math import hypot, inf

from engine.geometry import Vec2
from game.sim.command import IDLE, Command, steer
from game.sim.hanging import GRIP_TICKS, line_length
from game.sim.physics import TICK_SECONDS
from game.sim.state import State
from game.sim.swinging import Swinging
from game.sim.zip_lining import ZipLining
from game.solver.graph.flights import Flight, FlightStart, leap
from game.solver.graph.hops import NextHop
from game.solver.graph.places import Perch
from game.solver.graph.survey import Survey
from game.solver.search.pilot import Style

EARLY_METRES = 2.0  # before its perch, from where a zip line may be left
PATIENCE_TICKS = 600  # of swinging, over which it comes to accept any leap that might land
SLACK_SPEED = 0.5  # a swing that is slower is about to turn


@dataclass
class Rider:
    """Holds a line until the leap of a hop will land."""

    survey: Survey
    hop: NextHop  # the last on the line
    style: Style
    flight: Callable[[FlightStart], Flight]  # to the next spot
    last_share: float = inf

    def command(self, state: State, goal: Vec2) -> Command | None:
        """The command for a tick, or None to give up."""
        raise NotImplementedError

    def _share(self, state: State) -> float:
        """The share of its reach that a leap would need just now."""
        body = state.body
        vx, vy, vz = body.velocity
        velocity = vx + body.drift[0], vy, vz + body.drift[1]
        return self.flight(leap(body.position, velocity, self.survey.physics)).share


class ZipRider(Rider):
    """Rides to the end, or jumps off near the hop's perch."""

    def command(self, state: State, goal: Vec2) -> Command | None:
        perch = self.hop.spot.place
        metres = state.body.grip_metres
        last = line_length(perch.piece.line_at(state.tick)) - 2 * perch.piece.line_speed * TICK_SECONDS
        due = perch.metres if isinstance(perch, Perch) else last
        if not (self.hop.jump and _may_leap(state)) or metres < min(due - EARLY_METRES, last):
            return IDLE
        share = self._share(state)
        is_best = metres >= due and self.last_share <= share < inf
        self.last_share = share
        return Command(jump=share <= self.style.air_share * 0.8 or is_best or metres >= last)


class RopeRider(Rider):
    """Pumps a swing towards the goal and back, until it is wide enough."""

    def command(self, state: State, goal: Vec2) -> Command | None:
        body = state.body
        ticks = state.mode_ticks - self.style.wait_ticks
        if ticks > PATIENCE_TICKS + self.survey.longest_cycle(state.held):
            return None
        share = self._share(state)
        enough = self.style.air_share + max(1.1 - self.style.air_share, 0.0) * min(
            ticks / PATIENCE_TICKS, 1.0
        )
        is_best = share <= self.style.air_share * 0.8 or self.last_share <= share <= enough
        self.last_share = share
        if is_best and ticks > 0 and _may_leap(state):
            return Command(jump=True)
        top_x, _, top_z = self.hop.spot.place.piece.line_at(state.tick)[0]
        size = max(hypot(goal[0] - top_x, goal[1] - top_z), 1e-6)
        x, z = (goal[0] - top_x) / size, (goal[1] - top_z) / size
        vx, _, vz = body.velocity
        along = vx * x + vz * z
        across = (vx * z - vz * x) / 4
        side = 1.0 if along > -SLACK_SPEED else -1.0
        return steer(side * x - across * z, side * z + across * x)


def _may_leap(state: State) -> bool:
    return state.mode_ticks >= GRIP_TICKS and not state.body.jump_held


RIDERS: dict[str, type[Rider]] = {ZipLining.name: ZipRider, Swinging.name: RopeRider}
