"""Characters baked into one mesh, in a few poses. A statue is one instance, where a figure is twenty."""

from functools import cache

from engine.color import WHITE
from engine.geometry import Vec3
from engine.model import Model, built, colored, put
from engine.rotation import place, turn
from engine.scene import Instance
from engine.tilted import ZERO
from game.view.avatar import Pose, figure
from game.view.characters import Costume, character_named
from game.view.outfits import with_hat

STANDING = Pose(0.0)
FLYING = Pose(0.0, flying=1.0)
CHEERING = Pose(0.0, cheering=1.0)


def statue(character: str | Costume, hat: str, feet: Vec3, pose: Pose) -> Instance:
    """A racer drawn as one instance, in the baked pose that is nearest to `pose`."""
    if pose.stance_weight > 0.5:
        nearest = Pose(0.0, int(pose.steps) % 2 + 0.5, stance_weight=1.0, stance=pose.stance)
    elif pose.flying > 0.5:
        nearest = FLYING
    elif pose.cheering > 0.5:
        nearest = CHEERING
    elif pose.running > 0.3:
        nearest = Pose(0.0, round(pose.steps * 4) % 8 / 4, running=1.0)  # four to each of two steps
    else:
        nearest = STANDING
    model = _model(character, hat, nearest)
    rotation = turn(pose.yaw)
    middle, size = model.box
    return Instance(model, place(feet, rotation, middle), size, WHITE, rotation, bevel=0.0)


@cache
def _model(character: str | Costume, hat: str, pose: Pose) -> Model:
    parts = figure(with_hat(character_named(character), hat), ZERO, pose)
    return Model(
        lambda: (
            put(colored(built(p.mesh), (*p.color, 1.0), p.glow), p.position, p.size, p.rotation)
            for p in parts
        )
    )
