"""Characters as one mesh for each of a few poses. A crowd of these costs a twentieth of the Python."""

from functools import cache

from engine.color import WHITE
from engine.geometry import Vec3
from engine.meshes import Geometry, Mesh
from engine.rotation import place, turn
from engine.scene import Instance
from engine.sculpt import Model, dyed, put
from game.view.avatar import Pose, figure
from game.view.characters import CHARACTERS
from game.view.outfits import wearing

FRAMES = 8  # for two steps


def statue(character: str, hat: str, feet: Vec3, pose: Pose) -> Instance:
    """In the nearest pose that it has."""
    steps = round(pose.steps % 2 * FRAMES / 2) % FRAMES * 2 / FRAMES
    if pose.climbing > 0.5:
        nearest = Pose(0.0, steps // 1 + 0.5, climbing=1.0)
    elif pose.flying > 0.5 or pose.cheering > 0.5:
        nearest = Pose(0.0, flying=1.0) if pose.flying > 0.5 else Pose(0.0, cheering=1.0)
    else:
        nearest = Pose(0.0, steps, running=1.0) if pose.running > 0.3 else Pose(0.0)
    model, rotation = _model(character, hat, nearest), turn(pose.yaw)
    middle, size = model.box
    return Instance(model, place(feet, rotation, middle), size, WHITE, rotation, bevel=0.0)


@cache
def _model(character: str, hat: str, pose: Pose) -> Model:
    parts = figure(wearing(CHARACTERS[character], hat), (0.0, 0.0, 0.0), pose)
    return Model(
        lambda: (
            put(dyed(_shape(p.mesh), (*p.color, 1.0), p.glow), p.position, p.size, p.rotation) for p in parts
        )
    )


@cache
def _shape(mesh: Mesh) -> Geometry:
    return mesh()
