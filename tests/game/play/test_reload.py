"""Editing a course file while it is being played."""

import pytest

from engine.events import Wheel
from tests.driver import Driver
from tests.short_course import FERRY, TEXT, stroll, write_course

FIRST_PIECE = '[[piece]]\nkind = "platform"'
EARLY_PAD = '[[piece]]\nkind = "checkpoint"\nposition = [3, 0.05, -4]\n\n'


@pytest.fixture
def game(tmp_path):
    """Standing past the coin and the checkpoint."""
    with Driver(write_course(tmp_path), time_trial=True) as driver:
        driver.send(keys=["w"], ticks=90)
        driver.send(ticks=10)
        yield driver


def test_a_save_takes_effect_and_keeps_the_player_and_the_camera(game, tmp_path):
    game.app.handle(Wheel(3))
    game.app.screen.view.rig.look(40, 10)
    before, eye = game.send(ticks=90), game.app.frame()[0].camera.eye
    write_course(tmp_path, TEXT + FERRY)
    after = game.send(pieces=True)
    assert len(after["pieces"]) == 5 and {"Course reloaded.", "Practice"} <= set(after["texts"])
    for field in ("position", "grounded", "heading", "checkpoint", "coins", "distance"):
        assert after[field] == before[field]
    assert game.app.frame()[0].camera.eye == pytest.approx(eye, abs=0.01)


def test_progress_follows_pieces_that_have_been_renumbered(game, tmp_path):
    write_course(tmp_path, TEXT.replace(FIRST_PIECE, EARLY_PAD + FIRST_PIECE))
    assert {"Checkpoint 3/3", "Coins 1/1"} <= set(game.send()["texts"])
    assert game.send(keys=["r"])["position"] == pytest.approx((0, 0, -8))


def test_the_floor_and_the_checkpoint_may_be_taken_from_under_the_player(game, tmp_path):
    shorter = TEXT.replace("[0, -0.5, -8]\nsize = [8, 1, 24]", "[0, -0.5, 0]\nsize = [8, 1, 4]")
    write_course(tmp_path, shorter.replace('"checkpoint"', '"coin"'))
    assert not game.send()["grounded"]
    assert game.send(ticks=90)["position"] == (0, 0, 0)


def test_a_mistake_stays_on_screen_while_the_last_good_course_plays_on(game, tmp_path):
    write_course(tmp_path, TEXT.replace('"coin"', '"coinn"'))
    (mistake,) = [text for text in game.send(ticks=600)["texts"] if "stroll.toml" in text]
    assert "piece 2" in mistake and 'did you mean "coin"' in mistake
    assert mistake in stroll(game)["texts"]
    write_course(tmp_path)
    assert mistake not in game.send()["texts"]


def test_an_editor_that_deletes_the_file_before_writing_it_costs_the_run_nothing(game, tmp_path):
    (tmp_path / "stroll.toml").unlink()
    assert any("stroll.toml" in text for text in game.send()["texts"])
    write_course(tmp_path, TEXT + "# only a comment")
    assert "New best!" in stroll(game)["texts"]


def test_it_works_while_paused(game, tmp_path):
    paused = game.send(keys=["escape"])
    write_course(tmp_path, TEXT + FERRY)
    after = game.send(pieces=True)
    assert len(after["pieces"]) == 5 and "Resume" in after["buttons"] and after["tick"] == paused["tick"]
    write_course(tmp_path, "not a course")
    assert any("stroll.toml" in text for text in game.send()["texts"])


def test_a_run_across_an_edit_sets_no_best_but_the_next_one_does(game, tmp_path):
    write_course(tmp_path, TEXT + FERRY)
    assert "New best!" not in stroll(game)["texts"]
    game.send(click="Play again")
    assert "New best!" in stroll(game)["texts"]


def test_losing_the_title_screen_in_an_edit_does_not_strand_the_player(tmp_path):
    with Driver(write_course(tmp_path, TEXT.replace("spawn", 'hud = "stats"\nspawn'))) as game:
        assert "Play" in game.state["buttons"]
        write_course(tmp_path)
        assert stroll(game)["finished"]


def test_a_save_that_cannot_be_read_at_first_is_tried_again(tmp_path, monkeypatch):
    def held(*_, **__):
        raise PermissionError(13, "In use by another program")

    path = write_course(tmp_path)
    with Driver(path) as game:
        path.write_text(path.read_text().replace("format = 1", 'format = 1\nabout = "Edited"'))
        with monkeypatch.context() as patch:
            patch.setattr(type(path), "open", held)
            assert any("In use" in text for text in game.send()["texts"])
        assert "Edited" in [game.send() for _ in range(6)][-1]["texts"]


@pytest.mark.parametrize("blocks", [[(0.55, 1.1)], [(2, 4)], [(4.5, 1), (1.5, 3)]])
def test_a_player_who_is_built_over_is_lifted_to_the_top(game, tmp_path, blocks):
    x, _, z = game.state["position"]
    added = "".join(
        f"{FIRST_PIECE}\nposition = [{x}, {y}, {z}]\nsize = [2, {high}, 2]\n" for y, high in blocks
    )
    write_course(tmp_path, TEXT + added)
    after = game.send(ticks=5)
    assert after["position"] == pytest.approx((x, max(y + high / 2 for y, high in blocks), z))
    assert after["grounded"] and after["respawns"] == 0
