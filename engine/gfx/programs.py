"""Shader programs, read from glsl/."""

import re
from importlib.resources import files
from typing import Any, cast

import moderngl


def _source(name: str) -> str:
    """A shader's text, with each `#include` replaced by the file that it names."""
    text = files("glsl").joinpath(name).read_text(encoding="utf-8")
    return re.sub(r'#include "(.+)"', lambda match: _source(match[1]), text)


class Program:
    """The shaders NAME.vert and NAME.frag, or another `fragment` shader, with `defines` as macros."""

    def __init__(self, ctx: moderngl.Context, name: str, fragment: str = "", **defines: int) -> None:
        header = "#version 330 core\n" + "".join(f"#define {k} {v}\n" for k, v in defines.items())
        self.gl = ctx.program(header + _source(f"{name}.vert"), header + _source(f"{fragment or name}.frag"))
        self._members = {name: cast(Any, self.gl[name]) for name in self.gl}
        self._values: dict[str, object] = {}

    def uses(self, name: str) -> bool:
        """Whether the compiled program has this attribute or uniform."""
        return name in self._members

    def set(self, values: dict[str, Any]) -> None:
        """Set the uniforms that changed. Drivers differ on which unused ones exist, so any may be absent."""
        for name in self._members.keys() & values.keys():
            value = values[name]
            if self._values.get(name) != value:
                self._values[name] = value
                self._members[name].value = value
