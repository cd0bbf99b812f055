"""OpenGL by its own names, less their prefix: `gl.Enable(gl.FOG)`. It needs no display."""

import ctypes
import os
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

UNSIGNED_BYTE, SHORT, UNSIGNED_SHORT, FLOAT = 0x1401, 0x1402, 0x1403, 0x1406
TRIANGLES, TRIANGLE_FAN = 0x0004, 0x0006
COLOR_BUFFER_BIT, DEPTH_BUFFER_BIT = 0x4000, 0x0100
MODELVIEW, PROJECTION, TEXTURE, MODELVIEW_MATRIX = 0x1700, 0x1701, 0x1702, 0x0BA6
VERTEX_ARRAY, NORMAL_ARRAY, COLOR_ARRAY = 0x8074, 0x8075, 0x8076
TEXTURE_COORD_ARRAY = 0x8078
ARRAY_BUFFER, ELEMENT_ARRAY_BUFFER, STATIC_DRAW = 0x8892, 0x8893, 0x88E4
CULL_FACE, FRONT, BACK, FRONT_AND_BACK = 0x0B44, 0x0404, 0x0405, 0x0408
CW, CCW, FLAT, SMOOTH = 0x0900, 0x0901, 0x1D00, 0x1D01
LIGHTING, LIGHT0, NORMALIZE, COLOR_MATERIAL = 0x0B50, 0x4000, 0x0BA1, 0x0B57
LIGHT_MODEL_LOCAL_VIEWER, LIGHT_MODEL_TWO_SIDE, LIGHT_MODEL_AMBIENT = 0x0B51, 0x0B52, 0x0B53
AMBIENT, DIFFUSE, SPECULAR, POSITION = 0x1200, 0x1201, 0x1202, 0x1203
SPOT_DIRECTION, SPOT_EXPONENT, SPOT_CUTOFF = 0x1204, 0x1205, 0x1206
CONSTANT_ATTENUATION, LINEAR_ATTENUATION, QUADRATIC_ATTENUATION = 0x1207, 0x1208, 0x1209
EMISSION, SHININESS, AMBIENT_AND_DIFFUSE = 0x1600, 0x1601, 0x1602
TEXTURE_2D, TEXTURE0, GENERATE_MIPMAP = 0x0DE1, 0x84C0, 0x8191
ALPHA, RGB, RGBA, BGRA = 0x1906, 0x1907, 0x1908, 0x80E1
LUMINANCE, LUMINANCE_ALPHA = 0x1909, 0x190A
TEXTURE_MAG_FILTER, TEXTURE_MIN_FILTER, NEAREST, LINEAR = 0x2800, 0x2801, 0x2600, 0x2601
NEAREST_MIPMAP_NEAREST, LINEAR_MIPMAP_NEAREST = 0x2700, 0x2701
NEAREST_MIPMAP_LINEAR, LINEAR_MIPMAP_LINEAR = 0x2702, 0x2703
TEXTURE_WRAP_S, TEXTURE_WRAP_T, TEXTURE_BORDER_COLOR = 0x2802, 0x2803, 0x1004
REPEAT, CLAMP_TO_EDGE, CLAMP_TO_BORDER = 0x2901, 0x812F, 0x812D
TEXTURE_ENV, TEXTURE_ENV_MODE, TEXTURE_ENV_COLOR = 0x2300, 0x2200, 0x2201
ADD, DECAL, MODULATE, REPLACE = 0x0104, 0x2101, 0x2100, 0x1E01
FOG, FOG_MODE, FOG_COLOR, EXP = 0x0B60, 0x0B65, 0x0B66, 0x0800
FOG_DENSITY, FOG_START, FOG_END = 0x0B62, 0x0B63, 0x0B64
SCISSOR_TEST, ALPHA_TEST, DEPTH_TEST, POLYGON_OFFSET_FILL = 0x0C11, 0x0BC0, 0x0B71, 0x8037
LEQUAL, GEQUAL, ALWAYS = 0x0203, 0x0206, 0x0207
BLEND, DITHER, ZERO, ONE = 0x0BE2, 0x0BD0, 0x0000, 0x0001
SRC_COLOR, SRC_ALPHA, ONE_MINUS_SRC_ALPHA, DST_COLOR = 0x0300, 0x0302, 0x0303, 0x0306

