"""The floor: every box, instanced, in a shadow pass and a main pass, with no game, textures or HUD."""

import sys

import moderngl
import numpy as np
import pygame

from tests.benchmarks.compare.rival import CUBE_INDICES, CUBE_NORMALS, CUBE_POINTS, read_scene, report

DEPTH_VERTEX = """#version 330
uniform mat4 to_sun;
in vec3 point, position, size;
void main() { gl_Position = to_sun * vec4(position + point * size, 1.0); }
"""
DEPTH_FRAGMENT = "#version 330\nvoid main() {}"

VERTEX = """#version 330
uniform mat4 to_clip, to_sun;
uniform vec3 eye, sun_direction, sun_color, sky_light, ground_light;
uniform float texel_metres;
in vec3 point, normal, position, size, color;
out vec3 from_eye, on_map;
flat out vec3 ambient, direct;
void main() {
    vec3 world = position + point * size;
    gl_Position = to_clip * vec4(world, 1.0);
    from_eye = world - eye;
    on_map = (to_sun * vec4(world + normal * texel_metres, 1.0)).xyz * 0.5 + 0.5;
    ambient = color * mix(ground_light, sky_light, normal.y * 0.5 + 0.5);
    direct = color * sun_color * max(dot(normal, sun_direction), 0.0);
}
"""
FRAGMENT = """#version 330
const int ROWS = %(rows)d;
const float TEXELS = %(texels)d.0;
uniform sampler2DShadow shadow_map;
uniform vec3 horizon;
uniform float fog_start, fog_end;
in vec3 from_eye, on_map;
flat in vec3 ambient, direct;
out vec4 pixel;
void main() {
    float lit = 0.0;
    for (int tap = 0; tap < ROWS * ROWS; tap++) {
        vec2 offset = (vec2(tap / ROWS, tap %% ROWS) - float(ROWS - 1) / 2.0) / TEXELS;
        lit += textureLod(shadow_map, vec3(on_map.xy + offset, on_map.z), 0.0) / float(ROWS * ROWS);
    }
    if (any(greaterThan(abs(on_map - 0.5), vec3(0.5)))) lit = 1.0;
    float fog = clamp((length(from_eye) - fog_start) / (fog_end - fog_start), 0.0, 1.0);
    pixel = vec4(mix(ambient + direct * lit, horizon, fog), 1.0);
}
"""


def open_window(size):
    pygame.display.init()
    pygame.display.gl_set_attribute(pygame.GL_CONTEXT_MAJOR_VERSION, 3)
    pygame.display.gl_set_attribute(pygame.GL_CONTEXT_MINOR_VERSION, 3)
    pygame.display.gl_set_attribute(pygame.GL_CONTEXT_PROFILE_MASK, pygame.GL_CONTEXT_PROFILE_CORE)
    pygame.display.gl_set_attribute(pygame.GL_DEPTH_SIZE, 24)
    pygame.display.set_mode(size, pygame.OPENGL | pygame.DOUBLEBUF, vsync=0)
    moderngl.init_context()
    return moderngl.get_context()


def main(scene_file, frames):
    scene = read_scene(scene_file)
    ctx, air, shadow = open_window(scene["size"]), scene["air"], scene["shadow"]
    depth, world = ctx.program(DEPTH_VERTEX, DEPTH_FRAGMENT), ctx.program(VERTEX, FRAGMENT % shadow)
    uniforms = air | {
        "to_clip": scene["to_clip"],
        "to_sun": shadow["to_clip"],
        "eye": scene["camera"]["eye"],
        "texel_metres": shadow["metres"] / shadow["texels"],
    }
    for program in (depth, world):
        for name in uniforms.keys() & set(program):
            program[name].write(np.array(uniforms[name], "f4"))

    cube = ctx.buffer(np.hstack([CUBE_POINTS, CUBE_NORMALS]).astype("f4"))
    boxes, indices = ctx.buffer(np.array(scene["boxes"], "f4")), ctx.buffer(np.array(CUBE_INDICES, "i4"))
    casters = ctx.vertex_array(
        depth, [(cube, "3f 12x", "point"), (boxes, "3f 3f 12x/i", "position", "size")], indices
    )
    solids = ctx.vertex_array(
        world,
        [(cube, "3f 3f", "point", "normal"), (boxes, "3f 3f 3f/i", "position", "size", "color")],
        indices,
    )
    shadow_map = ctx.depth_texture((shadow["texels"],) * 2)
    shadow_map.compare_func, shadow_map.filter = "<=", (moderngl.LINEAR, moderngl.LINEAR)
    shadow_map.repeat_x = shadow_map.repeat_y = False
    shadow_map.use()
    sun_view = ctx.framebuffer(depth_attachment=shadow_map)
    ctx.enable(moderngl.DEPTH_TEST | moderngl.CULL_FACE)

    def frame():
        pygame.event.get()
        for target, shapes, culled in ((sun_view, casters, "front"), (ctx.screen, solids, "back")):
            target.use()
            target.clear(*air["horizon"])
            ctx.cull_face = culled
            shapes.render(instances=len(scene["boxes"]))
        pygame.display.flip()
        ctx.finish()

    report(frame, scene, frames, ctx.info["GL_RENDERER"])


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
