"""Small scenes for the renderer's tests, which work in pixels."""

import numpy as np

from midp.m3g.appearance import Appearance, CompositingMode, PolygonMode
from midp.m3g.background import Background
from midp.m3g.camera import Camera
from midp.m3g.graphics3d import Graphics3D
from midp.m3g.image import Image2D
from midp.m3g.mesh import Mesh
from midp.m3g.texture import Texture2D
from midp.m3g.transform import Transform
from midp.m3g.vertices import TriangleStripArray, VertexArray, VertexBuffer

SIZE = 32
STEPS = 16
"""Positions are in sixteenths."""


def array_of(rows, size=2):
    rows = np.asarray(rows)
    made = VertexArray(*rows.shape, size)
    made.set(0, len(rows), rows.astype(f"i{size}").ravel())
    return made


def transform(*numbers):
    made = Transform()
    made.set(numbers)
    return made


def pixel_camera(width=SIZE, height=SIZE):
    """x and y are in pixels from the top left corner, and z from -100 (far) to 100."""
    camera = Camera()
    rows = (2 / width, 0, 0, -1), (0, -2 / height, 0, 1), (0, 0, -0.01, 0), (0, 0, 0, 1)
    camera.setGeneric(transform(*np.ravel(rows)))
    return camera


def look(**settings):
    """An Appearance that culls nothing. Each keyword names a setter of it or of a mode."""
    appearance, compositing, polygon = Appearance(), CompositingMode(), PolygonMode()
    appearance.setCompositingMode(compositing)
    appearance.setPolygonMode(polygon)
    for name, value in ({"Culling": PolygonMode.CULL_NONE} | settings).items():
        owner = next(it for it in (appearance, compositing, polygon) if hasattr(it, f"set{name}"))
        getattr(owner, f"set{name}")(*value if isinstance(value, tuple) else (value,))
    return appearance


def mesh(points, colour=-1, triangles=None, appearance=None, **settings):
    """One strip through the points, or else the given triangles."""
    points = np.asarray(points, float)
    points = np.pad(points, ((0, 0), (0, 3 - points.shape[1])))
    vertices = VertexBuffer()
    vertices.setPositions(array_of(np.round(points * STEPS)), 1 / STEPS, None)
    vertices.setDefaultColor(colour)
    if triangles is None:
        indices = TriangleStripArray(0, [len(points)])
    else:
        indices = TriangleStripArray(np.ravel(triangles).tolist(), [3] * len(triangles))
    return Mesh(vertices, indices, appearance or look(**settings))


def square(colour=-1, z=0, **settings):
    """It fills the target, with texture coordinates from 0 to 1, and faces the camera."""
    corners = np.array([(0, 0), (0, 1), (1, 0), (1, 1)])
    made = mesh([(*corner, z) for corner in corners * SIZE], colour, **settings)
    for unit in range(2):
        made.vertices.setTexCoords(unit, array_of(corners), 1, None)
    return made


def image_of(argb):
    rows = np.atleast_2d(np.array(argb, np.uint32))
    data = np.stack([rows >> shift & 255 for shift in (16, 8, 0, 24)], -1).astype(np.uint8)
    return Image2D(Image2D.RGBA, rows.shape[1], rows.shape[0], data.tobytes())


def texture_of(argb):
    return Texture2D(image_of(argb))


def bound(colour=0, camera=None, has_depth=True):
    """A Graphics3D on a cleared RGBA image, and that image's pixels."""
    graphics, image, background = Graphics3D(), Image2D(Image2D.RGBA, SIZE, SIZE), Background()
    graphics.bindTarget(image, has_depth)
    background.setColor(colour)
    graphics.clear(background)
    graphics.setCamera(camera or pixel_camera(), None)
    return graphics, image.surface.pixels()


def draw(*nodes, **options):
    """The pixels after rendering each node in turn, with its own transformation."""
    graphics, pixels = bound(**options)
    for node in nodes:
        graphics.render(node, transform(*node.composite()))
    return pixels


def colour_of(pixels):
    """The one colour that all the pixels have."""
    (only,) = np.unique(pixels)
    return int(only)
