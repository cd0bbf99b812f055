"""The lighting equation of OpenGL 1.3, section 2.13.1, with M3G's restrictions."""

import math
from typing import Any

from midp.kernels.jit import inlined
from midp.m3g.matrix import Vector
from midp.m3g.render.maths import dot, power, unit
from midp.m3g.render.records import Record

Colour = tuple[float, float, float, float]
"""Red, green, blue and alpha, where 1 is full."""


@inlined
def channels(argb: int) -> Colour:
    red, green, blue, alpha = argb >> 16 & 255, argb >> 8 & 255, argb & 255, argb >> 24 & 255
    return red * (1 / 255), green * (1 / 255), blue * (1 / 255), alpha * (1 / 255)


@inlined
def lit(style: Record, lights: Any, point: Vector, normal: Vector, colour: Colour) -> Colour:
    """The colour of a vertex, not yet clamped. `point` and `normal` are in the camera's space."""
    ambient = colour if style.tracks_colour else channels(style.ambient)
    diffuse = colour if style.tracks_colour else channels(style.diffuse)
    specular = channels(style.specular)
    red, green, blue, _ = channels(style.emissive)
    for index in range(len(lights)):
        light = lights[index]
        a, d, s = (1.0, 0.0, 0.0) if light.is_ambient else _shares(style, light, point, normal)
        given = channels(light.colour)
        red += light.intensity * given[0] * (a * ambient[0] + d * diffuse[0] + s * specular[0])
        green += light.intensity * given[1] * (a * ambient[1] + d * diffuse[1] + s * specular[1])
        blue += light.intensity * given[2] * (a * ambient[2] + d * diffuse[2] + s * specular[2])
    return red, green, blue, diffuse[3]


@inlined
def _shares(style: Record, light: Record, point: Vector, normal: Vector) -> Vector:
    """How much of a light the ambient, the diffuse and the specular colour reflect."""
    to_light, strength = (light.backward[0], light.backward[1], light.backward[2]), 1.0
    if light.is_positional:
        place, fall = light.position, light.attenuation
        x, y, z = place[0] - point[0], place[1] - point[1], place[2] - point[2]
        square = x * x + y * y + z * z
        to_light = unit(x, y, z)
        strength = 1 / (fall[0] + fall[1] * math.sqrt(square) + fall[2] * square)
    facing = dot(normal, to_light)
    if not facing > 0:
        return 0.0, 0.0, 0.0
    if light.is_spot:
        cosine = dot(to_light, light.backward)
        if cosine < light.spot_cosine:
            return 0.0, 0.0, 0.0
        strength *= power(cosine, light.spot_exponent)
    if not style.specular:
        return 0.0, strength * facing, 0.0
    to_eye = unit(-point[0], -point[1], -point[2]) if style.has_local_camera else (0.0, 0.0, 1.0)
    halfway = unit(to_light[0] + to_eye[0], to_light[1] + to_eye[1], to_light[2] + to_eye[2])
    return 0.0, strength * facing, strength * power(dot(normal, halfway), style.shininess)
