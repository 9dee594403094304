"""The editor's commands that lead away from building: saving, sharing, playing and leaving."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

from engine.host import sdl
from engine.ui.widgets import Action, Call
from game.editor.layout import Layout, Ray
from game.editor.play_here import from_here
from game.editor.validation import Validation, playable
from game.editor.workspace import Workspace
from game.i18n import N_, tr
from game.screens.editor.hints import Hints
from game.screens.editor.key_list import KeyList
from game.screens.editor.playtest import Playtest
from game.screens.question import Question
from game.screens.screen import Screen
from game.screens.session import Session
from game.storage.unsaved import abandoned_work

Answers = dict[str, Action | None]


@dataclass
class FileCommands:
    """The commands for keys and buttons to call. Each shows any InputError as a message."""

    session: Session
    workspace: Workspace
    validation: Validation
    hints: Hints

    def __post_init__(self) -> None:
        attempt = self.session.attempt
        self._document = self.workspace.document
        self.save = Call(attempt, self._save)
        self.share = Call(attempt, self._share)
        self.load_from_disk = Call(attempt, self._document.reload)
        self.play = Call(attempt, Call(self._play, False))
        self.play_here = Call(attempt, Call(self._play, True))

    def offer_unsaved(self) -> None:
        """Offer to restore any edits to this file that an earlier run left unsaved."""
        path = str(self._document.path.absolute()) if self._document.path else None
        if work := next((work for work in abandoned_work(self.session.folder) if work.path == path), None):
            answers: Answers = {
                N_("Restore"): Call(self._document.restore, work),
                N_("Discard"): work.discard,
            }
            self._ask(tr("Unsaved changes"), tr("This course has changes that were never saved."), answers)

    def leave(self) -> None:
        """Close the editor, but first ask about any changes that are not saved."""
        if self._document.being_saved:
            self._leave_once_saved()
        elif self._document.unsaved:
            text = tr("“{name}” has changes that are not saved.", name=self.workspace.draft.plan.name)
            save = self._leave_once_saved
            drop = self._leave_unsaved
            self._ask(
                tr("Save your changes?"),
                text,
                {N_("Save and exit"): save, N_("Don't save"): drop, N_("Keep editing"): None},
            )
        else:
            self.session.screens.go_back()

    def list_keys(self) -> None:
        self._open(KeyList(self.session))

    def _open(self, screen: Screen) -> None:
        self.session.screens[-1].pause()
        self.session.screens.append(screen)

    def _ask(self, title: str, text: str, answers: Answers) -> None:
        safe = {answer: action and Call(self.session.attempt, action) for answer, action in answers.items()}
        self._open(Question(self.session, title, text, safe))

    def _leave_once_saved(self) -> None:
        """Save and leave. The editor stays if that fails, or if the maker goes on working meanwhile."""
        screens = self.session.screens
        editor = screens[-1]

        def leave() -> None:
            if screens[-1:] == [editor] and not self._document.unsaved:
                screens.go_back()

        self._save()
        self._document.after_writing(leave)

    def _leave_unsaved(self) -> None:
        self._document.abandon()
        self.session.screens.go_back()

    def _save(self) -> None:
        self._document.save()
        self.hints.done("save")

    def _share(self) -> None:
        plan = self.workspace.draft.plan
        run = self.validation.winning_run(plan, self.session.choices.character(plan))
        self._document.share(run, partial(self._show_shared, self.session.screens[-1]))

    def _show_shared(self, editor: Screen, path: Path) -> None:
        if self.session.screens[-1:] != [editor]:  # the maker has gone on to something else
            self.session.toasts.say(tr("Ready to share: {path}", path=path.absolute()))
            return
        advice = tr("Send this file to a friend, who can drop it on the game's window:")
        text = f"{advice}\n{path.absolute()}"
        self._ask(
            tr("Ready to share"),
            text,
            {N_("Done"): None, N_("Open folder"): Call(sdl.open_folder, path.parent)},
        )

    def _play(self, here: bool) -> None:
        workspace = self.workspace
        course = playable(workspace.draft.plan)
        first = None
        if here:
            camera = workspace.fly_camera.camera()
            ahead = Ray(camera.eye, camera.axes()[2], workspace.view_distance)
            selected = workspace.focus
            layout = Layout(workspace.draft.plan, workspace.layout)  # with nothing hidden
            course, first = from_here(course, layout, workspace.tick, selected, ahead, camera.yaw)
        workspace.cancel_mode()
        self.session.controls.ignore_held()
        self._open(Playtest(self.session, course, self.validation, first))
        self.hints.done("play")
