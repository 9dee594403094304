"""What the lobby and the podium share: racers standing somewhere, with their names over them."""

from engine.geometry import Vec3, add
from engine.scene import Instance
from engine.ui.widgets import Pin, Text, Widget
from game.hud.race import seat_color
from game.hud.theme import PRIMARY, YELLOW, button
from game.hud.toasts import name_tag
from game.race.host import Host
from game.race.messages import Seat
from game.race.room import Room
from game.screens.session import Session
from game.screens.showroom import Showroom
from game.view.avatar import Pose, figure
from game.view.characters import CHARACTERS
from game.view.outfits import wearing

Standing = list[tuple[Seat, Vec3]]


class Gathering(Showroom):
    def __init__(self, session: Session, room: Room) -> None:
        super().__init__(session)
        self.room, self.host = room, room if isinstance(room, Host) else None

    @property
    def online(self) -> bool:
        return self.room.online

    @property
    def standing(self) -> Standing:
        raise NotImplementedError

    def figure_of(self, seat: Seat, feet: Vec3, tick: float, cheers: bool) -> list[Instance]:
        cheers = cheers or bool(self.room.emote_of(seat.id))
        pose = Pose(180 - 2.5 * feet[0], cheering=float(cheers), ticks=tick + 11 * seat.id)
        return figure(wearing(CHARACTERS[seat.look.character], seat.look.hat), feet, pose)

    def tags(self, blend: float, aspect: float, fov: float) -> list[Pin]:
        pins = []
        camera = self.camera(
            0.0 if self.session.settings.values.reduced_motion else self.view.actor.state.tick, aspect
        )
        for seat, feet in sorted(self.standing, key=lambda each: not self.room.emote_of(each[0].id)):
            if place := camera.project(add(feet, (0.0, 2.6, 0.0)), aspect):
                pins.append(name_tag(self.room.called(seat), *place, seat_color(seat.id)))
        return pins

    def start_widgets(self, label: str, width: float) -> list[Widget]:
        """The host's button, or what a guest is waiting for."""
        if not (host := self.host):
            words = self.room.trouble or "Waiting for the host."
            return [Text(words, 16, YELLOW, centred=True)]
        if host.starting is None:
            return [button(label, self.start, PRIMARY, width)]
        waiting = Text("The rivals are finding a route...", 15, YELLOW)
        return [waiting, button("Start without them", self.start, width=width)._replace(id=label)]

    def start(self) -> None:
        assert self.host
        self.host.start()
        for screen in self.session.screens[1:]:
            screen.poll()
