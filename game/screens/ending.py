"""The end of the campaign: everyone cheers, and the player sees what is left to win."""

from engine.color import rgba
from engine.scene import Instance
from engine.ui.widgets import Anchor, Text
from game.hud.theme import MIST, NAVY, PRIMARY, button, centred, row
from game.i18n import N_, tr, tr_n
from game.play.campaign import campaign, levels
from game.play.trophies import Tally, Trophies
from game.screens.cards import tally_row
from game.screens.character_screen import CharacterScreen
from game.screens.screen import Frame
from game.view.showcase import crowd, podium, podium_camera

THANKS = N_("From the first stepping stone to the top of Ember Peak. Thank you for playing.")


class Ending(CharacterScreen):
    """The player's character on a podium, in a crowd of all the others."""

    first_focus = "World map"
    backdrop = staticmethod(podium)
    camera = staticmethod(podium_camera)

    def tick(self) -> None:
        self.cheer()
        super().tick()
        self.view.emit_fireworks()

    def other_figures(self, frame: Frame) -> list[Instance]:
        return crowd(self.view.actor.character, self.animation_tick(frame))

    def anchors(self, frame: Frame) -> list[Anchor]:
        tally = Trophies(self.session.saves).tally
        title = Text(
            tr("You beat Blockbound!"), 54, face="heading", centred=True, shadow=rgba("#17213f", 0.8)
        )
        panel = centred(
            Text(tr(THANKS), 18, centred=True),
            tally_row(tally, with_zeros=False),
            Text(_what_is_left(tally), 16, MIST, centred=True),
            row(
                button(N_("World map"), self.back, PRIMARY),
                button(N_("All games"), self.session.screens.go_home),
                gap=8,
            ),
            gap=8,
            pad=(24, 14),
            skin=NAVY,
        )
        return [Anchor(title, 0.5, 0), Anchor(panel, 0.5, 1)]


def _what_is_left(tally: Tally) -> str:
    """What there is still to find. Gold medals are held out only to someone who has been winning medals."""
    courses = len(campaign()) - tally.finished
    secrets = len(campaign()) - tally.secrets
    golds = len(levels()) - tally.gold if tally.bronze else 0
    facts = (
        tr_n("{count} more course to play", "{count} more courses to play", courses) if courses else "",
        tr_n("{count} secret to find", "{count} secrets to find", secrets) if secrets else "",
        tr_n("{count} gold medal to win", "{count} gold medals to win", golds) if golds else "",
    )
    return " · ".join(filter(None, facts)) or tr("And you found it all.")
