"""What the lobby and the podium share: racers standing somewhere, with their names over them."""

from dataclasses import dataclass

from engine.events import InputEvent
from engine.geometry import Vec3, add
from engine.scene import Instance
from engine.ui.widgets import Anchor, Call, Text, Widget
from game.hud.race import seat_color
from game.hud.theme import PRIMARY, YELLOW, button, small_button
from game.hud.toasts import name_tag
from game.i18n import N_, tr
from game.race.host import Host
from game.race.messages import Seat
from game.race.room import Room
from game.screens.character_screen import CharacterScreen
from game.screens.race.parts import emote_by_key
from game.screens.screen import Frame
from game.view.avatar import figure
from game.view.characters import character_named
from game.view.outfits import with_hat
from game.view.pose import Pose

SHORT_NAME = 10  # letters: so many fit between neighbours

Positions = list[tuple[Seat, Vec3]]


@dataclass(eq=False)
class RoomScreen(CharacterScreen):
    """A screen that shows the room's racers, and from which the host starts a round."""

    room: Room

    def __post_init__(self) -> None:
        super().__post_init__()
        self.host = self.room if isinstance(self.room, Host) else None

    @property
    def positions(self) -> Positions:
        """Each racer, and where their feet are."""
        raise NotImplementedError

    def figure_of(self, seat: Seat, feet: Vec3, tick: float, cheers: bool) -> list[Instance]:
        """A racer's figure. It cheers if told to, or while they show an emote."""
        cheers = cheers or bool(self.room.emote_of(seat.id))
        pose = Pose(180 - 2.5 * feet[0], cheering=float(cheers), ticks=tick + 11 * seat.id)
        return figure(with_hat(character_named(seat.costume), seat.look.hat), feet, pose)

    def name_tags(self, frame: Frame) -> list[Anchor]:
        """A tag over each racer. Those with an emote come first, so that no other hides them."""
        anchors: list[Anchor] = []
        camera = self.camera(0.0 if frame.reduced_motion else self.state.tick, frame.aspect)
        is_tight = any(len(self.room.display_name(seat)) > SHORT_NAME for seat, _ in self.positions)
        for number, (seat, feet) in enumerate(self.positions):
            head = add(feet, (0.0, self.tag_height(number, is_tight), 0.0))
            if place := camera.project(head, frame.aspect):
                anchor = name_tag(self.room.display_name(seat), *place, seat_color(seat.color))
                anchors.insert(0 if self.room.emote_of(seat.id) else len(anchors), anchor)
        return anchors

    def tag_height(self, number: int, is_tight: bool) -> float:
        """The metres from a racer's feet up to their tag. `is_tight` if any name is long."""
        return 2.5

    def start_widgets(self, id_: str, width: float, text: str = "") -> list[Widget]:
        """The host's button, or what a guest is waiting for."""
        host = self.host
        if not host:
            words = self.room.connection_status or tr("Waiting for the host.")
            return [Text(words, 16, YELLOW, centred=True)]
        if not host.is_starting:
            return [button(id_, self.start, PRIMARY, width, text)]
        words = tr("Rivals ready: {ready} of {total}", ready=host.rivals_ready, total=len(host.rivals))
        hurry = small_button(N_("Start without them"), Call(self.start, False))
        return [hurry, button(id_, self.start, width=width, text=words)]

    def start(self, with_rivals: bool = True) -> None:
        """Start the next round, and open its screen at once."""
        assert self.host
        self.host.start(with_rivals)
        for screen in self.session.screens[1:]:
            screen.poll()

    def intercept(self, event: InputEvent) -> bool:
        emote_by_key(self.room, event)
        return False

    def back(self) -> None:
        """Move the focus to Leave, and no more, since leaving might end the race for everyone."""
        self.ui.focus = "Leave"
