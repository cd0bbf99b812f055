"""The last stages, over a batch of fragments: fog, the alpha test and blending."""

from typing import Any

from numpy import float32, int32, uint64

from midp.kernels.jit import inlined
from midp.m3g.appearance import CompositingMode
from midp.m3g.render.lighting import channels
from midp.m3g.render.maths import LOG2_E, clamp, exp2
from midp.m3g.render.rasteriser import padded
from midp.m3g.render.records import ALPHA, BLUE, FOG_DISTANCE, GREEN, LINEAR_FOG, RED, Record

ALPHA_BLEND, ALPHA_ADD = CompositingMode.ALPHA, CompositingMode.ALPHA_ADD
MODULATE, REPLACE = CompositingMode.MODULATE, CompositingMode.REPLACE

_ZERO, _ONE = float32(0), float32(1)


@inlined
def apply_fog(scratch: Record, style: Record) -> None:
    """As OpenGL allows, the distance is taken along the camera's z axis."""
    fragments, values = padded(0, scratch.fragments), scratch.varyings
    if style.fog == LINEAR_FOG:
        far, scale = float32(style.fog_far), float32(1 / (style.fog_far - style.fog_near))
        for i in fragments:
            values[FOG_DISTANCE, i] = (far - abs(values[FOG_DISTANCE, i])) * scale
    else:
        rate = -style.fog_density * LOG2_E
        for i in fragments:
            values[FOG_DISTANCE, i] = exp2(rate * abs(values[FOG_DISTANCE, i]))
    colour = channels(style.fog_colour)
    red, green, blue = float32(colour[0]), float32(colour[1]), float32(colour[2])
    for i in fragments:
        clear = clamp(values[FOG_DISTANCE, i], _ZERO, _ONE)
        values[RED, i] = red + (values[RED, i] - red) * clear
        values[GREEN, i] = green + (values[GREEN, i] - green) * clear
        values[BLUE, i] = blue + (values[BLUE, i] - blue) * clear


@inlined
def _byte(value: Any) -> Any:
    return int32(clamp(value, _ZERO, _ONE) * float32(255) + float32(0.5))


@inlined
def write(scratch: Record, view: Record, style: Record, pixels: Any, depths: Any) -> None:
    """Put the fragments into the target, in order, since several may be for one pixel."""
    values, place, origin, stride = scratch.varyings, scratch.place, view.origin, view.stride
    for i in padded(0, scratch.fragments):
        high = _byte(values[ALPHA, i]) << 24 | _byte(values[RED, i]) << 16
        scratch.pixel[i] = high | _byte(values[GREEN, i]) << 8 | _byte(values[BLUE, i])
        place[i] = origin + (place[i] >> 16) * stride + (place[i] & 0xFFFF)

    mode, least_alpha, opaque = style.blending, style.least_alpha, view.missing_alpha
    written = style.written_bits & ~opaque  # A target without alpha must not be given any.
    if mode == REPLACE and least_alpha == 0 and written | opaque == 0xFFFF_FFFF:
        for i in range(scratch.fragments):
            pixels[uint64(place[i])] = scratch.pixel[i] | opaque
        return
    tests_depth = least_alpha and view.has_depth and style.tests_depth
    writes_depth = least_alpha and view.has_depth and style.writes_depth
    opaque = opaque if written & 0xFF_FFFF else 0
    for i in range(scratch.fragments):
        at, source = uint64(place[i]), scratch.pixel[i] + 0
        if source >> 24 < least_alpha or (tests_depth and scratch.depth[i] > depths[at]):
            continue
        if writes_depth:
            depths[at] = scratch.depth[i]
        old = pixels[at] + 0
        pixels[at] = _blended(mode, source, old) & written | old & ~written | opaque


@inlined
def _blended(mode: int, source: int, old: int) -> int:
    """Each mode weighs the source and the old pixel, channel by channel, and adds them."""
    if mode == REPLACE:
        return source
    alpha, result = source >> 24, 0
    for shift in range(0, 32, 8):
        new, under = source >> shift & 255, old >> shift & 255
        if mode <= ALPHA_ADD:
            total = new * alpha + under * (255 - alpha if mode == ALPHA_BLEND else 255)
        else:
            total = new * under * (1 if mode == MODULATE else 2)
        result |= (min(total, 255 * 255) + 128) * 257 >> 16 << shift  # total / 255, rounded
    return result
