"""Choosing who is playing."""

from engine.ui.widgets import Anchor, Call
from game.hud.theme import CHOSEN, PLAIN, button, dialog, heading
from game.i18n import N_, tr
from game.screens.menu import Menu
from game.storage.profiles import Profile


def profile_name(profile: Profile) -> str:
    """What a profile is called on the screen."""
    return profile.name or tr("Player 1")


class ProfileMenu(Menu):
    """The list of profiles."""

    first_focus = "Back"

    def content(self) -> Anchor:
        session = self.session
        buttons = [
            button(
                f"Play as {each.name}",
                self.close_and(Call(self._choose, each)),
                CHOSEN if each == session.profile else PLAIN,
                text=profile_name(each),
            )
            for each in session.profiles.present
        ]
        return dialog(heading(tr("Who is playing?"), 30), *buttons, button(N_("Back"), self.back), gap=8)

    def _choose(self, profile: Profile) -> None:
        self.session.profiles.choose(profile)
        self.session.play_as(profile)
