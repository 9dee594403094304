"""A data folder with four profiles, one of them deleted and one with no name, opens whole."""

import shutil
from pathlib import Path

from game.replay.file import read_replay
from tests.driver import Driver

RELEASED = Path(__file__).parent / "v7" / "profiles"


def test_every_profile_has_its_name_its_save_and_its_ghosts(tmp_path):
    shutil.copytree(RELEASED, tmp_path / "data", copy_function=shutil.copyfile)
    with Driver() as game:
        session = game.app.session
        profiles = session.profiles
        assert (session.profile.name, session.choices.outfit.hat) == ("Zoë", "party")
        (ghost,) = session.saves.ghosts.iterdir()
        assert session.saves.best_time(ghost.stem) == read_replay(ghost).end.race_ticks
        assert [each.name for each in profiles.deleted] == ["Борис"]
        profiles.restore(*profiles.deleted)
        distances = [(each.name_in("en"), profiles.saves(each).best_distance) for each in profiles.present]
        assert distances == [("Dad", 10), ("Zoë", 20), ("Борис", 30), ("Player 4", 40)]
