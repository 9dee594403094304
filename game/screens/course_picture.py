"""A course's picture, for My courses, the lobby and its list of courses."""

from weakref import ref

from engine.color import rgba
from engine.scene import Scene
from engine.ui.widgets import Call, Picture, Skin, Widget
from game.hud.theme import RED, caption, tile
from game.play.previews import Preview
from game.view.framed import opening_picture

ASPECT = 16 / 9
BLANK = Skin(rgba("#060b1e", 0.45), 9)


def course_picture(
    preview: Preview | None, width: float, aspect: float = ASPECT, blank: Skin = BLANK
) -> Widget:
    """The picture, or until it comes a blank of the same size, which is marked if the file has a mistake."""
    if preview and preview.plan:
        return Picture(Call(_scene, ref(preview), aspect), width, width / aspect, blank.radius)
    return tile(caption("!" if preview and preview.problem else "", 30, RED), blank, width, width / aspect)


def _scene(shown: ref[Preview], aspect: float) -> Scene:
    """The reference is weak because the renderer remembers every picture taken."""
    preview = shown()
    assert preview and preview.plan
    return opening_picture(preview.plan, aspect)
