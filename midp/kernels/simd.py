"""Three operations on eight pixels at once, written as LLVM vectors.

LLVM's own vectoriser spends more on setting up a loop than a 16-pixel row takes. These operations
halve the cost of drawing tiles and of reading the screen. Each is also written as a plain loop,
which defines it and which runs instead when numba checks bounds or is disabled.
"""

from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.extending import intrinsic, overload
from numpy.typing import NDArray

VECTOR_SIZE = 8

Pixels = NDArray[np.uint32]
Operation = Callable[[Any, int, Pixels, int], None]
Emit = Callable[[Any, Any, Any], Any]
"""Takes LLVM's builder, the loaded pixels and the target's pointer; returns what to store."""

_PIXELS = ir.VectorType(ir.IntType(32), VECTOR_SIZE)


def _vector(emit: Emit) -> Callable[[Operation], Operation]:
    """Make the decorated function compile to one vector load, the code from `emit`, and a store."""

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
    def vector_operation(_: Any, target: Any, to: Any, source: Any, start: Any) -> Any:
        return numba.void(target, numba.int64, source, numba.int64), generate

    def compiled(target: Any, to: int, source: Pixels, start: int) -> None:
        vector_operation(target, to, source, start)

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
    order = [4 * lane + channel for lane in range(VECTOR_SIZE) for channel in (2, 1, 0)]
    data = builder.bitcast(pixels, ir.VectorType(ir.IntType(8), 4 * VECTOR_SIZE))
    picks = ir.Constant(ir.VectorType(ir.IntType(32), len(order)), order)
    return builder.shuffle_vector(data, data, picks)


@_vector(lambda builder, pixels, target: pixels)
def copy_vector(target: Any, to: int, source: Pixels, start: int) -> None:
    """Copy eight pixels from `source[start:]` to `target[to:]`."""
    for i in range(VECTOR_SIZE):
        target[to + i] = source[start + i]


@_vector(_emit_keyed)
def copy_opaque_vector(target: Any, to: int, source: Pixels, start: int) -> None:
    """Copy only the opaque ones of eight pixels. Each alpha must be 0 or 255."""
    for i in range(VECTOR_SIZE):
        if source[start + i] >> 31:
            target[to + i] = source[start + i]


@_vector(_emit_rgb)
def store_rgb_vector(target: Any, to: int, source: Pixels, start: int) -> None:
    """Write eight pixels to a byte array as red, green and blue."""
    for i in range(3 * VECTOR_SIZE):
        target[to + i] = source[start + i // 3] >> 16 - i % 3 * 8 & 255
