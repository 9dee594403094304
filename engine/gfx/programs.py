"""Shader programs, read from glsl/."""

import re
from importlib.resources import files
from typing import Any, cast

import moderngl
import numpy as np

from engine.camera import Matrix


def _source(name: str) -> str:
    text = files("glsl").joinpath(name).read_text(encoding="utf-8")
    return re.sub(r'#include "(.+)"', lambda match: _source(match[1]), text)


def matrix_bytes(matrix: Matrix) -> bytes:
    return matrix.astype(np.float32).tobytes()


class Program:
    def __init__(self, ctx: moderngl.Context, vertex: str, fragment: str, **constants: int) -> None:
        header = "#version 330 core\n" + "".join(f"#define {k} {v}\n" for k, v in constants.items())
        self.gl = ctx.program(header + _source(f"{vertex}.vert"), header + _source(f"{fragment}.frag"))
        self._members = {name: cast(Any, self.gl[name]) for name in self.gl}
        self._values: dict[str, object] = {}

    def uses(self, name: str) -> bool:
        return name in self._members

    def set(self, values: dict[str, Any]) -> None:
        """Set the uniforms that changed. Drivers differ on which unused ones exist, so any may be absent."""
        for name in self._members.keys() & values.keys():
            if self._values.get(name) != (value := values[name]):
                self._values[name] = value
                if isinstance(value, bytes):
                    self._members[name].write(value)
                else:
                    self._members[name].value = value
