"""The 3D benchmark's scene as an .m3g file, in a jar that draws it."""

from pathlib import Path

from midp.m3g.light import Light
from tools.bench.terrain import CAMERA_Z, COLUMNS, ROWS, Terrain
from tools.build_jar import compile_java, pack
from tools.m3g_writer import M3GWriter
from tools.mesa.compare import picture_of
from tools.mesa.scenes.parts import NIGHT, ONE, WHITE, grid_strips
from tools.mesa.transforms import filled
from tools.mesa.vertices import integers_of

_HILLS_ID = 1  # as in Terrain.java
_MANIFEST = b"MIDlet-1: Terrain, , Terrain\nMIDlet-Name: Terrain\n"


def _hills(file: M3GWriter, terrain: Terrain) -> int:
    buffer, image = terrain.hills.getVertexBuffer(), terrain.texture.getImage()
    positions, normals, tex_coords = [
        file.vertex_array(integers_of(array).tolist(), array.getComponentType())
        for array in (buffer.getPositions(None), buffer.getNormals(), buffer.getTexCoords(0, None))
    ]
    units = [(tex_coords, 1 / ONE, (0, 0, 0))]
    vertices = file.vertex_buffer(positions, 1 / ONE, normals=normals, tex_coords=units)
    pixels = picture_of(image.surface.pixels())[:, :, :3].tobytes()
    texture = file.texture(
        file.image(image.RGB, image.getWidth(), image.getHeight(), pixels),
        image_filter=terrain.texture.getImageFilter(),
    )
    appearance = file.appearance(material=file.material(WHITE, WHITE), textures=[texture])
    strips = file.strips(*grid_strips(COLUMNS, ROWS))
    return file.mesh(vertices, [(strips, appearance)], user_id=_HILLS_ID)


def _m3g_file(terrain: Terrain) -> bytes:
    file = M3GWriter()
    lights = [
        file.light(
            light.getMode(),
            intensity=light.getIntensity(),
            orientation=filled(light.getOrientation, 4),
        )
        for light in terrain.world.descendants()
        if isinstance(light, Light)
    ]
    projection = filled(terrain.world.getActiveCamera().getProjection, 4)
    camera = file.camera(values=projection, translation=(0, 0, CAMERA_Z))
    file.world([camera, *lights, _hills(file, terrain)], camera, file.background(NIGHT))
    return bytes(file)


def build_jar(terrain: Terrain, folder: Path) -> Path:
    """Write the jar in a folder, and give its path."""
    source = Path(__file__).with_name("terrain_jar") / "Terrain.java"
    files = {"META-INF/MANIFEST.MF": _MANIFEST, "terrain.m3g": _m3g_file(terrain)}
    jar = folder / "terrain.jar"
    jar.write_bytes(pack(files | compile_java([source], folder / "classes")))
    return jar
