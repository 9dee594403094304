"""Instanced drawing: instances become rows of numbers, and each mesh takes one draw call a pass."""

from collections.abc import Iterable
from functools import cache
from itertools import pairwise
from struct import Struct

import moderngl
import numpy as np

from engine.arrays import Floats
from engine.geometry import Vec3
from engine.gfx.programs import Program
from engine.gfx.tile_atlas import TileAtlas
from engine.meshes import Mesh
from engine.scene import Instance

VERTEX = {"position": 3, "normal": 3, "uv": 2, "face": 1, "dye": 4, "shine": 1}
INSTANCE = {"centre": 3, "size": 3, "rotation": 4, "color": 4, "accent": 4, "style": 4}
# A row is the instance's attributes, then its layer and its mesh's number. Rows are in double
# precision until the origin has been taken from them.
LAYER = sum(INSTANCE.values())
MESH = LAYER + 1
CENTRE = slice(0, 3)
SIZE = slice(3, 6)
ROTATION = slice(6, 10)
ALPHA = 13
GLOW = 17
MOST_MESHES = 1 << 20
ROW = Struct(f"{MESH + 1}d")

Rows = Floats
DrawList = dict[int, dict[int, bytes]]  # instances ready to upload, by layer and then by mesh number


def make_draw_list(rows: Rows, origin: Vec3, layers: Floats, order: Floats) -> DrawList:
    """Rows grouped for drawing, and sorted by `order` within each group."""
    keys = layers * MOST_MESHES + rows[:, MESH]
    ranks = np.lexsort((order, keys))
    rows = rows[ranks]
    keys = keys[ranks]
    rows[:, CENTRE] -= origin
    data = rows[:, :LAYER].astype(np.float32)
    groups = DrawList()
    cuts = [0, *((keys[1:] != keys[:-1]).nonzero()[0] + 1).tolist(), len(rows)] if len(rows) else []
    for start, end in pairwise(cuts):
        layer, mesh = divmod(int(keys[start]), MOST_MESHES)
        groups.setdefault(layer, {})[mesh] = data[start:end].tobytes()
    return groups


class Batches:
    """Packs instances into rows, keeps their meshes on the GPU, and draws them."""

    def __init__(self, ctx: moderngl.Context, tiles: TileAtlas) -> None:
        self._ctx = ctx
        self._tile_code = cache(tiles.add)
        self.mesh_number = cache(self._add_mesh)
        self._vertex_array = cache(self._new_vertex_array)
        self._meshes: list[tuple[moderngl.Buffer, moderngl.Buffer]] = []
        # Last frame's rows, by the id of their instance. Holding the instance stops its id from being reused.
        self._known: dict[int, tuple[bytes, Instance]] = {}

    def rows(self, instances: Iterable[Instance]) -> Rows:
        """The instances as rows. Any new mesh or tile is uploaded on the way."""
        return np.frombuffer(b"".join(map(self._row, instances))).reshape(-1, MESH + 1)

    def frame_rows(self, instances: Iterable[Instance]) -> Rows:
        """Like `rows`, but it reuses the rows of instances that were in the last call too."""
        known = self._known.get
        row = self._row
        packed = [known(id(each)) or (row(each), each) for each in instances]
        self._known = {id(pair[1]): pair for pair in packed}
        return np.frombuffer(b"".join([pair[0] for pair in packed])).reshape(-1, MESH + 1)

    def draw(self, program: Program, draw_lists: Iterable[DrawList], *layers: int) -> None:
        """Draw these layers of the lists, in one call for each mesh."""
        meshes: dict[int, bytes] = {}
        for each in draw_lists:
            for layer in layers:
                for number, data in each.get(layer, {}).items():
                    meshes[number] = meshes.get(number, b"") + data
        for number in sorted(meshes):
            array, buffer = self._vertex_array(program, number)
            data = meshes[number]
            buffer.orphan(len(data))
            buffer.write(data)
            array.render(instances=len(data) // (LAYER * 4))

    def _add_mesh(self, mesh: Mesh) -> int:
        vertices, indices = mesh()
        self._meshes.append((self._ctx.buffer(vertices.tobytes()), self._ctx.buffer(indices.tobytes())))
        return len(self._meshes) - 1

    def _row(self, instance: Instance) -> bytes:
        mesh, at, size, color, turn, top, side, accent, glow, flow, bevel, alpha, layer = instance
        code = self._tile_code
        return ROW.pack(
            *at, *size, *turn, *color, alpha, *accent, glow,
            code(top), code(side), flow, bevel, layer, self.mesh_number(mesh),
        )  # fmt: skip

    def _new_vertex_array(
        self, program: Program, number: int
    ) -> tuple[moderngl.VertexArray, moderngl.Buffer]:
        """What draws a mesh with a program, and the buffer that takes its instances."""
        vertices, indices = self._meshes[number]
        instances = self._ctx.buffer(reserve=4, dynamic=True)
        content = [(vertices, *_layout(program, VERTEX, "")), (instances, *_layout(program, INSTANCE, "/i"))]
        return self._ctx.vertex_array(program.gl, content, indices, 2), instances


def _layout(program: Program, attributes: dict[str, int], rate: str) -> list[str]:
    """ModernGL's description of a buffer, with padding for the attributes that a program ignores."""
    formats = (f"{count}f" if program.uses(name) else f"{count}x4" for name, count in attributes.items())
    return [" ".join(formats) + rate, *filter(program.uses, attributes)]
