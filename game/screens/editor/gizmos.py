"""What the editor draws among the pieces: ghosts, outlines, handles, arcs, guides, routes and links."""

from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from itertools import pairwise
from math import cos, dist, hypot, sin, tau

from engine import meshes
from engine.color import WHITE, Rgb, from_hex
from engine.geometry import Vec3, add, dot, mix, mix_along_arc, scaled, subtract
from engine.rotation import pointing
from engine.scene import Instance, Layer
from game.editor.guides import RideGuide
from game.editor.handles import FIRST, Handle
from game.editor.layout import Projection
from game.editor.piece_geometry import box_along
from game.pieces.piece import DrawState, Piece
from game.view.wiring import edges

AXIS_COLORS = from_hex("#ff3b30"), from_hex("#1fd13f"), from_hex("#1f5cff")
# The strokes of X, Y and Z, in 720ths of the picture.
LETTERS = (
    (((-6, -8), (6, 8)), ((-6, 8), (6, -8))),
    (((-6, 8), (0, 0)), ((6, 8), (0, 0)), ((0, 0), (0, -9))),
    (((-6, 8), (6, 8)), ((5, 8), (-5, -8)), ((-6, -8), (6, -8))),
)
LETTER_GAP = 17
SELECTED = from_hex("#fff01f")
GROUPED = from_hex("#ffb347")
OPEN = from_hex("#b45cff")
CULPRIT = from_hex("#ff1f3d")
TRAIL = from_hex("#ff4fd8")
HARD = from_hex("#ff9d0a")
EDGE = from_hex("#0c1638")
GRADES = {"easy": from_hex("#19d14b"), "hard": HARD, "out of reach": CULPRIT}
OUTCOMES = {"clear": GRADES["easy"], "astray": HARD, "blocked": CULPRIT}
RING_STEPS = 48
IN_FRONT_METRES = 0.6
LONGEST_STEP_METRES = 5.0  # a longer one in a route is a teleport or a respawn

_unlit = partial(Instance, glow=1.0, bevel=0.0, layer=Layer.FIGURE)


def visible_parts(piece: Piece, now: DrawState) -> list[Instance]:
    """A piece's parts. An invisible piece gets a shell, and one that waits for a signal is faint."""
    parts = piece.draw(now) or [shell(piece, now.tick, piece.tint(0.5), 0.25)]
    return [part.faded(0.55) for part in parts] if piece.when else parts


def ghost(piece: Piece, now: DrawState) -> list[Instance]:
    """A see-through preview of a piece that is not in the course yet."""
    return [part.faded(0.7) for part in visible_parts(piece, now)]


def bar(start: Vec3, end: Vec3, thickness: float, color: Rgb, mesh: meshes.Mesh = meshes.box) -> Instance:
    """A straight line between two points."""
    size = thickness, dist(start, end) or 1e-3, thickness
    return _unlit(mesh, mix(start, end, 0.5), size, color, pointing(subtract(end, start)))


def line(points: Iterable[Vec3], thickness: float, color: Rgb) -> list[Instance]:
    """A line through the points."""
    return [bar(*leg, thickness, color) for leg in pairwise(points)]


def route(points: Iterable[Vec3], color: Rgb, height: float, thickness: float) -> list[Instance]:
    """A line at this height above the places of a player's feet. It skips teleports and respawns."""
    legs = pairwise(points)
    return [_step(*leg, color, height, thickness) for leg in legs if 0 < dist(*leg) < LONGEST_STEP_METRES]


@lru_cache(maxsize=8192)  # most of a route is as it was before the edit
def _step(start: Vec3, end: Vec3, color: Rgb, height: float, thickness: float) -> Instance:
    return bar(start, end, thickness, color).moved((0.0, height, 0.0))


def level_grid(x: float, y: float, z: float) -> Iterator[Instance]:
    """A round patch of the level, so that a piece in the sky is seen to lie on something."""
    step = 2.0
    radius = 9.0
    for number in range(-4, 5):
        across, along = ((round(middle / step) + number) * step - middle for middle in (x, z))
        deep, wide = (max(radius * radius - off * off, 0.0) ** 0.5 for off in (across, along))
        yield bar((x + across, y, z - deep), (x + across, y, z + deep), 0.05, WHITE).faded(0.45)
        yield bar((x - wide, y, z + along), (x + wide, y, z + along), 0.05, WHITE).faded(0.45)


