"""A jar, unpacked into memory. Entry names are only dictionary keys, never paths on the host."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from pathlib import Path
from urllib.parse import unquote

from midp.errors import InputError, IOException, quoted
from midp.jvm.formats import manifest
from midp.jvm.formats.archive import UnreadableFile, normalise, unpack
from midp.util.files import StrPath, read_bytes

JAR_LIMIT = 32 << 20


@dataclass(eq=False)
class Jar:
    """A jar's files by name, and the attributes of its manifest and .jad."""

    path: Path
    entries: dict[str, bytes]  # A file that could not be unpacked is an UnreadableFile.
    attributes: dict[str, str]
    digest: str  # the SHA-256 of all that the game can see: the archive, and the .jad's attributes
    damage: tuple[str, ...] = ()  # a sentence for each thing that is wrong with the archive
    attribute_files: tuple[bytes, ...] = ()  # the manifest and the .jad, undecoded

    @cached_property
    def readable_attributes(self) -> dict[str, str]:
        """`attributes` with legacy encodings guessed. They are for people, and never for a game."""
        files = map(manifest.readable_attributes, self.attribute_files)
        return {name: value for file in files for name, value in file.items()}

    @cached_property
    def _lower_case_entries(self) -> dict[str, bytes]:
        return {name.lower(): data for name, data in reversed(self.entries.items())}

    @property
    def class_names(self) -> list[str]:
        return [name[:-6] for name in self.entries if name.endswith(".class")]

    def resource(self, name: str, package: str = "") -> bytes | None:
        """A resource's bytes, or None. Unless `name` starts with a slash, `package` is tried first.

        If there is no exact match, letter case is ignored: many games were only tested on Windows.
        Raises IOException if the file is there, but could not be unpacked.
        """
        folders = ("",) if name.startswith("/") else (package, "")
        paths = [normalise(f"{folder}/{name}") for folder in folders]
        exact = (self.entries.get(path) for path in paths)
        folded = (self._lower_case_entries.get(path.lower()) for path in paths)
        data = next((data for data in chain(exact, folded) if data is not None), None)
        if isinstance(data, UnreadableFile):
            raise IOException(f"the jar's file {quoted(name)} {data.fault}")
        return data


def read_jar(path: StrPath) -> Jar:
    """Open a .jar, with the .jad of the same name if there is one, or a .jad and its jar."""
    path = Path(path)
    if path.suffix.lower() == ".jad":
        jad_text = read_bytes(path, manifest.SIZE_LIMIT)
        path = find_jar_for_jad(path, manifest.parse_attributes(jad_text))
    else:
        jads = (path.with_suffix(suffix) for suffix in (".jad", ".JAD") if path.name)
        jad_text = next((read_bytes(it, manifest.SIZE_LIMIT) for it in jads if it.is_file()), b"")
    data = read_bytes(path, JAR_LIMIT)
    entries, damage = unpack(data, path.name)
    text = next((v for k, v in entries.items() if k.upper() == "META-INF/MANIFEST.MF"), b"")
    text, jad_attributes = text[: manifest.SIZE_LIMIT], manifest.parse_attributes(jad_text)
    attributes = manifest.parse_attributes(text) | jad_attributes
    digest = hashlib.sha256(data)
    if jad_attributes:
        digest.update(ascii(sorted(jad_attributes.items())).encode())
    return Jar(path, entries, attributes, digest.hexdigest(), damage, (text, jad_text))


def read_jad(path: Path) -> dict[str, str]:
    """The attributes in a .jad file."""
    return manifest.parse_attributes(read_bytes(path, manifest.SIZE_LIMIT))


def find_jar_for_jad(jad: Path, attributes: dict[str, str]) -> Path:
    """The jar in a .jad's folder. Only the file name in its URL is used: nothing is downloaded."""
    url = manifest.look_up(attributes, "MIDlet-Jar-URL") or ""
    named = normalise(unquote(url.partition("?")[0])).rpartition("/")[2].lower()
    jars = {file.name.lower(): file for file in sorted(jad.parent.glob("*.[jJ][aA][rR]"))}
    for name in (named, f"{jad.stem}.jar".lower()):
        if name in jars:
            return jars[name]
    raise InputError(f"{jad} only describes a game: put its .jar in the same folder")
