"""A ramp's surface lies true on its slope and its sides."""

import numpy as np

from engine.camera import orbit
from engine.scene import Scene
from game.pieces.platform import Platform
from game.pieces.ramp import Ramp
from game.view.course_renderer import STILL
from tests.pictures import color_at, render


def picture(piece, camera):
    return render(Scene(camera, instances=piece.draw(STILL)), (160, 160))


def test_a_slope_has_the_same_squares_as_a_floor_of_its_length():
    look = {"position": (0, 0, 0), "surface": "chequers", "color": "purple"}
    ramp = picture(Ramp(size=(5, 4, 3), **look), orbit((0, 0, 0), 0, 36.87, 6))
    floor = picture(Platform(size=(5, 0.1, 5), **look), orbit((0, 0.05, 0), 0, 90, 6))
    on_ramp, on_floor = (pixels[30:130, 30:130, 1] for pixels in (ramp, floor))
    assert np.mean((on_ramp > on_ramp.mean()) == (on_floor > on_floor.mean())) > 0.95


def test_grass_hangs_over_earth_all_along_a_side():
    for side in (1, -1):
        camera = orbit((0, 0, 0), 90 * side, 0, 8)
        pixels = picture(Ramp(position=(0, 0, 0), size=(2, 4, 6), surface="grass", color="green"), camera)
        for z in (-2, 0, 1.2):
            grass, earth = (color_at(pixels, camera, (side, -z * 2 / 3 - depth, z)) for depth in (0.2, 0.9))
            assert grass[1] > grass[0] and earth[0] > earth[1]
