"""One racer's run. Their commands are all that is kept or sent; the rest follows from `step`."""

from collections import deque
from struct import Struct

from game.courses.course import Course
from game.play.game_modes import RACE, GameMode
from game.play.run import Run
from game.sim.command import IDLE, Command
from game.sim.physics import TICKS_PER_SECOND
from game.sim.state import Event

BEAT_TICKS = RACE.death_ticks
RECENT_TICKS = 6 * TICKS_PER_SECOND
MARK_TICKS = 120
COMMAND = Struct("bbB")  # x, z, and a bit each for jump and respawn


def packed(command: Command) -> bytes:
    return COMMAND.pack(command.x, command.z, command.jump | command.respawn << 1)


def are_commands(data: bytes) -> bool:
    """Whether a person could have given these: a stick stops at -127."""
    return (
        len(data) % COMMAND.size == 0 and b"\x80" not in data and max(data[2 :: COMMAND.size], default=0) < 4
    )


class Racer(Run):
    def __init__(self, course: Course, mode: GameMode = RACE, recorded: bool = False) -> None:
        super().__init__(course, mode if recorded else mode._replace(records_replay=False))
        self.recent = deque([(self.state, list[Event]())], maxlen=RECENT_TICKS)  # for others to watch
        self.footing = self.state.body.position  # where they last stood
        self.is_own_work = True  # until another machine supplies a move
        self._moves = bytearray()  # it may hold more than has been played
        self._marks = [(self.state, self.footing, self._idle_until)]  # to go back to, if it is recorded

    @property
    def known_ticks(self) -> int:
        return len(self._moves) // COMMAND.size

    def moves(self, first: int = 0, end: int | None = None) -> bytes:
        return bytes(self._moves[first * COMMAND.size : None if end is None else end * COMMAND.size])

    def advance(self, command: Command) -> list[Event]:
        """For someone at this machine, whose commands are played as they come."""
        self._moves += packed(command)
        return self._play_next()

    def add(self, first: int, moves: bytes) -> None:
        """Commands from that tick on. Those for ticks that have one already come too late."""
        self._moves += moves[(self.known_ticks - first) * COMMAND.size :]

    def idle_until(self, tick: int) -> None:
        self._moves += packed(IDLE) * (tick - self.known_ticks)

    def play_until(self, tick: int) -> None:
        for _ in range(min(tick, self.known_ticks) - self.state.tick):
            self._play_next()

    def correct(self, first: int, moves: bytes) -> None:
        """Take the host's word for these ticks. If that differs, the later commands were given in the
        wrong place, so they go too, and the run goes back to be played again."""
        own = self.moves(first, first + len(moves) // COMMAND.size)
        agreed = next((n - n % COMMAND.size for n, byte in enumerate(own) if byte != moves[n]), len(own))
        self.is_own_work &= not any(moves[agreed:])
        if agreed < len(own):
            del self._moves[first * COMMAND.size :]
            del self._marks[(first + agreed // COMMAND.size) // MARK_TICKS + 1 :]
            self.state, self.footing, self._idle_until = self._marks[-1]
            self.recent = deque([(self.state, [])], maxlen=RECENT_TICKS)
            if self.recorder:
                self.recorder.rewind(self.state)
        self.add(first, moves)

    def _play_next(self) -> list[Event]:
        x, z, buttons = COMMAND.unpack_from(self._moves, self.state.tick * COMMAND.size)
        events = super().advance(Command(x, z, bool(buttons & 1), bool(buttons & 2)))
        state = self.state
        self.recent.append((state, events))
        if state.supported:
            self.footing = state.body.position
        if self.recorder and state.tick % MARK_TICKS == 0:
            self._marks.append((state, self.footing, self._idle_until))
        return events
