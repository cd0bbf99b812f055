"""Shapes, images and shorthand for building scenes.

Our pictures of the scenes are pinned, so nothing here uses the host's trigonometry.
"""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from midp.m3g.appearance import Appearance, CompositingMode, Material, PolygonMode
from midp.m3g.background import Background
from midp.m3g.camera import Camera
from midp.m3g.group import Group, World
from midp.m3g.image import Image2D
from midp.m3g.light import Light
from midp.m3g.mesh import Mesh
from midp.m3g.node import Node
from midp.m3g.quaternion import sin_cos
from midp.m3g.texture import Texture2D
from midp.m3g.transform import Transform
from midp.m3g.vertices import TriangleStripArray, VertexArray, VertexBuffer

T = TypeVar("T")
Shape = tuple[VertexBuffer, TriangleStripArray]
Surface = Callable[[float, float], tuple[Sequence[float], Sequence[float]]]
"""From (u, v), each from 0 to 1, to a position within 2 of the origin and a normal."""

WIDTH, HEIGHT = 160, 120
ONE = 8192
"""Stands for 1.0 in arrays of shorts."""
RED, GREEN, BLUE, YELLOW = 0xFFE0_4030, 0xFF40_C050, 0xFF40_70F0, 0xFFF0_D040
WHITE, NIGHT = 0xFFFF_FFFF, 0xFF18_2030


def given(target: T, **settings: Any) -> T:
    """Call setters: `given(node, Scale=(1, 2, 1))` calls `node.setScale(1, 2, 1)`."""
    for name, value in settings.items():
        getattr(target, "set" + name)(*(value if isinstance(value, tuple) else (value,)))
    return target


def vertex_array(rows: ArrayLike, component_bytes: int = 2) -> VertexArray:
    values = np.rint(rows).astype(int).astype(f"i{component_bytes}")
    array = VertexArray(len(values), values.shape[1], component_bytes)
    array.set(0, len(values), values.ravel())
    return array


def transform(*rows: Sequence[float]) -> Transform:
    """The rows that are left out are the identity's."""
    (made := Transform()).set(np.vstack([*rows, np.identity(4)[len(rows) :]]).ravel().tolist())
    return made


def grid(surface: Surface, columns: int, rows: int, coloured: bool = False) -> Shape:
    """A strip for each row. Its front is where u runs to the right and v downwards."""
    places = np.array([(u / columns, v / rows) for v, u in np.ndindex(rows + 1, columns + 1)])
    positions, normals = np.array([surface(u, v) for u, v in places.tolist()]).swapaxes(0, 1)
    buffer = VertexBuffer()
    buffer.setPositions(vertex_array(positions * ONE), 1 / ONE, None)
    buffer.setNormals(vertex_array(normals * 127, 1))
    for unit in range(2):
        buffer.setTexCoords(unit, vertex_array(places * ONE), 1 / ONE, None)
    if coloured:
        u, v = places.T
        colours = np.stack([1 - u, v, abs(u - v), 1 - 0.8 * v], axis=1)
        buffer.setColors(vertex_array(40 + 215 * colours, 1))
    return buffer, TriangleStripArray(*grid_strips(columns, rows))


def grid_strips(columns: int, rows: int) -> tuple[list[int], list[int]]:
    """The indices, and the length of each strip."""
    indices = [at + below for at in range(rows * (columns + 1)) for below in (0, columns + 1)]
    return indices, [2 * (columns + 1)] * rows


def square(cells: int = 1, coloured: bool = False) -> Shape:
    """From -1 to 1 in x and y, facing +z."""
    return grid(lambda u, v: ((2 * u - 1, 1 - 2 * v, 0), (0, 0, 1)), cells, cells, coloured)


def _direction(longitude: float, latitude: float) -> NDArray[np.float64]:
    (x, z), (y, radius) = sin_cos(longitude), sin_cos(latitude)
    return np.array([x * radius, y, z * radius])


