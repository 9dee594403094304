"""What a good picture of the player is, measured without drawing it."""

from math import atan2, degrees, hypot

from engine.geometry import add, bounds_of, subtract

NEAREST_METRES = 4.0
STEEPEST_DEGREES = 55.0


def faults(view):
    """What is wrong with the camera as it stands."""
    state, camera = view.actor.state, view.rig.camera(1.0, 60)
    chest = add(state.body.position, (0, 1.3, 0))
    x, y, z = subtract(camera.eye, chest)
    across, down = camera.project(chest, 16 / 9) or (0, 0)
    found = {
        "too near": hypot(x, y, z) < NEAREST_METRES,
        "overhead": degrees(atan2(y, hypot(x, z))) > STEEPEST_DEGREES,
        "out of the picture": not (0.1 < across < 0.9 and 0.1 < down < 0.9),
    }
    return [fault for fault, is_found in found.items() if is_found]


def hides(view, point):
    """Whether a solid that has not faded is between the camera and a point, glass and dangers aside."""
    state, eye = view.actor.state, view.rig.camera(1.0, 60).eye
    solids = (
        piece.solid_at(state.tick, state.timer(index))
        for index, piece in view.course.under(state).within(bounds_of(point, eye))
        if index not in view._sightline.faded
        and piece.obstruction(state.tick)
        and not piece.trigger_at(state.tick)
    )
    return any(solid and solid.crosses(point, eye) for solid in solids)


def shows(view, point):
    """Whether a point is in the picture, and clear of its edges."""
    place = view.rig.camera(1.0, 60).project(point, 16 / 9)
    return place is not None and all(0.04 < share < 0.96 for share in place)
