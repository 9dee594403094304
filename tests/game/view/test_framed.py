"""Pictures that are framed on their pieces, and those of My courses."""

import numpy as np
import pytest

from game.courses.plan import Plan
from game.editor.brushes import new_piece
from game.pieces import KINDS
from game.pieces.platform import Platform
from game.play.previews import MOST_PIECES, read_preview
from game.view.framed import framed_picture, opening_picture
from tests.driver import Driver
from tests.pictures import render
from tests.xvfb import wait_for

BLOCK = '[[piece]]\nkind = "platform"\nposition = [0, -0.5, {}]\ncolor = "{}"\n'


def is_red(pixels):
    red, green, blue = np.moveaxis(pixels.astype(int), 2, 0)
    return (red > 2 * green + 20) & (red > 2 * blue + 20)


@pytest.mark.parametrize("size", [(1, 1, 1), (2, 30, 2), (80, 1, 6)])
def test_pieces_fill_their_picture_and_stay_inside_it(size):
    plan = Plan(pieces=(Platform(position=(500, 40, -9), size=size, color="red"),))
    red = is_red(render(framed_picture(plan, 2.0), (120, 60)))
    assert not red[[0, -1]].any() and not red[:, [0, -1]].any()
    assert max(red.any(axis=0).mean(), red.any(axis=1).mean()) > 0.75


def test_every_kind_and_no_piece_at_all_can_be_framed():
    for pieces in (), *((new_piece(kind),) for kind in KINDS):
        assert np.isfinite(framed_picture(Plan(pieces=pieces), 2.0).camera.eye).all()


def test_a_sea_does_not_make_a_course_small():
    start = Platform(position=(0, -0.5, 0))
    sea = Platform(position=(0, -5, 0), size=(400, 1, 400))
    alone, at_sea = (opening_picture(Plan(pieces=pieces), 2.0) for pieces in ((start,), (start, sea)))
    assert alone.camera == at_sea.camera


def test_a_preview_has_only_the_pieces_nearest_the_spawn(tmp_path):
    blocks = (BLOCK.format(-5 * number, "red") for number in reversed(range(MOST_PIECES + 20)))
    (path := tmp_path / "long.toml").write_text("format = 2\n" + "".join(blocks))
    preview = read_preview(path)
    assert preview.unfinished
    assert [piece.position[2] for piece in preview.plan.pieces] == [-5 * n for n in range(MOST_PIECES)]


@pytest.mark.slow
def test_my_courses_shows_a_picture_that_follows_the_file_or_else_its_mistake():
    with Driver(size=(640, 360)) as game:
        folder = game.app.session.folder.courses
        folder.mkdir(parents=True, exist_ok=True)
        path = folder / "mine.toml"
        path.write_text("format = 2\n" + BLOCK.format(0, "blue"))
        game.send(click="My courses")

        def red_pixels():
            game.send()
            scene, overlay = game.app.frame()
            return is_red(render(scene, (640, 360), overlay=overlay)[:, 140:500]).sum()

        wait_for(lambda: "mine.toml (not finished)" in game.send()["texts"])
        plain = red_pixels()
        path.write_text("format = 2\n" + BLOCK.format(0, "red"))
        wait_for(lambda: red_pixels() > plain + 100)
        path.write_text("format = 2\n" + BLOCK.format("oops", "red"))
        wait_for(lambda: any(text.startswith("mine.toml: line 4") for text in game.send()["texts"]))
        assert red_pixels() < plain + 20
