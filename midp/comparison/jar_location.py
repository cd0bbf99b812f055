"""Finding which line of a jar is running: "Ship.java:15", or without line numbers "a.b(I)V@37"."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path
from types import FrameType
from typing import Any

from midp.comparison.source_location import NOWHERE, Call, SourceLocation, SourceLocator
from midp.jvm.analysis.resolution import Unresolved
from midp.jvm.backend import JarBackend
from midp.jvm.formats.classfile import MemberRef, java_name

_SOURCE_FOLDERS = (".", "src", "../src")  # relative to the jar
_GRAPHICS = "Ljavax/microedition/lcdui/Graphics;"


class JarLocator(SourceLocator):
    def __init__(self, backend: JarBackend, folder: Path) -> None:
        super().__init__()
        self._backend, self._folder = backend, folder
        self._by_name: dict[str, SourceLocation] = {}  # Several methods may share one line.
        self.at = cache(self._at)

    def _belongs_to_game(self, frame: FrameType) -> bool:
        return self._backend.instruction_at(frame) is not None

    def _location(self, frame: FrameType) -> SourceLocation:
        instruction = self._backend.instruction_at(frame)
        return self.at(*instruction) if instruction else NOWHERE

    def find_call(self, frame: FrameType) -> SourceLocation:
        return next((call.location for call in self.stack(frame)), NOWHERE)

    def uncaught_at(self, error: Mapping[str, Any]) -> str | None:
        return next((self.at(*call).where for call in self._backend.trace_of(error)), None)

    def stack(self, frame: FrameType | None) -> Iterator[Call]:
        for method, pc in self._backend.java_stack(frame) if frame else ():
            yield Call(self.at(method, pc), method.owner, _GRAPHICS in method.descriptor)

    def _at(self, method: MemberRef, pc: int) -> SourceLocation:
        """The location of an offset in a method."""
        name = f"{java_name(method.owner)}.{method.name}"
        starts = [entry for entry in self._backend.program.method(method).lines if entry[0] <= pc]
        if not starts:
            name += method.descriptor
            return SourceLocation(f"{name}@{pc}", "", pc)
        line, (package, file) = max(starts, key=lambda it: it[0])[1], self._file_of(method.owner)
        where = (
            f"{package}/{file}:{line}" if package and file in self._ambiguous else f"{file}:{line}"
        )
        location = SourceLocation(where, self._source_path(package, file), line, f"in {name}")
        return self._by_name.setdefault(where, location)

    def _file_of(self, class_name: str) -> tuple[str, str]:
        """The package and the source file of a class. Obfuscators remove or replace the latter."""
        package, _, simple = class_name.rpartition("/")
        file = self._backend.program.class_file(class_name).source_file
        is_genuine = file.endswith(".java") and file.removesuffix(".java").isidentifier()
        return package, file if is_genuine else simple.partition("$")[0] + ".java"

    @cached_property
    def _ambiguous(self) -> set[str]:
        """The names of source files that several packages have."""
        files = set()
        for name in self._backend.program.jar.class_names:
            with suppress(Unresolved):
                files.add(self._file_of(name))
        return {file for file, count in Counter(file for _, file in files).items() if count > 1}

    def _source_path(self, package: str, file: str) -> str:
        """Where the source is, if it lies near the jar. A jar's names cannot lead elsewhere."""
        parts = package.split("/") if package else []
        if all(part.isidentifier() for part in (*parts, file.removesuffix(".java"))):
            for folder in _SOURCE_FOLDERS:
                with suppress(OSError):
                    if (path := self._folder.joinpath(folder, *parts, file)).is_file():
                        return str(path)
        return ""
