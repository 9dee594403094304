"""The file that `--record` names. It gets the last finished run, or failing that the last run."""

from dataclasses import dataclass
from pathlib import Path

from game.errors import InputError
from game.play.run import Run
from game.replay.file import encode, read_replay, write_replay
from game.replay.replay import Replay
from game.storage.folder import DataFolder
from game.storage.outputs import write_keeping_old


@dataclass
class Recording:
    """Writes runs to the file, on the saving thread."""

    path: Path
    folder: DataFolder
    _latest: Replay | None = None

    def keep(self, replay: Replay) -> None:
        """Write a run, in place of the one before."""
        self._latest = replay
        self.folder.later(self._write)

    def abandon(self, run: Run, character: str) -> None:
        """Keep an unfinished run, unless it would replace something better."""
        # A game that never got going, say for want of a display, must not wipe out an older recording.
        is_first = not self._latest and (run.state.tick > 0 or not self.path.exists())
        finished = self._latest and self._latest.end.finished
        if run.recorder and not finished and (is_first or run.state.progress.start_tick is not None):
            self.keep(run.recorder.replay(character))

    def _write(self) -> None:
        replay = self._latest
        assert replay
        if not self._holds_better_than(replay):
            write_replay(replay, self.path)
        elif kept := write_keeping_old(self.path, encode(replay)):
            self.folder.tell(f"The run that {self.path} held before is now in {kept}.")

    def _holds_better_than(self, replay: Replay) -> bool:
        try:
            return not replay.end.finished and _rank(read_replay(self.path)) > _rank(replay)
        except InputError:  # there is no file yet, or one that only a newer release can judge
            return True


def _rank(replay: Replay) -> tuple[bool, bool]:
    """A rank: a finished run is above an unfinished one, and that is above an idle one."""
    return replay.end.finished, replay.end.race_ticks > 0
