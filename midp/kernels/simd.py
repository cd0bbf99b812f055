"""Three operations on eight pixels at once, written as LLVM vectors.

LLVM's own vectoriser spends more on setting up a loop than a 16-pixel row takes. These halve the
cost of tiles and of reading the screen. The plain functions say what they do, and are what runs
when indices are being checked.
"""

from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.extending import intrinsic, overload
from numpy.typing import NDArray

LANES = 8

Pixels = NDArray[np.uint32]
Operation = Callable[[Any, int, Pixels, int], None]
Emit = Callable[[Any, Any, Any], Any]  # the builder, the pixels and the target's pointer

_PIXELS = ir.VectorType(ir.IntType(32), LANES)


def _vector(emit: Emit) -> Callable[[Operation], Operation]:
    """Compile an operation as: load eight pixels, and store what `emit` makes of them."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        target, source = (
            builder.gep(
                context.make_array(signature.args[at])(context, builder, arguments[at]).data,
                [arguments[at + 1]],
            )
            for at in (0, 2)
        )
        result = emit(builder, _load(builder, source), target)
        builder.store(result, builder.bitcast(target, result.type.as_pointer()), align=1)

    @intrinsic  # type: ignore[untyped-decorator]
    def at_once(_: Any, target: Any, to: Any, source: Any, start: Any) -> Any:
        return numba.void(target, numba.int64, source, numba.int64), generate

    def compiled(target: Any, to: int, source: Pixels, start: int) -> None:
        at_once(target, to, source, start)

    def register(plain: Operation) -> Operation:
        chosen = plain if numba.config.BOUNDSCHECK else compiled
        overload(plain, strict=False, inline="always")(lambda target, to, source, start: chosen)
        return plain

    return register


def _load(builder: Any, pointer: Any) -> Any:
    return builder.load(builder.bitcast(pointer, _PIXELS.as_pointer()), align=1)


def _emit_keyed(builder: Any, pixels: Any, target: Any) -> Any:
    solid = builder.icmp_signed("<", pixels, ir.Constant(_PIXELS, None))
    return builder.select(solid, pixels, _load(builder, target))


def _emit_rgb(builder: Any, pixels: Any, target: Any) -> Any:
    order = [4 * lane + channel for lane in range(LANES) for channel in (2, 1, 0)]
    data = builder.bitcast(pixels, ir.VectorType(ir.IntType(8), 4 * LANES))
    picks = ir.Constant(ir.VectorType(ir.IntType(32), len(order)), order)
    return builder.shuffle_vector(data, data, picks)


@_vector(lambda builder, pixels, target: pixels)
def copy_lanes(target: Any, to: int, source: Pixels, start: int) -> None:
    for i in range(LANES):
        target[to + i] = source[start + i]


@_vector(_emit_keyed)
def key_lanes(target: Any, to: int, source: Pixels, start: int) -> None:
    """Copy those whose alpha, which is 0 or 255, is 255."""
    for i in range(LANES):
        if source[start + i] >> 31:
            target[to + i] = source[start + i]


@_vector(_emit_rgb)
def rgb_lanes(target: Any, to: int, source: Pixels, start: int) -> None:
    """Write red, green and blue bytes."""
    for i in range(3 * LANES):
        target[to + i] = source[start + i // 3] >> 16 - i % 3 * 8 & 255
