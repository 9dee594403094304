"""Offscreen pictures of courses, for tests and for looking at."""

from ctypes import CFUNCTYPE, c_ubyte, c_uint
from functools import cache
from math import cos, radians, sin
from pathlib import Path

import numpy as np

from engine.camera import Camera
from engine.geometry import facing
from engine.gfx.renderer import Renderer
from engine.host.images import png_bytes
from engine.host.offscreen import offscreen_context
from engine.quality import MEDIUM
from game.sim.respawn import stand
from game.sim.step import start
from game.view.course_view import CourseView
from game.view.run_view import RunView


def save_png(path, pixels):
    Path(path).write_bytes(png_bytes(pixels))


@cache
def context():
    """One context for the whole process: with two, calls go silently to the current one."""
    return offscreen_context()


@cache
def renderer():
    return Renderer(context(), MEDIUM)


def render(scene, size=(640, 360), quality=MEDIUM, overlay=()):
    renderer().set_quality(quality)
    pixels = renderer().capture(scene, overlay, size)
    assert context().error == "GL_NO_ERROR"
    return pixels


def pixel_of(camera, point, size):
    """The column and row at which a point in the world is drawn."""
    x, y, _, w = np.array((*np.subtract(point, camera.eye), 1.0)) @ camera.matrix(
        size[0] / size[1], camera.eye
    )
    return int((0.5 + x / w / 2) * size[0]), int((0.5 - y / w / 2) * size[1])


def color_at(pixels, camera, point):
    column, row = pixel_of(camera, point, pixels.shape[1::-1])
    assert column >= 0 and row >= 0, f"{point} is out of the picture"
    return pixels[row, column].astype(int)


def live_gl_objects(ctx=None):
    """How many objects of each kind the driver itself holds."""
    load = (ctx or context()).mglo._context.load_opengl_function
    kinds = "Buffer", "Texture", "Framebuffer", "Renderbuffer", "VertexArray", "Program"
    exists = {kind: CFUNCTYPE(c_ubyte, c_uint)(load(f"glIs{kind}")) for kind in kinds}
    return {kind: sum(map(exists[kind], range(1, 5000))) for kind in kinds}


def players_eye(course, position, yaw, path, size=(960, 540), tick=30, quality=MEDIUM, character="yellow"):
    """What a player standing at `position` and facing `yaw` sees."""
    state = start(course)._replace(tick=tick)
    state = state._replace(body=stand(course, position, state))
    view = RunView(CourseView(course), character, state)
    view.rig.cut(state.body, yaw)
    view.actor.face(yaw)
    save_png(path, render(view.scene(1.0, size[0] / size[1], 60.0), size, quality))


def overview(course, path, size=(1280, 720), yaw=None, pitch=50.0, zoom=1.0):
    """The whole course from above and to one side, with no fog or clouds."""
    points = np.array([piece.position for _, piece in course.loaded(course.spawn)])
    middle = (points.min(axis=0) + points.max(axis=0)) / 2
    if yaw is None:
        along = points[np.linalg.norm(points - course.spawn, axis=1).argmax()] - course.spawn
        yaw = float(np.degrees(np.arctan2(-along[0], -along[2]))) + 90
    distance = (1.35 * np.linalg.norm(points - middle, axis=1).max() + 8) / zoom
    (x, z), level = facing(yaw), distance * cos(radians(pitch))
    camera = Camera(
        tuple(middle + np.array((-x * level, distance * sin(radians(pitch)), -z * level))), yaw, pitch, 50
    )
    view, state = CourseView(course), start(course)
    scene = view.scene(camera, size[0] / size[1], state, 30, {})
    parts = [
        part for i, piece in course.loaded(course.spawn) for part in piece.draw(view.draw_state(i, state, 30))
    ]
    air = scene.atmosphere._replace(fog_start=2000.0, fog_end=3000.0)
    save_png(
        path, render(scene._replace(atmosphere=air, scenery=type(scene.scenery)({}), instances=parts), size)
    )
