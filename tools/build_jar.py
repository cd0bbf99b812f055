"""Build a MIDlet's jar from a folder of Java sources, resources and META-INF/MANIFEST.MF.

    python -m tools.build_jar SOURCE_FOLDER OUT.jar

It needs Eclipse's compiler, `ecj`, which still writes the class files that phones read. The MIDP
classes to compile against are made from our own library's declarations.
"""

import argparse
import io
import subprocess
import tempfile
import zipfile
from collections.abc import Mapping
from functools import cache
from importlib import import_module
from pathlib import Path

from midp.jvm.analysis.resolution import PROTECTED
from midp.jvm.formats.classfile import ABSTRACT, FINAL, NATIVE, PUBLIC
from midp.jvm.runtime.declare import DECLARATIONS, install
from midp.jvm.runtime.signatures import class_named
from midp.util.files import write_atomic
from tools.class_writer import ClassWriter


class CompileError(Exception):
    """The Java source did not compile. The message is ecj's output."""


def pack(entries: Mapping[str, bytes]) -> bytes:
    """A jar whose bytes depend on nothing but its entries."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, data in entries.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return file.getvalue()


def _stub(name: str) -> bytes:
    """A class file that declares a library class's members, with no code."""
    declared = DECLARATIONS[name]
    writer = ClassWriter(name, declared.parent, declared.interfaces, PUBLIC | declared.flags)
    members = {(each.signature.name, each.signature.descriptor): each for each in declared.members}
    for member in members.values():
        signature = member.signature
        flags = signature.flags if signature.flags & PROTECTED else signature.flags | PUBLIC
        if signature.parameters is None:
            held = member.implementation
            value = held if isinstance(held, int | float | str) else None
            flags |= 0 if isinstance(held, property) and held.fset else FINAL
            writer.field(flags, signature.name, signature.descriptor, value)
        else:
            throws = [class_named(each) for each in signature.throws]
            flags |= 0 if flags & ABSTRACT else NATIVE
            writer.method(flags, signature.name, signature.descriptor, throws=throws)
    return bytes(writer)


@cache
def stubs() -> bytes:
    """A jar of stubs for the library's classes outside `java.*`, which the JDK lacks."""
    import_module("midp.jvm.library")
    install()
    return pack({f"{name}.class": _stub(name) for name in DECLARATIONS if name[:5] != "java/"})


def _for_cldc(class_file: bytes) -> bytes:
    """The JDK declares the data streams' fields `in` and `out` in superclasses that CLDC lacks."""
    for kind in (b"InputStream", b"OutputStream"):
        old, new = (b"java/io/" + prefix + kind for prefix in (b"Filter", b"Data"))
        class_file = class_file.replace(len(old).to_bytes(2) + old, len(new).to_bytes(2) + new)
    return class_file


def compile_java(sources: list[Path], out: Path) -> dict[str, bytes]:
    """Compile into the folder `out`, and give the class files by their names in a jar."""
    with tempfile.TemporaryDirectory() as folder:
        library = Path(folder, "midp.jar")
        library.write_bytes(stubs())
        language = ["-source", "1.3", "-target", "1.1", "-encoding", "UTF-8"]
        command = ["ecj", *language, "-nowarn", "-cp", library, "-d", out, *sources]
        done = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    if done.returncode:
        raise CompileError(done.stdout + done.stderr)
    files = sorted(out.rglob("*.class"))
    return {file.relative_to(out).as_posix(): _for_cldc(file.read_bytes()) for file in files}


def build(source: Path) -> bytes:
    """A jar of the folder's compiled Java sources and all its other files."""
    files = sorted(file for file in source.rglob("*") if file.is_file())
    others = [file for file in files if file.suffix != ".java"]
    with tempfile.TemporaryDirectory() as out:
        classes = compile_java([file for file in files if file.suffix == ".java"], Path(out))
    return pack(
        {file.relative_to(source).as_posix(): file.read_bytes() for file in others} | classes
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Build a MIDlet's jar with ecj.")
    parser.add_argument("source", type=Path)
    parser.add_argument("jar", type=Path)
    arguments = parser.parse_args()
    try:
        write_atomic(arguments.jar, build(arguments.source))
    except CompileError as error:
        parser.exit(1, str(error))


if __name__ == "__main__":
    main()
