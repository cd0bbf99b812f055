"""How kernels are compiled, and how they reach arrays by address."""

import ctypes
from collections.abc import Callable
from typing import Any, TypeVar, cast, overload

import numba
import numpy as np
from numba.extending import intrinsic, is_jitted
from numba.extending import overload as compiled_as
from numpy.typing import DTypeLike, NDArray

from midp.kernels.cache import use_cache

F = TypeVar("F", bound=Callable[..., Any])


@overload
def kernel(function: F, /) -> F: ...
@overload
def kernel(**options: Any) -> Callable[[F], F]: ...
def kernel(function: F | None = None, /, **options: Any) -> F | Callable[[F], F]:
    """`numba.njit`, cached. Use it on module-level functions; options go to numba."""
    if function is None:
        return lambda function: kernel(function, **options)
    compiled = numba.njit(function, no_cfunc_wrapper=True, **options)
    if is_jitted(compiled):
        use_cache(compiled, function)
    # Without this, numba compiles a callee again for each constant that a caller passes it.
    if template := getattr(compiled, "get_call_template", None):
        compiled.get_call_template = lambda args, kws: template(tuple(map(_widen, args)), kws)
    return cast(F, compiled)


subkernel = kernel(_nrt=False, error_model="numpy", no_cpython_wrapper=True)
"""Decorates a kernel that allocates nothing and is called only by kernels, never from Python.

It is compiled without reference counting, and without the wrapper that Python would call.
Dividing by zero does not raise.
"""
inlined = kernel(_nrt=False, error_model="numpy", no_cpython_wrapper=True, forceinline=True)
"""The same, for a kernel that must be inlined into its callers."""


def _widen(kind: Any) -> Any:
    """A numba type with each literal type, such as that of the constant 3, made the plain one."""
    if isinstance(kind, numba.types.Tuple):
        return numba.types.BaseTuple.from_types([_widen(item) for item in kind])
    return numba.types.unliteral(kind)


def entry_point(function: F, integers: int) -> F:
    """Compile a kernel for that many int64 arguments, and return the compiled function itself.

    Calling it directly skips numba's dispatch on types, which is half the cost of a call.
    """
    if not is_jitted(function):
        return function
    return cast(F, cast(Any, function).compile((numba.int64,) * integers))


def address_of(array: NDArray[Any]) -> int:
    """The address of a contiguous array's data. It is valid only while the array is kept alive."""
    return int(array.ctypes.data)


def array_at(address: int, size: int, dtype: DTypeLike) -> NDArray[Any]:
    """A flat view of the memory at an address. It lets one kernel call use any number of arrays."""
    memory = (ctypes.c_char * (int(size) * np.dtype(dtype).itemsize)).from_address(int(address))
    return np.frombuffer(memoryview(memory), dtype)


@intrinsic  # type: ignore[untyped-decorator]
def _pointer(_: Any, address: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.inttoptr(arguments[0], context.get_value_type(signature.return_type))

    return numba.types.voidptr(numba.int64), generate


@compiled_as(array_at)
def _array_at(address, size, dtype):  # type: ignore[no-untyped-def]
    return lambda address, size, dtype: numba.carray(_pointer(address), size, dtype)
