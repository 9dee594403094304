"""The field in Ursina 8.3, with an entity a box or as one mesh. It runs in Ursina's own Python.

It uses Ursina's own light and shadow shader. `tune` switches off the defaults that cost time without
changing the picture; "untuned" is the one mesh with those left on, as Ursina comes.
"""

import ctypes
import ctypes.util
import sys
from pathlib import Path

from panda3d.core import ShaderAttrib, TransparencyAttrib, load_prc_file_data
from ursina import Color, DirectionalLight, Entity, Mesh, Shader, Ursina, Vec3, application, camera, window
from ursina.shaders.lit_with_shadows_shader import lit_with_shadows_shader

from tests.benchmarks.compare.rival import CUBE_INDICES, CUBE_NORMALS, CUBE_POINTS, read_scene, report

# Ursina 8.3 ignores `vsync=False`. Without `auto-flip` a frame is shown only when the next one begins.
PANDA_OPTIONS = "sync-video false\nauto-flip true\naudio-library-name null"
DEPTH_VERTEX = """#version 150
uniform mat4 p3d_ModelViewProjectionMatrix;
in vec4 p3d_Vertex;
void main() { gl_Position = p3d_ModelViewProjectionMatrix * p3d_Vertex; }
"""
DEPTH_FRAGMENT = "#version 150\nvoid main() {}"


def mirrored(point):
    """Ursina's Z axis points the other way."""
    return Vec3(point[0], point[1], -point[2])


def entities(boxes):
    return [
        Entity(
            model="cube",
            position=mirrored(position),
            scale=Vec3(*size),
            color=Color(*color, 1),
            shader=lit_with_shadows_shader,
            add_to_scene_entities=False,  # keeps it out of the loop that updates entities each frame
        )
        for position, size, color in boxes
    ]


def combined(boxes):
    """Written straight into a Mesh, which starts sooner and has fewer vertices than `Entity.combine`."""
    vertices, colors, triangles = [], [], []
    for number, ((x, y, z), (width, height, depth), color) in enumerate(boxes):
        for right, up, back in CUBE_POINTS:
            vertices += x + right * width, y + up * height, -z - back * depth
        colors += (*color, 1.0) * len(CUBE_POINTS)
        triangles += [number * len(CUBE_POINTS) + index for index in CUBE_INDICES]
    normals = [part for normal in CUBE_NORMALS for part in mirrored(normal)] * len(boxes)
    mesh = Mesh(vertices=vertices, triangles=triangles, colors=colors, normals=normals)
    return [Entity(model=mesh, shader=lit_with_shadows_shader, add_to_scene_entities=False)]


def place_camera(scene):
    view = scene["camera"]
    camera.position, camera.rotation = mirrored(view["eye"]), Vec3(view["pitch"], -view["yaw"], 0)
    camera.fov = scene["fov_across"]
    camera.clip_plane_near = scene["near_metres"]
    camera.clip_plane_far = scene["air"]["fog_end"]  # what the fog hides is culled


def place_sun(direction, shadow):
    sun = DirectionalLight(shadow_map_resolution=(shadow["texels"],) * 2)
    sun.color = Color(0.8, 0.8, 0.8, 1)  # white would wash the colours out
    sun.position = mirrored(shadow["centre"])
    sun.look_at(sun.position - mirrored(direction))
    # The same area as Blockbound's. Left alone, the map would be spread over the whole field.
    light = sun._light
    light.get_lens().set_film_offset(0, 0)
    light.get_lens().set_film_size(shadow["metres"], shadow["metres"])
    light.get_lens().set_near_far(-shadow["depth_metres"], shadow["depth_metres"])
    return light


def tune(light, solids):
    camera.ui_display_region.active = False  # it holds a clear quad, blended over every pixel
    for entity in solids:
        entity.model.set_transparency(TransparencyAttrib.M_none)  # the default allows for see-through parts
    # Left alone, the shadow pass would run the whole lighting shader.
    depth = Shader(name="depth", vertex=DEPTH_VERTEX, fragment=DEPTH_FRAGMENT)
    depth.compile()
    light.initial_state = light.initial_state.set_attrib(ShaderAttrib.make(depth._shader, 1), 1)


def main(scene_file, frames, style):
    scene = read_scene(scene_file)
    air, shadow = scene["air"], scene["shadow"]
    application.asset_folder = Path(scene_file).parent  # Ursina searches it, and may write there
    load_prc_file_data("", PANDA_OPTIONS)
    app = Ursina(size=tuple(scene["size"]), icon="", fullscreen=False, vsync=False, development_mode=False)
    window.color = Color(*air["horizon"], 1)
    place_camera(scene)
    light = place_sun(air["sun_direction"], shadow)
    lit_with_shadows_shader.default_input.update(
        shadow_samples=shadow["rows"],  # a side, so 2 is four taps; the default is sixteen
        shadow_blur=shadow["rows"] / shadow["texels"],
        shadow_bias=-0.0005,  # the default, over this depth, darkens the lower edges of lit faces
        fog_color=window.color,
        fog_start=0.0,  # this shader's fog always starts at the camera, and ends at the difference
        fog_end=air["fog_end"],
        camera_world_position=camera.world_position,
    )
    solids = (entities if style == "entities" else combined)(scene["boxes"])
    if style != "untuned":
        tune(light, solids)
    gl = ctypes.CDLL(ctypes.util.find_library("GL"))  # Panda3D has no call that waits for the driver

    def frame():
        app.step()
        gl.glFinish()

    report(frame, scene, frames, app.win.gsg.driver_renderer)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), sys.argv[3])
