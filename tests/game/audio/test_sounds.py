"""Every sound in the game is audible, and none clips or clicks."""

from importlib import import_module
from pkgutil import iter_modules
from types import SimpleNamespace

import pytest

from engine.host.audio import EFFECTS_CEILING
from engine.sound import Tone
from engine.synth import peak, synthesise
from game import pieces
from game.audio import sounds
from game.audio.soundtrack import play_tick
from game.pieces import KINDS
from game.sim.state import EventKind
from game.sim.step import step
from game.view.course_view import CourseView
from game.view.run_view import RunView
from tests.game.replay.runs import works_run
from tests.game.view import move_runs

MODULES = [sounds, *(import_module(f"game.pieces.{module.name}") for module in iter_modules(pieces.__path__))]
SOUNDS = {name: sound for name, kind in KINDS.items() if (sound := kind(position=(0, 0, 0)).sound)} | {
    name: value
    for module in MODULES
    for name, value in vars(module).items()
    if isinstance(value, tuple) and value and isinstance(value[0], Tone)
}
UNLIMITED = 100.0


@pytest.mark.parametrize("name", SOUNDS)
def test_a_sound_is_audible_needs_no_limiting_and_has_soft_ends(name):
    samples = synthesise(SOUNDS[name], ceiling=UNLIMITED)
    assert 0.04 < peak(samples) < EFFECTS_CEILING
    assert abs(samples.mean()) < 0.005
    for tone in SOUNDS[name]:
        alone = synthesise((tone._replace(delay_seconds=0),))
        assert max(peak(alone[:10]), peak(alone[-10:])) < 0.005


def test_events_have_sounds_of_their_own():
    assert set(EventKind) - set(sounds.EVENT_SOUNDS) == {*sounds.OWN_SOUNDS, EventKind.RESPAWN}
    assert len(set(sounds.EVENT_SOUNDS.values())) == len(sounds.EVENT_SOUNDS)


@pytest.mark.slow
def test_a_run_through_format_2_sounds_each_thing_that_it_meets():
    course, commands, states = works_run()
    view, heard = RunView(CourseView(course), "robot", states[0]), set()
    ear = SimpleNamespace(play=lambda sound, volume=1.0: volume > 0 and heard.add(sound))
    for state, command in zip(states, commands, strict=False):
        state, events = step(course, state, command)
        view.follow(state, events)
        play_tick(ear, view, events)
    assert {SOUNDS[name] for name in ("RUNG", "CLUNK", "JINGLE", "TICK", "DOCK", "SWISH", "GUST")} <= heard
    assert sounds.EVENT_SOUNDS[EventKind.TELEPORT] in heard


@pytest.mark.slow
@pytest.mark.parametrize(
    ("run", "names", "beat", "least"),
    [
        (move_runs.long_leap, ("DOUBLE_JUMP", "DIVE", "ROLL"), "TUMBLE", 4),
        (move_runs.slide_and_kick, ("WALL_SLIDE", "WALL_JUMP"), "SCRAPE", 3),
        (move_runs.zip_ride, ("zipline",), "WHIRR", 28),
        (move_runs.throw, ("launcher", "THROW"), "FLUTTER", 9),
    ],
)
def test_a_move_sounds_once_as_it_begins_and_again_at_each_beat(run, names, beat, least):
    play = run()
    view = RunView(CourseView(play.course), "robot", play.states[0])
    heard = []
    ear = SimpleNamespace(play=lambda sound, volume=1.0: heard.append(sound))
    for state, command in zip(play.states, play.commands, strict=False):
        state, events = step(play.course, state, command)
        view.follow(state, events)
        play_tick(ear, view, events)
    assert [heard.count(SOUNDS[name]) for name in names] == [1] * len(names)
    assert heard.count(SOUNDS[beat]) >= least
