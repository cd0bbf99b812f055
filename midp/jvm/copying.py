"""Opening the same jar again, for a copy of a run."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from midp.catalog import find_again, portable_path
from midp.errors import InputError
from midp.jvm.backend import JarBackend
from midp.jvm.runtime.program import Program
from midp.jvm.suite import open_program


@dataclass(frozen=True)
class JarOpener:
    """Call it for a new back end. A pickle of it has the jar's path and hash, and not the jar."""

    program: Program
    path: Path
    midlet: str
    watch: tuple[str, ...]

    def __call__(self) -> JarBackend:
        return JarBackend(self.program, self.path, self.midlet, self.watch)

    def __reduce__(self) -> tuple[Any, ...]:
        jar = portable_path(self.path)
        return _reopen, (jar, self.program.jar.digest, self.midlet, self.watch)


def _reopen(jar: str | Path, digest: str, midlet: str, watch: tuple[str, ...]) -> JarOpener:
    path = find_again(jar)
    program = open_program(path)
    if program.jar.digest != digest:
        raise InputError(f"{path} has changed since the game was pickled")
    return JarOpener(program, path, midlet, watch)
