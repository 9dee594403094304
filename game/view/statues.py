"""Characters baked into one mesh, in a few poses. A statue is one instance, where a figure is twenty."""

from functools import cache

from engine.color import WHITE
from engine.geometry import Vec3
from engine.model import Model, built, colored, put
from engine.rotation import place
from engine.scene import Instance
from engine.tilted import ZERO
from game.view.avatar import carriage, figure, kept_above
from game.view.characters import Costume, character_named
from game.view.outfits import with_hat
from game.view.pose import Pose

STANDING = Pose(0.0)
FLYING = Pose(0.0, flying=1.0)
CHEERING = Pose(0.0, cheering=1.0)


def statue(character: str | Costume, hat: str, feet: Vec3, pose: Pose) -> Instance:
    """A racer drawn as one instance, in the baked pose that is nearest to `pose`."""
    if pose.stance_weight > 0.5:
        limbs = pose.stance.limbs
        steps = int(pose.steps) % 2 + 0.5 if limbs.leg_swing else 0.0
        nearest = Pose(0.0, steps, stance_weight=1.0, limbs=limbs)
    elif pose.flying > 0.5:
        nearest = FLYING
    elif pose.cheering > 0.5:
        nearest = CHEERING
    elif pose.running > 0.3:
        nearest = Pose(0.0, round(pose.steps * 4) % 8 / 4, running=1.0)  # four to each of two steps
    else:
        nearest = STANDING
    model = _model(character, hat, nearest)
    origin, rotation = carriage(feet, pose)
    middle, size = model.box
    whole = Instance(model, place(origin, rotation, middle), size, WHITE, rotation, bevel=0.0)
    return kept_above([whole], feet[1], pose)[0]


@cache
def _model(character: str | Costume, hat: str, pose: Pose) -> Model:
    parts = figure(with_hat(character_named(character), hat), ZERO, pose)
    return Model(
        lambda: (
            put(colored(built(p.mesh), (*p.color, 1.0), p.glow), p.position, p.size, p.rotation)
            for p in parts
        )
    )
