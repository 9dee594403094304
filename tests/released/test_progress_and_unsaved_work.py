"""A data folder with campaign progress, a tower, a Daily and two unsaved courses opens whole."""

import json
import shutil
from datetime import date
from pathlib import Path

import pytest

from game.play import days, seeds
from game.play.campaign import Medal, campaign, levels
from game.play.trophies import Trophies
from game.replay.file import read_replay
from game.replay.verify import verify
from tests.driver import Driver

RELEASED = Path(__file__).parent / "v4" / "data"
DAY = date(2026, 12, 31)


@pytest.fixture
def data(tmp_path):
    """A copy, as if it had been made there: unsaved work knows its file by the whole path."""
    data = shutil.copytree(RELEASED, tmp_path / "data", copy_function=shutil.copyfile)
    for copy in (data / "unsaved").iterdir():
        bridge = json.dumps(str(data / "courses" / "bridge.toml"))
        copy.write_text(copy.read_text().replace('"/data/courses/bridge.toml"', bridge))
    return data


def test_medals_coins_days_seeds_and_the_outfit_are_all_there(data):
    with Driver() as game:
        saves = game.app.session.saves
        trophies = Trophies(saves)
        played = [levels()[name] for name in ("1-1", "1-2", "1-3")]
        assert list(map(trophies.medal, played)) == [Medal.BRONZE, Medal.AUTHOR, Medal.NONE]
        assert list(map(trophies.coins, played)) == [6, 0, 4]
        assert list(map(trophies.has_secret, played)) == [True, False, True]
        assert [level.id for level in campaign() if trophies.is_open(level)][-1] == "1-5"
        assert days.best_of(saves, DAY) == 4990 and days.was_on_time(saves, DAY)
        assert seeds.recent(saves) == seeds.favourites(saves) == [(5, "easy")]
    with Driver("1-3") as game:
        assert game.app.session.saves.unfinished_stage("1-3") == 4
        assert (game.app.screen.view.actor.character, game.app.screen.view.outfit.hat) == ("scout", "party")
    with Driver("tower", seed=5, difficulty="easy") as game:
        assert "34 m" in game.send()["texts"]


def test_playing_on_takes_nothing_from_the_save(data):
    with Driver("1-4") as game:
        game.send(keys=["w"], ticks=5)
        game.app.session.saves.collect("1-4", "coin-1")
    now = json.loads((data / "save.json").read_text())
    assert now["collected"].pop("1-4") == ["coin-1"]
    assert now["picker"].pop("last_played")["level"] == "1-4"
    assert now == json.loads((RELEASED / "save.json").read_text())


@pytest.mark.slow
@pytest.mark.parametrize("ghost", sorted(RELEASED.glob("ghosts/*.replay")), ids=lambda path: path.stem)
def test_a_ghost_verifies_with_the_time_that_the_save_has_for_it(data, ghost):
    verdict = verify(read_replay(ghost))
    with Driver() as game:
        assert verdict.valid and verdict.race_ticks == game.app.session.saves.best_time(ghost.stem)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "files"), [("Pont d’été", 1), ("Башня", 2)], ids=["of a file", "never saved"]
)
def test_unsaved_work_is_offered_restored_and_saved_whole(data, name, files):
    for copy in (data / "unsaved").iterdir():
        work = json.loads(copy.read_text())
        if work["name"] == name:
            text = work["text"]
        else:
            copy.unlink()
    with Driver() as game:
        assert any(name in line for line in game.send()["texts"])
        assert len(game.send(click="Restore", pieces=True)["pieces"]) == 5
        game.send(click="Save")
    courses = [path.read_text("utf-8") for path in (data / "courses").glob("*.toml")]
    assert text in courses and len(courses) == files
