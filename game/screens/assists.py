"""The assists on the screen: their menu, and what they show during play."""

from engine.ui.widgets import Anchor, Button
from game.hud.assists import offer_panel, speed_label
from game.hud.data import RunActions
from game.hud.theme import (
    CHOSEN,
    MIST,
    PLAIN,
    PRIMARY,
    arrows,
    button,
    caption,
    dialog,
    heading,
    paragraph,
    row,
    tile,
)
from game.i18n import N_, tr
from game.input.devices import Devices
from game.play.assists import FULL_SPEED, SPEEDS, Assists
from game.play.solo import Solo
from game.screens.menu import Menu

WIDTH = 400
DIAL_WIDTH = WIDTH - 2 * 48


class AssistsMenu(Menu):
    """The profile's assists. Each change takes effect at once."""

    first_focus = "Game speed"

    def content(self) -> Anchor:
        assists = Assists(self.session.saves)
        reading = caption(tr("Game speed: {percent}%", percent=assists.speed), 18)
        dial = Button("Game speed", tile(reading, width=DIAL_WIDTH), self._cycle_speed, self._nudge_speed)
        offers = tr("Offer help: on") if assists.offers_help else tr("Offer help: off")
        about_speed = tr(
            "A slower game gives you more time for each jump. You still finish courses, keep your coins "
            "and open new ones. Times and medals are for full speed."
        )
        about_offers = tr("After a few falls in one stage, the game can offer you a hand.")
        return dialog(
            heading(tr("Assists"), 30),
            paragraph(
                tr("Play the way that is fun for you. You can change these at any time."), 16, MIST, WIDTH
            ),
            row(*arrows(("Slower", "Faster"), self._nudge_speed, dial, focusable=False), gap=6),
            paragraph(about_speed, 14, MIST, WIDTH),
            button(
                "Offer help", assists.switch_offers, CHOSEN if assists.offers_help else PLAIN, WIDTH, offers
            ),
            paragraph(about_offers, 14, MIST, WIDTH),
            button(N_("Back"), self.back, PRIMARY, 160),
            gap=12,
        )

    def _nudge_speed(self, way: int) -> None:
        assists = Assists(self.session.saves)
        place = SPEEDS.index(assists.speed) + way
        if 0 <= place < len(SPEEDS):
            assists.choose_speed(SPEEDS[place])

    def _cycle_speed(self) -> None:
        """One step slower, and after the slowest, full speed."""
        assists = Assists(self.session.saves)
        assists.choose_speed(SPEEDS[SPEEDS.index(assists.speed) - 1])


def assist_anchors(solo: Solo, actions: RunActions, devices: Devices) -> list[Anchor]:
    """A slowed game's speed, and any offer of help. Put them after the HUD, so that they make way for it."""
    anchors = [speed_label(solo.speed)] if solo.speed < FULL_SPEED else []
    if solo.offers_help:
        slower = {N_("Slow down"): actions.slow_down} if solo.speed > SPEEDS[0] else {}
        helps = {N_("Show me"): actions.show_me, **slower, N_("Skip stage"): actions.skip_stage}
        refusals = {N_("Not now"): solo.offer.put_away, N_("Stop offering"): actions.stop_offers}
        if devices.in_use == "pad":
            pause_key = devices.label("pad", "start")
        else:
            pause_key = "" if devices.touch else devices.label("keys", "escape")
        anchors.append(offer_panel(helps, refusals, pause_key))
    return anchors
