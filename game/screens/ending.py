"""The end of the campaign: everyone cheers, and the player sees what is left to win."""

from engine.camera import Camera
from engine.color import rgba
from engine.scene import Scene
from engine.ui.widgets import Anchor, Text
from game.courses.course import Course
from game.hud.theme import MIST, NAVY, PRIMARY, button, column, counted, row
from game.play.campaign import campaign, levels
from game.play.trophies import Trophies
from game.screens.cards import tally_row
from game.screens.screen import Frame
from game.screens.showroom import Showroom
from game.view.showcase import crowd, podium, podium_camera


class Ending(Showroom):
    first_focus = "World map"

    def setting(self) -> Course:
        return podium()

    def camera(self, tick: float, aspect: float) -> Camera:
        return podium_camera(tick, aspect)

    def tick(self) -> None:
        self.cheer()
        super().tick()
        self.view.let_off_fireworks()

    def scene(self, frame: Frame) -> Scene:
        scene = super().scene(frame)
        others = crowd(
            self.view.actor.character, 0.0 if frame.reduced_motion else self.state.tick + frame.blend
        )
        return scene._replace(instances=[*scene.instances, *others])

    def anchors(self, frame: Frame) -> list[Anchor]:
        tally = Trophies(self.session.saves).tally
        left = {
            "course": len(campaign()) - tally.finished,
            "secret": len(campaign()) - tally.secrets,
            "gold medal": len(levels()) - tally.gold,
        }
        wanted = ", ".join(counted(number, noun) for noun, number in left.items() if number)
        title = Text("You beat Blockbound!", 54, face="heading", centred=True, shadow=rgba("#17213f", 0.8))
        panel = column(
            Text(
                "From the first stepping stone to the top of Ember Peak. Thank you for playing.",
                18,
                centred=True,
            ),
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
            align="centre",
        )
        return [Anchor(title, 0.5, 0), Anchor(panel, 0.5, 1)]
