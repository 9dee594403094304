"""The end of the campaign: everyone cheers, and the player sees what is left to win."""

from engine.color import rgba
from engine.scene import Instance
from engine.ui.widgets import Anchor, Text
from game.hud.theme import MIST, NAVY, PRIMARY, button, centred, counted, row
from game.play.campaign import campaign, levels
from game.play.trophies import Trophies
from game.screens.cards import tally_row
from game.screens.character_screen import CharacterScreen
from game.screens.screen import Frame
from game.view.showcase import crowd, podium, podium_camera

THANKS = "From the first stepping stone to the top of Ember Peak. Thank you for playing."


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
        left = {
            "course": len(campaign()) - tally.finished,
            "secret": len(campaign()) - tally.secrets,
            "gold medal": len(levels()) - tally.gold,
        }
        wanted = ", ".join(counted(number, noun) for noun, number in left.items() if number)
        title = Text("You beat Blockbound!", 54, face="heading", centred=True, shadow=rgba("#17213f", 0.8))
        panel = centred(
            Text(THANKS, 18, centred=True),
            tally_row(tally),
            Text(
                f"Still out there: {wanted}." if wanted else "And you found it all.", 16, MIST, centred=True
            ),
            row(
                button("World map", self.back, PRIMARY),
                button("All games", self.session.screens.go_home),
                gap=8,
            ),
            gap=8,
            pad=(24, 14),
            skin=NAVY,
        )
        return [Anchor(title, 0.5, 0), Anchor(panel, 0.5, 1)]
