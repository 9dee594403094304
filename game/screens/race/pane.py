"""One player's viewport during a round: their run, or once that is over someone else's."""

from collections.abc import Iterator

from engine.geometry import Vec3
from engine.scene import Scene
from engine.ui.widgets import Anchor, Text, Widget
from game.hud.laps import MOST_SPLITS, checkpoint_count, lap_count, lap_splits
from game.hud.lessons import Lessons, MoveKeys
from game.hud.news import too_long_message
from game.hud.race import (
    GO_TICKS,
    HeightMark,
    countdown,
    finish_card,
    height_bar,
    place_card,
    seat_color,
    standings,
)
from game.hud.theme import PILL, arrows, centred, clock, heading, row
from game.hud.toasts import name_tag, note
from game.hud.tower import zone_bar
from game.i18n import tr
from game.input.local_players import PlayerInput
from game.play.game_modes import by_height
from game.race.local_racer import LocalRacer
from game.screens.race.device_names import DescribedPlayers
from game.screens.race.parts import emote_row
from game.screens.race.round_view import RoundView, race_laps
from game.screens.screen import Frame
from game.screens.session import Session
from game.screens.viewport import Viewport
from game.sim.physics import TICK_SECONDS
from game.sim.state import State
from game.view.other_racers import OtherRacer, OtherRacers
from game.view.outfits import Outfit
from game.view.run_view import RunView

LINGER_TICKS = 100  # on someone who is being watched, after they finish


