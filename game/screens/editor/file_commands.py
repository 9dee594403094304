"""The editor's commands that lead away from building: saving, sharing, playing and leaving."""

from collections.abc import Callable, Mapping

from engine.geometry import Vec3
from engine.host import sdl
from engine.ui.widgets import Call
from game.editor.layout import Ray
from game.editor.play_here import from_here
from game.editor.proof import Proof, playable
from game.editor.workspace import Workspace
from game.replay.replay import Replay
from game.screens.editor.dialogs import KeyList
from game.screens.editor.hints import Hints
from game.screens.editor.playtest import Playtest
from game.screens.question import Question
from game.screens.screen import Screen
from game.screens.session import Session
from game.storage.unsaved import abandoned_work

Action = Callable[[], object]


class FileCommands:
    def __init__(
        self, session: Session, editor: Screen, workspace: Workspace, proof: Proof, hints: Hints
    ) -> None:
        self._session = session
        self._editor = editor
        self._workspace = workspace
        self._proof = proof
        self._hints = hints
        self._document = workspace.document
        self.commands: dict[str, Action] = {  # by their keys, where they have any
            "ctrl+s": Call(self._session.attempt, self._save),
            "ctrl+w": self.leave,
            "f1": self._list_keys,
            "f5": Call(self._session.attempt, Call(self._play, False)),
            "shift+f5": Call(self._session.attempt, Call(self._play, True)),
            "share": Call(self._session.attempt, self._share),
            "load": Call(self._session.attempt, self._document.take_theirs),
        }

    def offer_unsaved(self) -> None:
        """If an earlier run left edits to this very file."""
        path = str(self._document.path.absolute()) if self._document.path else None
        if work := next((work for work in abandoned_work(self._session.folder) if work.path == path), None):
            restore = Call(self._session.attempt, Call(self._document.restore, work))
            discard = Call(self._session.attempt, work.discard)
            text = "This course has changes that were never saved."
            self._ask("Unsaved changes", text, {"Restore": restore, "Discard": discard})

    def leave(self) -> None:
        if not self._document.unsaved:
            self._session.screens.go_back()
            return
        save = Call(self._session.attempt, Call(self._exit, self._save))
        drop = Call(self._exit, self._document.abandon)
        text = f"“{self._workspace.draft.plan.name}” has changes that are not saved."
        self._ask(
            "Save your changes?", text, {"Save and exit": save, "Don't save": drop, "Keep editing": None}
        )

    def _open(self, screen: Screen) -> None:
        self._editor.pause()
        self._session.screens.append(screen)

    def _ask(self, title: str, text: str, answers: Mapping[str, Action | None]) -> None:
        self._open(Question(self._session, title, text, answers))

    def _exit(self, first: Action) -> None:
        first()
        self._session.screens.go_back()

    def _list_keys(self) -> None:
        self._open(KeyList(self._session, self._editor))

    def _save(self) -> None:
        self._document.save()
        self._hints.done("save")

    def _share(self) -> None:
        plan = self._workspace.draft.plan
        path = self._document.share(self._proof.winning_run(plan, self._session.choices.character(plan)))
        text = f"Send this file to a friend, who can drop it on the game's window:\n{path.absolute()}"
        self._ask("Ready to share", text, {"Done": None, "Open folder": Call(sdl.open_folder, path.parent)})

    def _play(self, here: bool) -> None:
        workspace = self._workspace
        course = playable(workspace.draft.plan)
        first = None
        if here:
            ahead = Ray(workspace.flight.eye, workspace.flight.camera().axes()[2], workspace.sight)
            selected = workspace.draft.selection[-1] if workspace.draft.selection else None
            course, first = from_here(workspace.layout, workspace.tick, selected, ahead, workspace.flight.yaw)
        workspace.put_down()
        self._session.controls.let_go()
        self._open(Playtest(self._session, course, Call(self._tried, here), first))
        self._hints.done("play")

    def _tried(self, here: bool, trail: list[Vec3], win: Replay | None) -> None:
        self._proof.record_try(trail, None if here else win)
