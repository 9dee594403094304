"""Every sound that warns has a picture at the same moment, even with reduced motion.

A new sound fails the first test until it is put in one of these tables.
"""

import re
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest

import game
from engine.quality import LOW
from game.audio.soundtrack import play_tick
from game.hud.laps import FinishNews
from game.hud.news import RunNews
from game.hud.powers import ENDING_CHIP, powers_panel
from game.hud.prompts import countdown_anchors, symbol_icon
from game.hud.race import countdown
from game.pieces import KINDS
from game.pieces.platform import Platform
from game.sim.command import IDLE
from game.sim.piece_movement import Path as Route
from game.sim.piece_movement import Turn
from game.view.course_view import CourseView
from game.view.run_view import RunView
from tests.bots import FLOOR, NORTH, Trace
from tests.game.audio.test_sounds import SOUNDS
from tests.pictures import render

# These only answer what the player did, or say what is underfoot.
NOT_WARNINGS = {
    *("STEP", "RUNG", "JUMP", "LAND", "CLICK", "COIN", "CHECKPOINT", "WIN", "TELEPORT", "CLUNK", "JINGLE"),
    *("CLINK", "blinker", "bounce", "button", "conveyor", "ice", "ladder", "speed", "turntable"),
    *("DOUBLE_JUMP", "WALL_SLIDE", "WALL_JUMP", "DIVE", "ROLL", "THROW", "POWER_UP", "LAP"),
    *("SCRAPE", "TUMBLE", "FLUTTER", "WHIRR", "zipline", "rope", "launcher", "critter"),
}
UNDERFOOT = 0.0, -0.5, 0.0
PLATE = KINDS["button"](position=(0, 0.1, 0), signal="gate", lasts=0.6)
DOOR = Platform(position=(0, 2, -7), size=(5, 4, 0.5), unless="gate")
# The pieces among which each is heard. The picture of the world must change.
IN_THE_WORLD = {
    "BEEP": [KINDS["blinker"](position=UNDERFOOT, on=1.2, color="white")],
    "VANISH": [FLOOR, KINDS["blinker"](position=(0, 0.5, -4), on=0.3)],
    "crumble": [Platform(position=UNDERFOOT), KINDS["crumble"](position=(0, -0.5, -4), holds=5.0)],
    "COLLAPSE": [KINDS["crumble"](position=UNDERFOOT, holds=0.2)],
    "GUST": [FLOOR, KINDS["fan"](position=(0, 3, -3))],
    "SWISH": [
        FLOOR,
        Platform(position=(0, 1, -5), turn=Turn((0, 0, 1), swing=40.0, period=1.0), pivot=(0, 5, 0)),
    ],
    "DOCK": [FLOOR, Platform(position=(0, 0.5, -5), path=Route(((3, 0, 0),), speed=9.0, pause=0.5))],
    "RELEASE": [FLOOR, PLATE, DOOR],
    "SIGNAL": [FLOOR, replace(PLATE, lasts=None, delay=0.5), DOOR],
    "HURT": [FLOOR, KINDS["hazard"](position=(0, 0.5, -3.5))],
    "FALL": [Platform(position=UNDERFOOT)],
}
WALKED_INTO = "crumble", "RELEASE", "HURT", "FALL", "TICK", "OUT_OF_ORDER", "SHUT", "POWER_LOW", "POWER_DOWN"
ON_THE_HUD = "TICK", "OUT_OF_ORDER", "READY", "GO", "SHUT", "POWER_LOW", "POWER_DOWN"
SOON_TICKS = 6


