"""What every tower has round its sections: a lobby, walls, landings and a crown."""

from engine.color import WHITE
from engine.geometry import mix
from game.courses.tower.storey import (
    LANDING_METRES,
    RING_METRES,
    STOREY_DEGREES,
    STOREY_METRES,
    WALL_METRES,
    Storey,
    TowerPoint,
    TowerSection,
)
from game.palette import Color, rgb
from game.pieces.finish import Finish
from game.pieces.piece import Piece
from game.pieces.platform import Platform
from game.pieces.prop import Prop
from game.pieces.ramp import Ramp
from game.pieces.sign import Sign
from game.pieces.zone import Zone
from game.sim.physics import BODY_HEIGHT

LOBBY_METRES = 5.0  # up to the first landing: too high for any part of a section to be reached from the floor
LEDGE_METRES = 5.0  # below the spiral. Ledges along the wall catch falls, and lead only down.
SIDES = range(0, 360, 30)
SIDE_METRES = 10.2
STONE = "#eef0fa"


def add_lobby(storey: Storey, floor_color: Color) -> TowerPoint:
    """Add the floor, and a ramp up to the first landing. Returns the spawn."""
    ground = storey.ring(0, -LOBBY_METRES, 0.0)
    pale = _paled(floor_color, 0.45)
    ground.add_below((41.0, 1.0, 41.0), shape="round", surface="chequers", color=pale)
    ground.moved(up=-0.3).add_below((64.0, 5.0, 64.0), shape="round", surface="grass", color="green")
    ramp = storey.ring(0, -LOBBY_METRES).turned(-30).moved(ahead=-6.9)
    ramp.add_above((3.6, LOBBY_METRES, 8.0), Ramp)
    for degrees in range(30, 300, 60):
        storey.ring(degrees, -LOBBY_METRES, 16.6).add_above((2.2, 3.4, 2.2), Prop, color="green")
    spawn = ramp.moved(ahead=-7.5)
    spawn.add_waypoint()
    return spawn


def add_landing(storey: Storey) -> None:
    """Add the round platform at the foot of a storey, and a bridge from it to the wall."""
    spot = storey.ring(0, 0.0)
    spot.add_step(LANDING_METRES, thickness=0.8, shape="round", surface="chequers")
    reach = WALL_METRES - RING_METRES
    spot.moved(reach / 2 + 1.0, -0.1).add_below((reach - 2.0, 0.6, 2.8), color=STONE)


def is_landing(piece: Piece) -> bool:
    return isinstance(piece, Platform) and (piece.size[0], piece.surface) == (LANDING_METRES, "chequers")


def add_walls(storey: Storey, section: TowerSection, number: int) -> None:
    """Add a band in the section's colour with a window in every other side, its name, and its zone."""
    below = 0.0 if number else LOBBY_METRES
    height = STOREY_METRES + below
    pale = _paled(section.color, 0.68)
    for degrees in SIDES:
        size = 0.4, below + 4.0 if degrees % 60 else height, SIDE_METRES
        foot = storey.ring(degrees, -below, WALL_METRES + 0.15)
        foot.add_above(size, color=pale, surface="bricks", solid=False)
    for degrees in range(0, STOREY_DEGREES, 60) if number else ():
        ledge = storey.ring(
            degrees, STOREY_METRES * degrees / STOREY_DEGREES - LEDGE_METRES, WALL_METRES - 1.4
        )
        ledge.add_below((2.8, 0.6, 8.6), color=pale)
    board = storey.ring(60, 3.4, WALL_METRES - 0.15).turned(90)
    board.add_above((7.0, 2.0, 0.2), Sign, text=section.name)
    # A zone acts only as it is entered, so there is a body's height between one and the next.
    # This one is entered by the head of whoever stands on the landing.
    low = BODY_HEIGHT - 0.1 if number else -below
    size = 2 * WALL_METRES + 2, STOREY_METRES - 1.0 - low, 2 * WALL_METRES + 2
    storey.ring(0, low, 0.0).add_above(size, Zone, name=section.name, hint=section.hint)


def add_crown(storey: Storey) -> None:
    """Add the last landing, a ramp to the finish, and the columns that end in the points of a crown."""
    add_landing(storey)
    ramp = storey.ring(0, 0.0).turned(60).moved(ahead=6.0)
    ramp.add_above((3.4, 3.0, 6.6), Ramp)
    top = ramp.moved(up=3.0, ahead=7.6)
    top.add_step(9.4, thickness=0.8, shape="round", surface="chequers")
    top.add_above((4.0, 3.0, 4.0), Finish)
    for degrees in SIDES:
        storey.ring(degrees, 0.0, WALL_METRES + 0.5).add_above((1.0, 2.6, SIDE_METRES))
        pane = storey.ring(degrees, 0.0, WALL_METRES + 0.15)
        pane.add_below((0.3, storey.floor, SIDE_METRES), color="sky", surface="glass")
        corner = storey.ring(degrees + 15, 3.4, WALL_METRES + 1.2)
        corner.add_below((1.6, storey.floor + 3.4, 1.6), color=STONE, shape="round", solid=False)
        jewel = storey.ring(degrees, 0.8, WALL_METRES + 0.5)
        jewel.add_above((0.8, 3.6, 3.6), pitch=45.0, solid=False)


def _paled(color: Color, share: float) -> Color:
    """A colour mixed with a share of white."""
    return "#" + "".join(f"{round(255 * part):02x}" for part in mix(rgb(color), WHITE, share))