DEPTH_BITS = 24

_C_TYPES: dict[str, Any] = {
    "i": ctypes.c_int,
    "f": ctypes.c_float,
    "d": ctypes.c_double,
    "p": ctypes.c_void_p,
}
_PARAMETERS = {
    "": "Finish End GetError LoadIdentity",
    "i": "Enable Disable EnableClientState DisableClientState Clear Begin MatrixMode "
    "ActiveTexture ClientActiveTexture CullFace FrontFace ShadeModel DepthFunc DepthMask",
    "ii": "BindBuffer BindTexture BlendFunc ColorMaterial Fogi LightModeli",
    "iii": "TexEnvi TexParameteri",
    "iiii": "ColorMask Scissor Viewport",
    "if": "AlphaFunc Fogf",
    "iif": "Lightf Materialf",
    "ff": "PolygonOffset TexCoord2f",
    "fff": "Scalef Translatef Vertex3f",
    "ffff": "ClearColor Color4f Rotatef",
    "dd": "DepthRange",
    "dddddd": "Frustum Ortho",
    "p": "MultMatrixf",
    "ip": "Fogfv GetFloatv LightModelfv",
    "iip": "Lightfv Materialfv NormalPointer TexEnvfv TexParameterfv",
    "iiip": "ColorPointer DrawElements TexCoordPointer VertexPointer",
    "ippi": "BufferData",
    "iiiiiiiip": "TexImage2D",
}
"""The functions that we use, by the types of their parameters."""


@cache
def _library() -> ctypes.CDLL:
    # One thread, as midp has, and nothing written to the user's cache.
    os.environ.update(
        GALLIUM_DRIVER="llvmpipe", LP_NUM_THREADS="0", MESA_SHADER_CACHE_DISABLE="true"
    )
    return ctypes.CDLL("libOSMesa.so.8")


def is_installed() -> bool:
    try:
        _library()
    except OSError:
        return False
    return True


def _function(name: str, parameters: str, result: Any = ctypes.c_int) -> Callable[..., Any]:
    function = _library()[name]
    function.argtypes, function.restype = [_C_TYPES[each] for each in parameters], result
    return function


def __getattr__(name: str) -> Callable[..., Any]:
    return _gl_function(name)


@cache
def _gl_function(name: str) -> Callable[..., Any]:
    for parameters, names in _PARAMETERS.items():
        if name in names.split():
            return _function("gl" + name, parameters)
    raise AttributeError(name)


@cache
def _context() -> Any:
    """There is only one, since each would compile its shaders again."""
    osmesa_bgra = 1  # the bytes of an ARGB integer
    create = _function("OSMesaCreateContextExt", "iiiip", ctypes.c_void_p)
    return create(osmesa_bgra, DEPTH_BITS, 0, 0, None)


_target: list[NDArray[np.uint32]] = []
"""Mesa holds only the address of the pixels, and writes to them once more when it leaves them."""


def draw_into(pixels: NDArray[np.uint32]) -> None:
    """From now on `Finish` puts the picture in these ARGB pixels, with y = 0 in the first row."""
    height, width = pixels.shape
    make_current = _function("OSMesaMakeCurrent", "ppiii", ctypes.c_bool)
    if not make_current(_context(), pixels.ctypes, UNSIGNED_BYTE, width, height):
        raise RuntimeError(f"Mesa cannot draw into {width}x{height} pixels")
    _target[:] = [pixels]


def floats(values: ArrayLike) -> Any:
    """A `const GLfloat *` argument."""
    return np.ascontiguousarray(values, np.float32).ctypes


def switch(capability: int, on: object) -> bool:
    """Enable or disable, and say which."""
    _gl_function("Enable" if on else "Disable")(capability)
    return bool(on)
