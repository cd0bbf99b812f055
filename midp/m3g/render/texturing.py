"""One texture unit, over a batch of fragments: OpenGL 1.3, section 3.8.

numba widens every integer to 64 bits. The casts back to 32 let LLVM use twice as many lanes.
"""

from typing import Any

import numpy as np
from numpy import float32, int32, uint32, uint64

from midp.kernels.jit import inlined
from midp.m3g.render.maths import clamp
from midp.m3g.render.rasteriser import padded
from midp.m3g.render.records import (
    ALPHA,
    BASE_LEVEL,
    NEAREST_LEVEL,
    TEXTURE_0,
    TEXTURE_COLUMNS,
    TWO_LEVELS,
    Record,
)

_ZERO, _ONE, _STEP = float32(0), float32(1), float32(1 / 255)
_SHIFTS = (16, 8, 0, 24)  # of red, green, blue and alpha in a texel
_EVEN_BYTES = 0x00FF_00FF
_FLOAT_ONE_BITS = 0x3F80_0000


@inlined
def apply_texture(scratch: Record, texture: Record, number: int, texels: Any) -> None:
    """Blend the texture into the fragments' colours."""
    fragments, column = padded(0, scratch.fragments), TEXTURE_0 + TEXTURE_COLUMNS * number
    _wrap(scratch, texture, column)
    _choose_levels(scratch, texture, number)
    for step in range(2 if texture.levels == TWO_LEVELS else 1):
        _sample(scratch, texture, column, step, texels)
        for i in fragments:
            found = scratch.taps[0, i]
            scratch.texel[i] = (
                _mix(scratch.texel[i], found, scratch.level[i] & 255) if step else found
            )
    _blend(scratch, texture)


@inlined
def _wrap(scratch: Record, texture: Record, column: int) -> None:
    """Bring s and t to the range from 0 to 1."""
    values, is_projective = scratch.varyings, texture.is_projective
    for axis in range(2):
        at, repeats = uint64(column + axis), texture.repeats_t if axis else texture.repeats_s
        if is_projective:
            for i in padded(0, scratch.fragments):
                values[at, i] /= values[column + 2, i]
        for i in padded(0, scratch.fragments):
            value = values[at, i]
            values[at, i] = clamp(value - np.floor(value) if repeats else value, _ZERO, _ONE)


@inlined
def _choose_levels(scratch: Record, texture: Record, number: int) -> None:
    """The level is half the logarithm of the footprint. A float's bits are near enough to that."""
    if texture.levels == BASE_LEVEL:
        for i in padded(0, scratch.fragments):
            scratch.level[i] = 0
        return
    rounding, last = 128 if texture.levels == NEAREST_LEVEL else 0, int32(texture.last_level << 8)
    for i in padded(0, scratch.fragments):
        bits = float32(clamp(scratch.footprint[number, i], _ONE, float32(1e30))).view(int32)
        scratch.level[i] = min(int32((int32(bits - _FLOAT_ONE_BITS) >> 16) + rounding), last)


@inlined
def _level(texture_shape: tuple[Any, Any, Any], level: Any) -> tuple[Any, Any, Any]:
    """A level's width and height, and where it starts: see `Image2D.mipmaps`."""
    width, height, last = texture_shape
    level = min(int32(level), last) & 15
    room = int32(2 * width * height)
    start = int32(room - int32(room >> level))
    return max(int32(width >> level), int32(1)), max(int32(height >> level), int32(1)), start


@inlined
def _neighbours(value: Any, size: Any, repeats: bool) -> tuple[Any, Any, Any]:
    """The two texels whose centres are either side of a coordinate, and how far it is between."""
    fixed = int32(int32(value * float32(int32(size << 8)) + float32(0.5)) - 128)
    low, last = int32(fixed >> 8), int32(size - 1)
    high = int32(low + 1)
    if repeats:
        return int32(low & last), int32(high & last), int32(fixed & 255)
    return max(low, int32(0)), min(high, last), int32(fixed & 255)


@inlined
def _sample(scratch: Record, texture: Record, column: int, step: int, texels: Any) -> None:
    """Filter the level `step` beyond each fragment's own, into `taps[0]`."""
    fragments, values, taps = padded(0, scratch.fragments), scratch.varyings, scratch.taps
    shape = int32(texture.width), int32(texture.height), int32(texture.last_level)
    s, t = uint64(column), uint64(column + 1)
    if not texture.is_bilinear:
        for i in fragments:
            width, height, start = _level(shape, (scratch.level[i] >> 8) + step)
            x = min(int32(values[s, i] * float32(width)), int32(width - 1))
            y = min(int32(values[t, i] * float32(height)), int32(height - 1))
            taps[0, i] = start + y * width + x
        for i in fragments:
            taps[0, i] = texels[taps[0, i]]
        return
    repeats_s, repeats_t = texture.repeats_s != 0, texture.repeats_t != 0
    for i in fragments:
        width, height, start = _level(shape, (scratch.level[i] >> 8) + step)
        left, right, scratch.fraction[0, i] = _neighbours(values[s, i], width, repeats_s)
        upper, lower, scratch.fraction[1, i] = _neighbours(values[t, i], height, repeats_t)
        taps[0, i], taps[1, i] = start + upper * width + left, start + upper * width + right
        taps[2, i], taps[3, i] = start + lower * width + left, start + lower * width + right
    for i in fragments:
        for tap in range(4):
            taps[tap, i] = texels[taps[tap, i]]
    for i in fragments:
        upper = _mix(taps[0, i], taps[1, i], scratch.fraction[0, i])
        lower = _mix(taps[2, i], taps[3, i], scratch.fraction[0, i])
        taps[0, i] = _mix(upper, lower, scratch.fraction[1, i])


@inlined
def _mix(a: Any, b: Any, share: Any) -> Any:
    """`share` 256ths of the way from one texel to another, two channels to a multiplication."""
    rest = 256 - share
    even = uint32((a & _EVEN_BYTES) * rest + (b & _EVEN_BYTES) * share + 0x0080_0080)
    odd = uint32((a >> 8 & _EVEN_BYTES) * rest + (b >> 8 & _EVEN_BYTES) * share + 0x0080_0080)
    return uint32(even >> 8 & _EVEN_BYTES | odd & ~_EVEN_BYTES)


@inlined
def _blend(scratch: Record, texture: Record) -> None:
    """Every texture function is a sum of fragment, texel and their product, with some factors."""
    values, is_decal = scratch.varyings, texture.is_decal
    for channel in range(ALPHA + 1):
        factors, shift = texture.function[channel], _SHIFTS[channel] & 31
        of_old, of_texel, of_product = float32(factors[0]), float32(factors[1]), float32(factors[2])
        for i in padded(0, scratch.fragments):
            old, texel = values[channel, i], _channel(scratch.texel[i], shift)
            new = of_old * old + (of_texel + of_product * old) * texel
            if is_decal:
                new = old + (new - old) * _channel(scratch.texel[i], 24)
            values[channel, i] = new if new < _ONE else _ONE


@inlined
def _channel(texel: Any, shift: int) -> Any:
    return float32(int32(uint32(texel >> shift) & 255)) * _STEP