class Listener:
    """Plays a run, and keeps its view, its news and what was heard in the last tick."""

    def __init__(self, name, *pieces, **plan):
        self.sound = SOUNDS[name]
        self.command = NORTH if name in WALKED_INTO else IDLE
        self.run = Trace.among(*pieces, spawn=(0, 0.2, 0), **plan)
        self.view = RunView(CourseView(self.run.course), "robot", self.run.state)
        self.news = RunNews()
        self.finish_news = FinishNews()

    def tick(self):
        heard = []
        earlier = len(self.run.events)
        events = self.run.play(self.command if self.run.state.tick < 30 else IDLE).events[earlier:]
        self.view.follow(self.run.state, events)
        self.news.follow(self.command, self.run.state, events)
        self.finish_news.follow(self.run.course, self.run.state, events)
        ear = SimpleNamespace(play=lambda sound, volume=1.0: volume > 0 and heard.append(sound))
        play_tick(ear, self.view, events)
        return heard

    def until_heard(self):
        """Returns the scene of the tick before the sound."""
        for _ in range(300):
            before = self.view.scene(1.0, 1.0, 60.0, reduced_motion=True)
            if self.sound in self.tick():
                return before
        raise AssertionError("it was never heard")


def test_every_sound_is_known_to_warn_or_not():
    assert SOUNDS.keys() == {*NOT_WARNINGS, *IN_THE_WORLD, *ON_THE_HUD}
    root = Path(game.__file__).parent
    makers = (path for path in root.rglob("*.py") if re.search(r"\bTone\(", path.read_text("utf-8")))
    assert {path.name for path in makers if path.parent.name != "pieces"} <= {"sounds.py", "instruments.py"}


@pytest.mark.parametrize("name", IN_THE_WORLD)
def test_the_world_changes_as_it_is_heard(name):
    listener = Listener(name, *IN_THE_WORLD[name])
    view = listener.view
    before = listener.until_heard()
    if name in ("HURT", "FALL"):  # the run stops, and the character fades where it died
        before = view.scene(1.0, 1.0, 60.0, reduced_motion=True)
        assert view.play_death(0.3)
        after = view.scene(1.0, 1.0, 60.0, reduced_motion=True)
    else:  # through one camera, and with the character left out
        states = [listener.run.states[-2], listener.run.play(IDLE, SOON_TICKS).state]
        before, after = (
            view.course_view.scene(before.camera, 1.0, state, state.tick, {}, True) for state in states
        )
    one, other = (render(scene, (128, 128), LOW).astype(int) for scene in (before, after))
    assert (abs(one - other).mean(axis=2) > 20).sum() >= 20


def test_a_timer_that_ticks_is_counted_down_beside_its_symbol():
    listener = Listener("TICK", FLOOR, PLATE, DOOR)
    listener.until_heard()
    legend = listener.view.course_view.legend
    (anchor,) = countdown_anchors(listener.run.course, legend, listener.run.state)
    assert repr(symbol_icon(legend.badges[2][0].symbol)) in repr(anchor) and "'0.5'" in repr(anchor)


def test_a_checkpoint_that_refuses_says_why():
    pads = (KINDS["checkpoint"](position=(0, 0.05, z)) for z in (30, -3))
    listener = Listener("OUT_OF_ORDER", FLOOR, *pads, ordered=True)
    listener.until_heard()
    assert "stage 2" in listener.news.warning


def test_each_chime_before_a_race_has_its_own_banner():
    assert [countdown(tick).text for tick in (-180, -120, -60, 0)] == ["3", "2", "1", "Go!"]


def test_a_shut_finish_that_is_knocked_on_says_why():
    finish = KINDS["finish"](position=(0, 1, -3.5), needs="checkpoints")
    listener = Listener("SHUT", FLOOR, finish, KINDS["checkpoint"](position=(0, 0.05, 9)))
    listener.until_heard()
    assert "shut" in listener.finish_news.message


def test_a_power_is_red_on_the_hud_when_it_beeps_and_gone_when_it_ends():
    listener = Listener("POWER_LOW", FLOOR, KINDS["powerup"](position=(0, 1, -1.5), lasts=1.0))
    run = listener.run
    listener.until_heard()
    assert repr(ENDING_CHIP) in repr(powers_panel(run.course, run.state, False, may_blink=False))
    listener.sound = SOUNDS["POWER_DOWN"]
    listener.until_heard()
    assert powers_panel(run.course, run.state, False, may_blink=False) is None
