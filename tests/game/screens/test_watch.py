"""The replay viewer."""

from contextlib import contextmanager

import pytest

from engine.events import MOUSE, Pointer
from game.courses.fixed import FixedCourse
from game.courses.plan import Plan
from game.play.games import find_game
from game.play.playback import LEAD_IN_TICKS
from game.replay.file import decode, encode, read_replay
from game.replay.recorder import record
from game.screens.play import watch
from game.sim.command import IDLE
from tests.bots import FLOOR, NORTH
from tests.driver import Driver
from tests.released.editing import REPLAYS
from tests.winning_runs import FOLDER

LAVA = read_replay(FOLDER / "lava.replay")
OPENING = max(0, LAVA.ticks - LAVA.end.race_ticks - LEAD_IN_TICKS)


@contextmanager
def watching(replay):
    with Driver(size=(640, 360)) as driver:
        driver.app.session.screens.append(watch(driver.app.session, decode(encode(replay), "a replay")))
        yield driver


@pytest.fixture
def viewer():
    with watching(LAVA) as driver:
        yield driver


def tap(viewer, key):
    viewer.send(keys=[key], ticks=0)
    return viewer.send(ticks=0)


def test_it_plays_to_the_end_stops_there_and_plays_again(viewer):
    assert viewer.send(ticks=100)["position"] == LAVA.state_at(OPENING + 100).body.position
    end = viewer.send(ticks=LAVA.ticks)
    assert (end["tick"], end["finished"], end["coins"]) == (LAVA.ticks, True, 6)
    again = viewer.send(click="Play", ticks=5)
    assert (again["tick"], again["coins"]) == (OPENING + 5, 0)


def test_the_button_and_space_both_pause(viewer):
    assert viewer.send(click="Pause", ticks=30)["tick"] == OPENING
    tap(viewer, "space")
    assert viewer.send(ticks=30)["tick"] == OPENING + 30


def test_speed_goes_from_a_quarter_to_four_times(viewer):
    assert viewer.send(click="Speed", ticks=10)["tick"] == OPENING + 20
    for key, ticks in (("up", 80), ("down", 5)):
        for _ in range(6):
            before = tap(viewer, key)["tick"]
        assert viewer.send(ticks=20)["tick"] == before + ticks


def test_seeking_by_key_button_and_bar_stays_within_the_run(viewer):
    assert tap(viewer, "right")["tick"] == OPENING + 300
    viewer.send(click="Back 5 s", ticks=0)
    assert tap(viewer, "left")["tick"] == 0
    assert viewer.send(click="Seek", ticks=0)["tick"] == pytest.approx(LAVA.ticks / 2, abs=10)
    x, y = viewer.app.screen.ui.find("Seek")[1].middle
    for phase, at in (("down", x), ("move", x + 5000), ("up", x + 5000)):
        viewer.app.handle(Pointer(MOUSE, phase, at, y))
    assert viewer.state["tick"] == LAVA.ticks


@pytest.mark.parametrize("again", [False, True], ids=["format 1", "format 2"])
def test_a_death_has_its_beat_as_it_did_in_play(again):
    replay = read_replay(next(path for path in REPLAYS if path.stem == "hazard"))
    with watching(record(replay.course, replay.commands) if again else replay) as viewer:
        while not viewer.send()["respawns"]:
            pass
        tick = viewer.state["tick"]
        viewer.app.advance(0.3)
        assert viewer.app.screen.view.death and viewer.state["tick"] == tick
        viewer.app.advance(0.1)
        assert viewer.state["tick"] > tick


def test_race_starts_a_time_trial_against_it(viewer):
    viewer.send(click="Race")
    assert any(text.startswith("To beat") for text in viewer.send(click="Play")["texts"])


def test_a_long_wait_before_the_first_input_is_skipped():
    with watching(record(find_game("spinner").course, [IDLE] * 600 + [NORTH] * 30)) as viewer:
        assert viewer.state["tick"] == 600 - LEAD_IN_TICKS


@pytest.mark.slow
@pytest.mark.parametrize(
    ("course", "ticks"),
    [
        (FixedCourse(Plan()), 200),
        (FixedCourse(Plan(pieces=(FLOOR,))), 0),
        (find_game("endless", 5).course, 200),
    ],
    ids=["no pieces", "no finish and no ticks", "endless"],
)
def test_a_run_with_no_finish_can_be_watched_but_not_raced(course, ticks, tmp_path):
    with watching(record(course, [NORTH] * ticks)) as viewer:
        reply = viewer.send(ticks=250, screenshot=str(tmp_path / "frame.png"))
        assert reply["tick"] == ticks and "Race" not in reply["buttons"]
        for label in ("Play", "Seek", "On 5 s"):
            viewer.send(click=label)
        assert "Endless" in viewer.send(click="Close")["buttons"]
