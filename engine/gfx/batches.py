"""Instanced drawing: instances become rows of numbers, and each mesh takes one draw call a pass."""

from collections.abc import Iterable
from itertools import pairwise
from struct import Struct

import moderngl
import numpy as np
from numpy.typing import NDArray

from engine.geometry import Vec3
from engine.gfx.programs import Program
from engine.gfx.tile_atlas import TileAtlas
from engine.meshes import Mesh
from engine.scene import Instance, Layer

VERTEX = {"position": 3, "normal": 3, "uv": 2, "face": 1, "dye": 4, "shine": 1}
INSTANCE = {"centre": 3, "size": 3, "rotation": 4, "color": 4, "accent": 4, "style": 4}
# A row is the instance's attributes, then its layer and its mesh's number. Rows are in double
# precision until the origin has been taken from them.
LAYER, MESH = sum(INSTANCE.values()), sum(INSTANCE.values()) + 1
CENTRE, SIZE, ROTATION, ALPHA, GLOW = slice(0, 3), slice(3, 6), slice(6, 10), 13, 17
ROW = Struct(f"{MESH + 1}d")

Rows = NDArray[np.float64]
Bundle = dict[tuple[int, int], bytes]  # instances ready to upload, by layer and mesh number


def bundle(rows: Rows, origin: Vec3, order: NDArray[np.float64]) -> Bundle:
    """Rows grouped for drawing, and sorted by `order` within each group."""
    if not len(rows):
        return {}
    rows = rows[np.lexsort((order, rows[:, MESH], rows[:, LAYER]))]
    rows[:, :3] -= origin
    data, keys = rows[:, :LAYER].astype(np.float32), rows[:, LAYER:].astype(int)
    cuts = [0, *(np.flatnonzero((keys[1:] != keys[:-1]).any(axis=1)) + 1).tolist(), len(rows)]
    return {tuple(keys[start].tolist()): data[start:end].tobytes() for start, end in pairwise(cuts)}


class Batches:
    def __init__(self, ctx: moderngl.Context, tiles: TileAtlas) -> None:
        self._ctx, self._tiles = ctx, tiles
        self._numbers: dict[Mesh, int] = {}
        self._meshes: list[tuple[moderngl.Buffer, moderngl.Buffer]] = []
        self._arrays: dict[tuple[Program, int], tuple[moderngl.VertexArray, moderngl.Buffer]] = {}

    def rows(self, instances: Iterable[Instance]) -> Rows:
        code, number, pack = self._tiles.code, self._number, ROW.pack
        data = b"".join(
            pack(*at, *size, *turn, *color, alpha, *accent, glow,
                 code(top), code(side), flow, bevel, layer, number(mesh))
            for mesh, at, size, color, turn, top, side, accent, glow, flow, bevel, alpha, layer in instances
        )  # fmt: skip
        return np.frombuffer(data).reshape(-1, MESH + 1)

    def draw(self, program: Program, layer: Layer, *bundles: Bundle) -> None:
        for number in sorted({mesh for each in bundles for on, mesh in each if on == layer}):
            data = b"".join(each.get((layer, number), b"") for each in bundles)
            array, buffer = self._array(program, number)
            buffer.orphan(len(data))
            buffer.write(data)
            array.render(instances=len(data) // (LAYER * 4))

    def forget(self, program: Program) -> None:
        """Release what was made for a program that is about to be released."""
        for key in [key for key in self._arrays if key[0] is program]:
            for resource in self._arrays.pop(key):
                resource.release()

    def _number(self, mesh: Mesh) -> int:
        if mesh not in self._numbers:
            vertices, indices = mesh()
            self._numbers[mesh] = len(self._meshes)
            self._meshes.append((self._ctx.buffer(vertices.tobytes()), self._ctx.buffer(indices.tobytes())))
        return self._numbers[mesh]

    def _array(self, program: Program, number: int) -> tuple[moderngl.VertexArray, moderngl.Buffer]:
        if (program, number) not in self._arrays:
            vertices, indices = self._meshes[number]
            instances = self._ctx.buffer(reserve=4, dynamic=True)
            content = [
                (vertices, *_layout(program, VERTEX, "")),
                (instances, *_layout(program, INSTANCE, "/i")),
            ]
            self._arrays[program, number] = self._ctx.vertex_array(program.gl, content, indices, 2), instances
        return self._arrays[program, number]


def _layout(program: Program, attributes: dict[str, int], rate: str) -> list[str]:
    """ModernGL's description of a buffer, with padding for the attributes that a program ignores."""
    formats = (f"{count}f" if program.uses(name) else f"{count}x4" for name, count in attributes.items())
    return [" ".join(formats) + rate, *filter(program.uses, attributes)]