class Pane(Viewport):
    """A viewport that shows the other racers too, under the race's HUD."""

    watched: int | None = None  # a seat
    _watched_ticks = 0  # since they finished
    _finish_tick: int | None = None  # the player's own, when the racers were last ranked for it
    _bar: Anchor | None = None  # a tower's height bar, which is renewed with each ranking
    _ranking: list[int] | None = None  # the ranking that it was made with

    def __init__(
        self,
        session: Session,
        round_view: RoundView,
        local: LocalRacer,
        inputs: DescribedPlayers,
        input_: PlayerInput,
        lessons: Lessons,
    ) -> None:
        super().__init__(session, local.player, lessons)
        self.local = local
        self.input = input_  # the player's own device, on a split screen
        self._inputs = inputs
        self._round_view = round_view
        self._others = OtherRacers()

    @property
    def subject(self) -> int:
        """The seat that the camera is on."""
        return self.local.seat.id if self.watched is None else self.watched

    @property
    def keys(self) -> MoveKeys:
        return self._inputs.move_keys(self.input) if self._round_view.is_split else super().keys

    def lap_times(self, state: State) -> list[int]:
        return race_laps(state)

    def tick(self, has_controls: bool) -> None:
        """Play the player's tick."""
        self.view.rig.auto_turn = self._session.settings.values.auto_turn
        if self._round_view.is_split and has_controls:
            self.look(self.input.look.advance(TICK_SECONDS, self.input.controls.looking))
        if played := self.local.tick(has_controls):
            self.announce(*played)
        end = self.local.run.finish_tick
        if end != self._finish_tick:  # the finish card shows a place at once
            self._finish_tick = end
            self._round_view.rank()

    def act(self, action: str) -> None:
        """Answer one of the player's keys or buttons."""
        if self.local.is_spectator and action in ("left", "right", "jump"):
            self._watch_next(-1 if action == "left" else 1)
        elif action == "respawn":
            self.local.ask_to_respawn()

    def follow_others(self) -> None:
        """Move the other racers on by one tick, and the camera too if it is on one of them."""
        figures = self._round_view.figures
        if not self.local.is_spectator:  # the host may have undone a finish
            self._stop_watching()
        elif self.watched not in figures or self._watched_ticks > LINGER_TICKS:
            self._watch_next(1)
        if self.watched is not None:
            follower = figures[self.watched].follower
            self.spectate(follower.state, follower.events, audible=not self._round_view.is_split)
            self._watched_ticks += self._is_over(figures[self.watched])
        self._others.update(self.view, self._other_figures())

    def scene(self, frame: Frame) -> Scene:
        scene = super().scene(frame)
        others = self._others.draw(self.view, scene.camera, frame.blend)
        return scene._replace(instances=[*scene.instances, *others])

    def hud(self, frame: Frame, help_text: str) -> Iterator[Anchor]:
        """The pane's widgets, placed within its area. Any `help_text` is shown in place of warnings."""
        round_view = self._round_view
        round_ = round_view.round
        ranking = round_view.ranking
        seat = self.local.seat
        run = self.local.run
        end = run.finish_tick
        place = round_.place(seat.id, ranking) if seat.id in ranking and round_.tick >= GO_TICKS else 0
        lap = ""
        if not self.local.racer:
            stage = tr("You join the next round.")
        elif end:
            stage = clock(end)
        else:
            stage = checkpoint_count(round_.course, run.state)
            lap = lap_count(round_.course, run.state)
        yield Anchor(
            place_card(seat.shown_name, seat_color(seat.color), place, len(ranking), stage, lap),
            1 if self.area.left else 0,
            0,
        )
        if not round_view.is_split and len(ranking) > 1 and round_.tick >= 0:
            yield Anchor(standings(round_view.lines()))
        if ranking is not self._ranking:
            self._ranking = ranking
            self._bar = self._height_bar() if round_.mode.measure_on(round_.course) is by_height else None
        if self._bar:
            yield self._bar
        if self.watched is not None:
            yield Anchor(self._spectator_panel(round_.entrants[self.watched].shown_name), 0.5, 1)
            yield from self.powers(frame)
        else:
            if round_.tick < GO_TICKS:
                yield Anchor(countdown(round_.tick), 0.5, 0.3)
            if end:
                splits = lap_splits(
                    race_laps(run.state), MOST_SPLITS // 2 if round_view.is_split else MOST_SPLITS
                )
                yield Anchor(finish_card(max(place, 1), end, splits), 0.5, 0.25)
            message = help_text or self.warning or too_long_message(run.recorder, has_finish=True)
            notes = [note(message, room=400)._replace(y=1)] if message else []
            yield from self.anchors(frame, notes, may_teach=not message)
        if not self.view.death:
            aspect, fov = self.lens(frame)
            camera = self.view.rig.camera(frame.blend, fov, aspect)
            for other, at in self._others.tags(self.view, camera, frame.blend, aspect):
                yield name_tag(
                    round_view.room.display_name(round_.entrants[other]), *at, round_view.color(other)
                )

    def _other_figures(self) -> dict[int, OtherRacer]:
        return {seat: figure for seat, figure in self._round_view.figures.items() if seat != self.subject}

    def _height_bar(self) -> Anchor:
        round_ = self._round_view.round
        ranking = self._round_view.ranking
        course = round_.course
        top = round(zone_bar(course)[1])

        def mark(seat: int, feet: Vec3) -> HeightMark:
            metres = round(feet[1] - course.spawn[1])
            place = round_.place(seat, ranking) if seat in ranking else len(ranking) + 1
            return HeightMark(min(max(metres, 0), top), place, self._round_view.color(seat))

        others = frozenset(
            mark(seat, figure.follower.position) for seat, figure in self._other_figures().items()
        )
        return height_bar(course, mark(self.subject, self.view.actor.state.body.position), others)

    def _spectator_panel(self, name: str) -> Widget:
        words = centred(
            heading(tr("Watching {name}", name=name), 19),
            Text(tr("Left and right change who"), 13),
            pad=(18, 6),
            skin=PILL,
        )
        if self._round_view.is_split:
            return words
        switch = row(
            *arrows(("Previous racer", "Next racer"), self._watch_next, words, focusable=False), gap=8
        )
        return centred(switch, emote_row(self._round_view.room, focusable=False), gap=8)

    def _watch_next(self, way: int) -> None:
        """Turn to the next of those who are still racing. With none left, the camera stays if it can."""
        figures = self._round_view.figures
        racing = [
            seat for seat in self._round_view.ranking if seat in figures and not self._is_over(figures[seat])
        ]
        if racing:
            seat = racing[(racing.index(self.watched) + way) % len(racing) if self.watched in racing else 0]
            if seat != self.watched:
                follower, character, hat = figures[seat]
                view = self.view
                self.spectated = RunView(view.course_view, character, follower.state, view.death_stops_clock)
                self.spectated.outfit = Outfit(hat)
                self.watched = seat
                self._watched_ticks = 0
        elif self.watched not in figures:
            self._stop_watching()

    def _is_over(self, figure: OtherRacer) -> bool:
        """Whether a racer's run has ended, as far as it has been shown."""
        state = figure.follower.played
        return state.finished or self._round_view.round.mode.is_over(state)

    def _stop_watching(self) -> None:
        self.spectated = None
        self.watched = None
