"""Profiles on the disk: through odd names, edits, losses and a second copy of the game."""

import json
import re
import shutil

import pytest

from game.errors import InputError
from game.storage.folder import DataFolder
from game.storage.profiles import FIRST, MOST_PROFILES, Profiles


@pytest.fixture
def folder():
    folder = DataFolder()
    yield folder
    folder.flush()


@pytest.fixture
def ann(folder):
    """The folder of a second profile, which has run 70 m and was chosen last."""
    profiles = Profiles(folder)
    ann = profiles.add("Ann")
    profiles.saves(ann).record_distance(70)
    profiles.choose(ann)
    folder.flush()
    return folder.profiles / ann.id


def next_run(folder):
    folder.flush()
    return Profiles(folder)


def listed(profiles):
    return {each.name_in("en"): profiles.saves(each).best_distance for each in profiles.present}


def test_a_name_stays_text_and_never_chooses_a_path(folder, tmp_path):
    names = ["../x", "CON", "a/b", "C:\\x", "🐸", "{name}", "first", "..", "*"]
    profiles = Profiles(folder)
    for name in names:
        profiles.named(name)
    assert list(listed(next_run(folder))) == ["Player 1", *names]
    for path in tmp_path.rglob("*.json"):
        assert re.fullmatch(r"data/profiles/[0-9a-f]{12}", path.parent.relative_to(tmp_path).as_posix())


def test_a_name_matches_in_any_case_and_form_and_is_never_given_twice(folder):
    profiles = Profiles(folder)
    zoe = profiles.named("Zoë Groß")
    assert profiles.named(" ＺOE\u0308  GROSS") == zoe and profiles.named("player 1").id == FIRST
    for refused in (lambda: profiles.add("zoë groß"), lambda: profiles.rename(zoe, "PLAYER 1")):
        with pytest.raises(InputError, match="already"):
            refused()
    assert profiles.rename(zoe, "ZOË GROSS").id == zoe.id != next_run(folder).chosen.id


def test_a_deleted_profile_comes_back_whole_even_if_its_name_has_been_taken(folder, ann):
    profiles = Profiles(folder)
    profiles.delete(profiles.chosen)
    with pytest.raises(InputError, match="last profile"):
        profiles.delete(profiles.chosen)
    profiles = next_run(folder)
    profiles.add("ann")
    profiles.restore(*profiles.deleted)
    profiles = next_run(folder)
    assert listed(profiles) == {"Player 1": 0, "Ann 2": 70, "ann": 0} and profiles.chosen.id == FIRST


def test_there_is_a_limit_which_deleting_makes_room_under(folder):
    folder.profiles.mkdir(parents=True)
    for number in range(1, MOST_PROFILES):
        (folder.profiles / str(number)).mkdir()
        (folder.profiles / str(number) / "profile.json").write_text("{}")
    profiles = Profiles(folder)
    for add in (profiles.add, profiles.named):
        with pytest.raises(InputError, match="no room"):
            add("Ann")
    profiles.delete(profiles.named("Player 7"))
    profiles.add("Ann")
    with pytest.raises(InputError, match="no room"):
        profiles.restore(*profiles.deleted)


def test_two_copies_that_add_one_name_add_one_profile_and_keep_each_others(folder):
    other_folder = DataFolder()
    one, other = Profiles(folder), Profiles(other_folder)
    one.saves(one.named("Ann")).record_distance(70)
    other.saves(other.named("ANN")).record_distance(50)
    one.named("Bo"), other.named("Cy")
    other_folder.flush()
    both = {name.lower(): metres for name, metres in listed(next_run(folder)).items()}
    assert both == {"player 1": 0, "ann": 70, "bo": 0, "cy": 0}


def test_two_copies_cannot_leave_no_profile(folder, ann):
    for place in (ann, folder.profiles / FIRST):
        place.mkdir(exist_ok=True)
        (place / "profile.json").write_text('{"deleted": true}')
    profiles = Profiles(folder)
    assert (profiles.chosen.id, [each.id for each in profiles.deleted]) == (FIRST, [ann.name])


@pytest.mark.parametrize(
    "text", [None, "oops", '{"chosen": "../..", "name": 5, "number": -1}', '{"format": 2}']
)
def test_no_loss_or_damage_of_the_lists_files_loses_a_save(folder, ann, text):
    files = [*folder.path.glob("profiles*.json"), *ann.glob("profile*.json")]
    for path in files:
        path.write_text(text) if text else path.unlink()
    profiles = Profiles(folder)
    assert listed(profiles) == {"Player 1": 0, "Player 2": 70} and profiles.chosen.id == FIRST
    profiles.choose(profiles.named("Ann"))
    assert listed(profiles) == {"Player 1": 0, "Ann": 70}
    folder.flush()
    if text == '{"format": 2}':
        assert {path.read_text() for path in files} == {text}
    else:
        assert next_run(folder).chosen.name == "Ann"


def test_a_folder_that_is_copied_or_edited_by_hand_is_a_profile_with_a_name_of_its_own(folder, ann):
    for name in (f"{ann.name} - Copy", "mine"):
        shutil.copytree(ann, ann.with_name(name), copy_function=shutil.copyfile)
    edited = ann.with_name("mine") / "profile.json"
    edited.write_text('{name: "A\\n\\u202every long name indeed", hat: 1} // mine')
    (folder.profiles / "New folder").mkdir()
    profiles = Profiles(folder)
    assert listed(profiles) == {"Player 1": 0, "Ann": 70, "Ann 2": 70, "A very long name": 70}
    profiles.rename(profiles["mine"], "Bo")
    folder.flush()
    assert '"hat": 1' in edited.read_text() and "// mine" in edited.read_text()


def test_profiles_work_while_they_cannot_be_saved_and_are_saved_once_they_can(folder):
    folder.path.mkdir()
    folder.profiles.touch()
    profiles = Profiles(folder)
    profiles.saves(ann := profiles.add("Ann")).record_distance(70)
    profiles.rename(ann, "Annie")
    folder.flush()
    profiles.refresh()
    assert listed(profiles) == {"Player 1": 0, "Annie": 70} and "Could not save" in folder.notices()[0]
    folder.profiles.unlink()
    assert listed(next_run(folder)) == {"Player 1": 0, "Annie": 70}
    stored = json.loads((folder.profiles / ann.id / "profile.json").read_text())
    assert stored == {"format": 1, "name": "Annie", "number": 2}