def guide(shown: RideGuide, projection: Projection, eye: Vec3) -> list[Instance]:
    """The way that a piece takes the player's feet, with a ring where it ends."""
    color = OUTCOMES[shown.outcome]
    unit = projection.metres(shown.way[len(shown.way) // 2])
    parts = line(shown.way, 3 * unit, color)
    for centre, radius in shown.rings:
        angles = (tau * step / RING_STEPS for step in range(RING_STEPS + 1))
        parts += line(
            (add(centre, (radius * cos(a), 0.06, radius * sin(a))) for a in angles), 2.5 * unit, color
        )
    faint = [part.faded(0.7) for points in shown.faint for part in line(points, 2 * unit, WHITE)]
    return [*edged(parts, eye, 1.2 * unit), *faint]


def link(start: Vec3, end: Vec3, color: Rgb) -> list[Instance]:
    """A dashed arch, with an arrow's head at its end."""
    steps = 2 * min(int(dist(start, end)) + 3, 24)
    arch = min(1.5 + dist(start, end) / 8, 6.0)
    points = [mix_along_arc(start, end, arch, step / steps) for step in range(steps + 1)]
    tip = mix(points[-3], points[-2], 0.8 / dist(points[-3], points[-2])) if start != end else end
    dashes = [bar(points[n], points[n + 1], 0.13, color) for n in range(0, steps, 2)]
    return [*dashes, bar(points[-3], tip, 0.55, color, meshes.cone)]


def outline(
    piece: Piece, tick: float, projection: Projection, color: Rgb = WHITE, pixels: float = 2.0
) -> list[Instance]:
    """The edges of a piece's box, as thick in the picture at any distance."""
    box = box_along(piece, tick).part(DrawState(tick), meshes.box, color=color, **_unlit.keywords)
    return edges(box, pixels * projection.metres(box.position))


def shell(piece: Piece, tick: float, color: Rgb, alpha: float) -> Instance:
    """A see-through cover over the whole of a piece. It is one instance, where an outline is twelve."""
    piece = box_along(piece, tick)
    size = add(piece.size, (0.06, 0.06, 0.06))
    return piece.part(DrawState(tick), size=size, color=color, glow=1.0, alpha=alpha, layer=Layer.GLASS)


@lru_cache(maxsize=128)  # they change only when the camera or the selection does
def handle(handle: Handle, projection: Projection, eye: Vec3, hovered: bool) -> list[Instance]:
    """An arrow, a ring or a knob. It is shrunk towards the eye, so it looks the same but nothing hides it."""
    color = HARD if handle.operation == "scale" else AXIS_COLORS[handle.axis]
    color = WHITE if handle.operation in FIRST else color
    color = mix(color, SELECTED, 0.6) if hovered else color
    at = handle.centre if handle.operation == "rotate" else handle.points[0]
    unit = projection.metres(at) * (1 + 0.3 * hovered)
    match handle.operation:
        case "move" | "scale":
            tip = handle.points[1]
            neck = mix(at, tip, 0.62)
            parts = [
                bar(at, neck, 5 * unit, color, meshes.rod),
                bar(neck, tip, 17 * unit, color, meshes.cone),
            ]
            if handle.operation == "move" and handle.side > 0:
                parts += _letter(handle.axis, at, tip, unit, color, projection)
        case "rotate":
            parts = line(handle.points, 4 * projection.metres(at) * (1 + 0.5 * hovered), color)
        case "height" | "length":
            up = projection.camera.axes()[1]  # so that it is a diamond from above too
            tips = (add(at, scaled(up, side * 15 * unit)) for side in (1, -1))
            parts = [bar(at, tip, 18 * unit, color, meshes.cone) for tip in tips]
        case _:
            parts = [_unlit(meshes.ball, at, (16 * unit,) * 3, color)]
    metres = IN_FRONT_METRES * (0.7 if handle.operation in FIRST else 1.0)  # a point covers an arrow
    return _in_front(edged(parts, eye, 2 * unit), eye, metres / dist(eye, at))


def edged(parts: list[Instance], eye: Vec3, metres: float) -> list[Instance]:
    """Parts with a dark edge this wide, so that they show against a colour that looks like their own."""
    if not parts:
        return []
    further = 1 + 8 * metres / (dist(eye, parts[0].position) or 1.0)
    margin = (2 * metres,) * 3
    backs = (
        p._replace(
            position=mix(eye, p.position, further), size=scaled(add(p.size, margin), further), color=EDGE
        )
        for p in parts
    )
    return [*parts, *backs]


def _letter(
    axis: int, foot: Vec3, tip: Vec3, unit: float, color: Rgb, projection: Projection
) -> list[Instance]:
    """An axis's letter, just beyond the tip of its arrow and facing the camera."""
    right, up, _ = projection.camera.axes()
    along = subtract(tip, foot)
    x, y = dot(along, right), dot(along, up)
    gap = LETTER_GAP / (hypot(x, y) or 1.0)

    def point(across: float, high: float) -> Vec3:
        return add(tip, add(scaled(right, unit * (gap * x + across)), scaled(up, unit * (gap * y + high))))

    return [bar(point(*start), point(*end), 3 * unit, color) for start, end in LETTERS[axis]]


def hidden_outline(
    piece: Piece, tick: float, projection: Projection, eye: Vec3, color: Rgb
) -> list[Instance]:
    """A thin outline that shows through whatever hides the piece, but for the handles."""
    bars = outline(piece, tick, projection, color, 1.0)
    return _in_front(bars, eye, 2 * IN_FRONT_METRES / (dist(eye, piece.centre(tick)) or 1.0))


def _in_front(parts: list[Instance], eye: Vec3, share: float) -> list[Instance]:
    """Parts shrunk towards the eye, to a share of their distance."""
    share = min(share, 1.0)
    return [p._replace(position=mix(eye, p.position, share), size=scaled(p.size, share)) for p in parts]
