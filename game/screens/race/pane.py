"""One player's viewport during a round: their run, or once that is over someone else's."""

from engine.scene import Scene
from game.input.local_players import PlayerInput
from game.race.local_racer import LocalRacer
from game.screens.screen import Frame
from game.screens.session import Session
from game.screens.viewport import Viewport
from game.view.other_racers import OtherRacer, OtherRacers
from game.view.outfits import Outfit
from game.view.run_view import RunView

LINGER_TICKS = 100  # on someone who is being watched, after they finish


class Pane(Viewport):
    """A viewport that shows the other racers too."""

    def __init__(self, session: Session, local: LocalRacer, input_: PlayerInput) -> None:
        super().__init__(session, local.player)
        self.local = local
        self.input = input_  # the player's own device, on a split screen
        self.others = OtherRacers()
        self.watched: int | None = None  # a seat
        self._watched_ticks = 0  # since they finished

    @property
    def subject(self) -> int:
        """The seat that the camera is on."""
        return self.local.seat.id if self.watched is None else self.watched

    def follow_others(self, others: dict[int, OtherRacer], leaders: list[int], audible: bool) -> None:
        """Move the other racers on by one tick, and the camera too if it is on one of them."""
        if not self.local.is_spectator:  # the host may have undone a finish
            self._stop_watching()
        elif self.watched not in others or self._watched_ticks > LINGER_TICKS:
            self.watch_next(others, leaders, 1)
        if self.watched is not None:
            follower = others[self.watched].follower
            self.spectate(follower.state, follower.events, audible)
            self._watched_ticks += follower.played.finished
        self.others.update(self.view, {seat: other for seat, other in others.items() if seat != self.subject})

    def watch_next(self, others: dict[int, OtherRacer], leaders: list[int], way: int) -> None:
        """Turn to the next of those who are still racing. With none left, the camera stays if it can."""
        racing = [seat for seat in leaders if seat in others and not others[seat].follower.played.finished]
        if racing:
            seat = racing[(racing.index(self.watched) + way) % len(racing) if self.watched in racing else 0]
            if seat != self.watched:
                follower, character, hat = others[seat]
                view = self.view
                self.spectated = RunView(view.course_view, character, follower.state, view.death_stops_clock)
                self.spectated.outfit = Outfit(hat)
                self.watched = seat
                self._watched_ticks = 0
        elif self.watched not in others:
            self._stop_watching()

    def scene(self, frame: Frame) -> Scene:
        scene = super().scene(frame)
        others = self.others.draw(self.view, scene.camera, frame.blend)
        return scene._replace(instances=[*scene.instances, *others])

    def _stop_watching(self) -> None:
        self.spectated = None
        self.watched = None
