"""One racer's run. Their commands are all that is kept or sent; the rest follows from `step`."""

from collections import deque
from struct import Struct

from game.courses.course import Course
from game.play.game_modes import RACE, GameMode
from game.play.run import Run
from game.play.trail import Trail, resumed
from game.sim.command import IDLE, Command
from game.sim.physics import TICKS_PER_SECOND
from game.sim.state import Event, EventKind

DEATH_TICKS = RACE.death_ticks
RECENT_TICKS = 6 * TICKS_PER_SECOND
SNAPSHOT_TICKS = 120
COMMAND = Struct("bbB")  # x, z, and a bit each for jump, respawn, going back and dive
GO_BACK = 4
DIVE = 8


def packed(command: Command, goes_back: bool = False) -> bytes:
    """A command as it crosses the wire."""
    buttons = command.jump | command.respawn << 1 | GO_BACK * goes_back | DIVE * command.dive
    return COMMAND.pack(command.x, command.z, buttons)


def are_commands(data: bytes) -> bool:
    """Whether these bytes are commands that a person could have given: a stick stops at -127."""
    return (
        len(data) % COMMAND.size == 0 and b"\x80" not in data and max(data[2 :: COMMAND.size], default=0) < 16
    )


class Racer(Run):
    """A run that is fed packed commands, early or late, and can be rewound."""

    def __init__(self, course: Course, mode: GameMode = RACE, recorded: bool = False) -> None:
        super().__init__(course, mode if recorded else mode._replace(records_replay=False))
        self.recent = deque([(self.state, list[Event]())], maxlen=RECENT_TICKS)  # for others to watch
        self.is_unaltered = True  # until another machine supplies a move
        self._moves = bytearray()  # it may hold more than has been played
        self.trail = Trail()
        self._goes_back = False  # with the next command
        # These are kept to rewind to, if the run is recorded.
        self._snapshots = [(self.state, self.last_ground, self._idle_until, self.trail)]

    @property
    def known_ticks(self) -> int:
        """How many ticks it has commands for."""
        return len(self._moves) // COMMAND.size

    @property
    def rank(self) -> tuple[float, ...]:
        """A sort key: those who finished come first, by time, and then the rest by the mode's measure."""
        if self.finish_tick is not None:
            return 0, self.finish_tick
        return 1, *self.mode.measure_on(self.course)(self.course, self.state, self.last_ground)

    @property
    def finish_tick(self) -> int | None:
        return self.state.progress.finish_tick

    def moves(self, first: int = 0, end: int | None = None) -> bytes:
        """The packed commands for a range of ticks."""
        return bytes(self._moves[first * COMMAND.size : None if end is None else end * COMMAND.size])

    def go_back(self) -> None:
        """Have the next command lead to the previous checkpoint. The run races on, but has no replay."""
        self._goes_back = True

    def advance(self, command: Command) -> list[Event]:
        """Add a command and play it at once, for someone at this machine."""
        self._moves += packed(command, self._goes_back)
        self._goes_back = False
        return self._play_next()

    def add(self, first: int, moves: bytes) -> None:
        """Add the commands from tick `first` on. Any for a tick that has one already is ignored."""
        self._moves += moves[(self.known_ticks - first) * COMMAND.size :]

    def idle_until(self, tick: int) -> None:
        self._moves += packed(IDLE) * (tick - self.known_ticks)

    def play_until(self, tick: int) -> None:
        for _ in range(min(tick, self.known_ticks) - self.state.tick):
            self._play_next()

    def correct(self, first: int, moves: bytes) -> None:
        """Take the host's commands from tick `first` on, and rewind the run if they differ from its own.

        Its later commands were then given in the wrong place, so they are dropped too.
        """
        own = self.moves(first, first + len(moves) // COMMAND.size)
        agreed = next((n - n % COMMAND.size for n, byte in enumerate(own) if byte != moves[n]), len(own))
        self.is_unaltered &= not any(moves[agreed:])
        if agreed < len(own):
            del self._moves[first * COMMAND.size :]
            del self._snapshots[(first + agreed // COMMAND.size) // SNAPSHOT_TICKS + 1 :]
            self.state, self.last_ground, self._idle_until, self.trail = self._snapshots[-1]
            self.recent = deque([(self.state, [])], maxlen=RECENT_TICKS)
            if self.recorder:
                self.recorder.rewind(self.state)
        self.add(first, moves)

    def _play_next(self) -> list[Event]:
        x, z, buttons = COMMAND.unpack_from(self._moves, self.state.tick * COMMAND.size)
        events = super().advance(Command(x, z, bool(buttons & 1), bool(buttons & 2), bool(buttons & DIVE)))
        self.trail = self.trail.after(self.state)
        if buttons & GO_BACK and not self.is_over and (point := self.trail.previous):
            self.assist(resumed(self.course, self.state, point))
            self.trail = self.trail.after(self.state)
            self.last_ground = self.state.body.position
            events.append(Event(EventKind.RESPAWN, self.last_ground, self.state.body.ground))
        self.recent.append((self.state, events))
        if self.mode.records_replay and self.state.tick % SNAPSHOT_TICKS == 0:
            self._snapshots.append((self.state, self.last_ground, self._idle_until, self.trail))
        return events
