"""Compiled kernels on disk.

This replaces numba's own `cache=True`, which has four faults: it misses edits to callees in other
files, gives code without bounds checks to a NUMBA_BOUNDSCHECK=1 run, raises at import if no folder
is writable, and runs whatever machine code it finds in a damaged file.

The cache uses numba's internals. If one of them is missing, kernels are compiled on every run.
"""

import functools
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

import numba
import platformdirs
import xxhash
from numba.extending import is_jitted

from midp.util import notices
from midp.util.files import write_atomic

SUFFIX = ".nbc"
_CHECKSUM_BYTES = 16


def use_cache(dispatcher: Any, function: Callable[..., Any]) -> None:
    """Make the numba dispatcher of `function` load its code from disk, and save it there."""
    cache_class = _cache_class()
    if cache_class and hasattr(dispatcher, "_cache"):
        dispatcher._cache = cache_class(function)
    else:
        notices.once(f"numba {numba.__version__} cannot use midp's kernel cache: each run compiles")


@functools.cache
def _cache_class() -> Callable[[Callable[..., Any]], object] | None:
    """A cache class with numba's interface, or None if this numba lacks an internal it needs."""
    try:
        from numba.core.caching import NullCache
        from numba.core.compiler import CompileResult
        from numba.core.runtime import rtsys
        from numba.core.serialize import dumps

        start_runtime = rtsys.initialize
        rebuild, reduce = CompileResult._rebuild, CompileResult._reduce
    except (ImportError, AttributeError):
        return None

    class Cache(NullCache):  # type: ignore[misc]
        def __init__(self, function: Callable[..., Any]) -> None:
            self._function = function

        def load_overload(self, signature: object, context: Any) -> Any:
            with suppress(Exception):  # a missing or bad file just means compiling again
                # Compiled code needs only numba's runtime. Its whole compiler takes 0.3 s to load.
                start_runtime(context)
                if data := _CacheFile(self._function, signature, context.codegen()).read():
                    return rebuild(context, *pickle.loads(data))
            notices.once("compiling kernels for this machine; later runs start at once")
            return None

        def save_overload(self, signature: object, result: Any) -> None:
            with suppress(Exception):  # the kernel still works if it cannot be saved
                if not result.library.has_dynamic_globals:
                    _CacheFile(self._function, signature, result.codegen).write(
                        dumps(reduce(result))
                    )

    return Cache


class _CacheFile:
    """The file of one kernel and signature. Separate files let processes compile at the same time.

    The file starts with a checksum of its own name, the kernel's sources and the code that follows.
    So a file that is damaged, out of date or misplaced is never loaded.
    """

    def __init__(self, function: Callable[..., Any], signature: object, codegen: Any) -> None:
        variant = f"{signature} {codegen.magic_tuple()} {sys.implementation.cache_tag}"
        name = f"{function.__module__}.{function.__qualname__}"
        name += "-" + xxhash.xxh3_64_hexdigest(variant.encode())
        self._path = _folder() / (name + SUFFIX)
        self._key = (name + _sources_hash(function.__module__)).encode()

    def read(self) -> bytes | None:
        content = self._path.read_bytes()
        checksum, data = content[:_CHECKSUM_BYTES], content[_CHECKSUM_BYTES:]
        return data if checksum == xxhash.xxh3_128_digest(self._key + data) else None

    def write(self, data: bytes) -> None:
        write_atomic(self._path, xxhash.xxh3_128_digest(self._key + data) + data)


@functools.cache
def _folder() -> Path:
    root = numba.config.CACHE_DIR or platformdirs.user_cache_dir("midp")
    variant = f"{__file__} {numba.__version__} {numba.config.BOUNDSCHECK}"
    return Path(root, "kernels-" + xxhash.xxh3_64_hexdigest(variant.encode(errors="replace")))


@functools.cache
def _sources_hash(module: str) -> str:
    sources = _sources(module, _sources("midp.kernels.jit", {}))
    return xxhash.xxh3_64_hexdigest(b"".join(sources[name] for name in sorted(sources)))


def _sources(module: str, found: dict[str, bytes]) -> dict[str, bytes]:
    """Add to `found` the text and constants of a module, and of each kernel module that it uses."""
    names = vars(sys.modules[module])
    constants = [
        (name, value)
        for name, value in names.items()
        if name.isupper() and isinstance(value, int | float)
    ]
    found[module] = Path(names["__file__"]).read_bytes() + repr(constants).encode()
    for value in list(names.values()):
        is_our_module = isinstance(value, ModuleType) and value.__name__.startswith("midp.")
        for member in vars(value).values() if is_our_module else [value]:
            function = member.py_func if is_jitted(member) else member
            home = function.__module__ if isinstance(function, FunctionType) else ""
            if home.startswith("midp.") and home not in found and _has_kernels(home):
                _sources(home, found)
    return found


def _has_kernels(module: str) -> bool:
    """Whether a module defines a kernel, or imports one of numba's own decorators."""
    for value in vars(sys.modules[module]).values():
        if is_jitted(value) and value.py_func.__module__ == module:
            return True
        if isinstance(value, FunctionType) and str(value.__module__).startswith("numba."):
            return True
    return False
