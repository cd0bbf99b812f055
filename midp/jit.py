"""How kernels are compiled and cached, and how they reach arrays by address.

numba's own `cache=True` misses edits to callees in other files, hands unchecked code to a
NUMBA_BOUNDSCHECK=1 run, and raises at import where no folder is writable. This cache does not.
"""

import ctypes
import functools
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from types import FunctionType
from typing import Any, TypeVar, cast, overload

import numba
import numpy as np
import platformdirs
import xxhash
from numba.core import caching
from numba.core.dispatcher import Dispatcher
from numba.core.runtime import rtsys
from numba.extending import intrinsic
from numba.extending import overload as compiled_as
from numpy.typing import DTypeLike, NDArray

from midp import notices

F = TypeVar("F", bound=Callable[..., Any])


def _sources(module: str, found: dict[str, bytes]) -> dict[str, bytes]:
    """What a module's kernels are made of: its text and constants, and its callees' likewise."""
    names = vars(sys.modules[module])
    constants = [
        (name, value)
        for name, value in names.items()
        if name.isupper() and isinstance(value, int | float)
    ]
    found[module] = Path(names["__file__"]).read_bytes() + repr(constants).encode()
    for value in list(names.values()):
        members = vars(value).values() if _is_ours(value) else [value]
        for member in members:
            function = member.py_func if isinstance(member, Dispatcher) else member
            home = function.__module__ if isinstance(function, FunctionType) else ""
            if home.startswith("midp.") and home not in found and _has_kernels(home):
                _sources(home, found)
    return found


def _has_kernels(module: str) -> bool:
    return bool({"kernel", "numba"} & set(vars(sys.modules[module])))


def _is_ours(value: object) -> bool:
    return type(value) is type(sys) and getattr(value, "__name__", "").startswith("midp.")


@functools.cache
def _stamp(module: str) -> str:
    sources = _sources(module, _sources(__name__, {}))
    return xxhash.xxh3_64_hexdigest(b"".join(sources[name] for name in sorted(sources)))


@functools.cache
def _folder() -> Path:
    root = numba.config.CACHE_DIR or platformdirs.user_cache_dir("midp")
    variant = f"{__file__} {numba.__version__} {numba.config.BOUNDSCHECK}"
    return Path(root, "kernels-" + xxhash.xxh3_64_hexdigest(variant.encode(errors="replace")))


class _Cache(caching.NullCache):  # type: ignore[misc]
    """One file for each kernel and signature, so processes that compile at once cannot clash."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function

    def _file(self, signature: object, codegen: Any) -> Any:
        function = self._function
        variant = f"{signature} {codegen.magic_tuple()} {sys.implementation.cache_tag}"
        name = f"{function.__module__}.{function.__qualname__}"
        name += "-" + xxhash.xxh3_64_hexdigest(variant.encode())
        return caching.IndexDataCacheFile(str(_folder()), name, _stamp(function.__module__))

    def load_overload(self, signature: object, context: Any) -> Any:
        with suppress(Exception):  # whatever is wrong with a cache file, compiling cures it
            # Compiled code needs only numba's runtime. Its whole compiler takes 0.3 s to load.
            rtsys.initialize(context)
            if stored := self._file(signature, context.codegen()).load("code"):
                return numba.core.compiler.CompileResult._rebuild(context, *stored)
        notices.once("compiling kernels for this machine; later runs start at once")
        return None

    def save_overload(self, signature: object, result: Any) -> None:
        if not result.library.has_dynamic_globals:
            with suppress(OSError):
                _folder().mkdir(parents=True, exist_ok=True)
                self._file(signature, result.codegen).save("code", result._reduce())


@overload
def kernel(function: F, /) -> F: ...
@overload
def kernel(**options: Any) -> Callable[[F], F]: ...
def kernel(function: F | None = None, /, **options: Any) -> F | Callable[[F], F]:
    """`numba.njit`, cached. Use it on module-level functions; options go to numba."""
    if function is None:
        return lambda function: kernel(function, **options)
    compiled = numba.njit(function, no_cfunc_wrapper=True, **options)
    if isinstance(compiled, Dispatcher):
        dispatcher: Any = compiled
        dispatcher._cache = _Cache(function)
        # numba would compile a callee again for each constant that a caller passes it.
        template = dispatcher.get_call_template
        dispatcher.get_call_template = lambda args, kws: template(tuple(map(_general, args)), kws)
    return cast(F, compiled)


def _general(kind: Any) -> Any:
    if isinstance(kind, numba.types.Tuple):
        return numba.types.BaseTuple.from_types([_general(item) for item in kind])
    return numba.types.unliteral(kind)


def entry_point(function: F, integers: int) -> F:
    """A kernel of integer arguments, without the dispatch on types that is half a call's cost."""
    if not isinstance(function, Dispatcher):
        return function
    return cast(F, function.compile((numba.int64,) * integers))


def address_of(array: NDArray[Any]) -> int:
    """Where a contiguous array's items lie. Whoever keeps this must keep the array too."""
    return int(array.ctypes.data)


def array_at(address: int, size: int, dtype: DTypeLike) -> NDArray[Any]:
    """The flat array at `address_of(array)`: how one kernel call reaches any number of arrays."""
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