def sphere(coloured: bool = False, cells: int = 16) -> Shape:
    def surface(u: float, v: float) -> Any:
        return (_direction(360 * u - 180, 90 - 180 * v),) * 2

    return grid(surface, cells * 3 // 2, cells, coloured)


def torus(coloured: bool = False) -> Shape:
    """Its axis is y."""

    def surface(u: float, v: float) -> Any:
        normal = _direction(360 * u, 180 - 360 * v)
        return _direction(360 * u, 0) + 0.4 * normal, normal

    return grid(surface, 24, 12, coloured)


def image(format: int = Image2D.RGB, width: int = 16, height: int = 16, cell: int = 4) -> Image2D:
    """A chequer on ramps of colour, so that no two sides look alike. It fades towards the edges."""
    y, x = np.mgrid[:height, :width]
    light = (x // cell + y // cell) % 2
    red, green, blue = 255 * x // width, 255 * y // height, 30 + 200 * light
    red, green = (red + 255 * light) // 2, (green + 255 * light) // 2
    grey = (red + 2 * green + blue) // 4
    alpha = 255 - 125 * abs(2 * x + 1 - width) // width - 125 * abs(2 * y + 1 - height) // height
    channels = {
        Image2D.ALPHA: [alpha],
        Image2D.LUMINANCE: [grey],
        Image2D.LUMINANCE_ALPHA: [grey, alpha],
        Image2D.RGB: [red, green, blue],
        Image2D.RGBA: [red, green, blue, alpha],
    }[format]
    return Image2D(format, width, height, np.stack(channels, axis=2).astype(np.uint8).tobytes())


def texture(source: Image2D | None = None, **settings: Any) -> Texture2D:
    return given(Texture2D(source or image()), **settings)


def material(colour: int = WHITE, specular: int = 0, shininess: float = 20) -> Material:
    made = given(Material(), Shininess=shininess)
    made.setColor(Material.AMBIENT | Material.DIFFUSE, colour)
    made.setColor(Material.SPECULAR, specular)
    return made


def look(*components: Any, layer: int = 0) -> Appearance:
    """An Appearance of these components. Textures take the units in turn, and None is ignored."""
    appearance, unit = given(Appearance(), Layer=layer), 0
    for component in filter(None, components):
        if isinstance(component, Texture2D):
            appearance.setTexture(unit, component)
            unit += 1
        else:
            given(appearance, **{type(component).__name__: component})
    return appearance


def compositing(**settings: Any) -> CompositingMode:
    return given(CompositingMode(), **settings)


def polygon(**settings: Any) -> PolygonMode:
    return given(PolygonMode(), **settings)


def mesh(shape: Shape, *components: Any, layer: int = 0, **settings: Any) -> Mesh:
    return given(Mesh(*shape, look(*components, layer=layer)), **settings)


def card(colour: int, *components: Any, **settings: Any) -> Mesh:
    """A square of one colour."""
    shape = square()
    shape[0].setDefaultColor(colour)
    return mesh(shape, *components, **settings)


def light(mode: int, **settings: Any) -> Light:
    return given(Light(), Mode=mode, **settings)


def daylight() -> Group:
    """From above the camera's left shoulder, with a little ambient light."""
    sun = light(Light.DIRECTIONAL, Orientation=(-45, 1, 0.8, 0), Intensity=0.9)
    return group(sun, light(Light.AMBIENT, Intensity=0.2))


def group(*children: Node, **settings: Any) -> Group:
    made = given(Group(), **settings)
    for child in children:
        made.addChild(child)
    return made


def camera(near: float = 1, far: float = 50, **settings: Any) -> Camera:
    """Unless it is moved, it sees the plane z = 0 to about 2.5 each side and 1.9 up and down."""
    made = given(Camera(), Perspective=(50, WIDTH / HEIGHT, near, far), Translation=(0, 0, 4))
    return given(made, **settings)


def world(*children: Node, eye: Camera | None = None, **background: Any) -> World:
    eye = eye or camera()
    made = given(World(), ActiveCamera=eye)
    made.setBackground(given(Background(), **{"Color": NIGHT} | background))
    made.addChild(group(*children) if eye.getParent() else group(eye, *children))
    return made
