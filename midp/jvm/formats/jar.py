"""A jar, unpacked into memory. Entry names are only dictionary keys, never paths on the host."""

import hashlib
import io
import posixpath
import struct
import zipfile
import zlib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from urllib.parse import unquote

from midp.errors import InputError
from midp.jvm.formats import manifest
from midp.util.files import StrPath, read_bytes

JAR_LIMIT = 32 << 20
UNPACKED_LIMIT = 64 << 20
ENTRY_LIMIT = 20_000
FOLDER_DEPTH_LIMIT = 64

_END_RECORD = b"PK\x05\x06"
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, struct.error, EOFError, ValueError, OverflowError)


@dataclass(eq=False)
class Jar:
    """A jar's files by name, and the attributes of its manifest and .jad."""

    path: Path
    entries: dict[str, bytes]
    attributes: dict[str, str]
    digest: str  # the SHA-256 of all that the game can see: the archive, and the .jad's attributes

    @cached_property
    def _lower_case_entries(self) -> dict[str, bytes]:
        return {name.lower(): data for name, data in reversed(self.entries.items())}

    @property
    def class_names(self) -> list[str]:
        return [name[:-6] for name in self.entries if name.endswith(".class")]

    def resource(self, name: str, package: str = "") -> bytes | None:
        """A resource's bytes, or None. Unless `name` starts with a slash, `package` is tried first.

        If there is no exact match, letter case is ignored: many games were only tested on Windows.
        """
        folders = ("",) if name.startswith("/") else (package, "")
        paths = [_normalise(f"{folder}/{name}") for folder in folders]
        for path in paths:
            if path in self.entries:
                return self.entries[path]
        folded = (self._lower_case_entries.get(path.lower()) for path in paths)
        return next((data for data in folded if data is not None), None)


def _normalise(name: str) -> str:
    return posixpath.normpath("/" + name.replace("\\", "/")).lstrip("/")


def read_jar(path: StrPath) -> Jar:
    """Open a .jar, with the .jad of the same name if there is one, or a .jad and its jar."""
    path = Path(path)
    if path.suffix.lower() == ".jad":
        jad_attributes = read_jad(path)
        path = find_jar_for_jad(path, jad_attributes)
    else:
        jads = (path.with_suffix(suffix) for suffix in (".jad", ".JAD") if path.name)
        jad_attributes = next((read_jad(jad) for jad in jads if jad.is_file()), {})
    data = read_bytes(path, JAR_LIMIT)
    entries = unpack(data, path.name)
    text = next((v for k, v in entries.items() if k.upper() == "META-INF/MANIFEST.MF"), b"")
    attributes = manifest.parse_attributes(text[: manifest.SIZE_LIMIT]) | jad_attributes
    digest = hashlib.sha256(data)
    if jad_attributes:
        digest.update(ascii(sorted(jad_attributes.items())).encode())
    return Jar(path, entries, attributes, digest.hexdigest())


def read_jad(path: Path) -> dict[str, str]:
    """The attributes in a .jad file."""
    return manifest.parse_attributes(read_bytes(path, manifest.SIZE_LIMIT))


def find_jar_for_jad(jad: Path, attributes: dict[str, str]) -> Path:
    """The jar in a .jad's folder. Only the file name in its URL is used: nothing is downloaded."""
    url = manifest.look_up(attributes, "MIDlet-Jar-URL") or ""
    named = _normalise(unquote(url.partition("?")[0])).rpartition("/")[2].lower()
    jars = {file.name.lower(): file for file in sorted(jad.parent.glob("*.[jJ][aA][rR]"))}
    for name in (named, f"{jad.stem}.jar".lower()):
        if name in jars:
            return jars[name]
    raise InputError(f"{jad} only describes a game: put its .jar in the same folder")


def unpack(data: bytes, title: str) -> dict[str, bytes]:
    """The files of a zip archive by name, leaving nested archives packed. `title` is for errors."""
    # Downloads often end in padding, and zipfile looks for the directory only near the end.
    end = data.rfind(_END_RECORD)
    if end < 0:
        problem = "is cut short" if data.startswith(b"PK") else "is not a jar (a zip archive)"
        raise InputError(f"{title} {problem}")
    try:
        with zipfile.ZipFile(io.BytesIO(data[: end + 20] + b"\0\0")) as archive:
            files = [file for file in archive.infolist() if not file.filename.endswith("/")]
        _check_limits(files, title)
        return {_normalise(file.filename): _inflate(data, file) for file in files}
    except InputError:
        raise
    except (*_ZIP_ERRORS, NotImplementedError) as error:
        raise InputError(f"{title} is damaged: {ascii(str(error))[1:-1][:100]}") from None


def _check_limits(files: list[zipfile.ZipInfo], title: str) -> None:
    if len(files) > ENTRY_LIMIT:
        raise InputError(f"{title} has more than the limit of {ENTRY_LIMIT:,} files")
    if sum(max(file.file_size, file.compress_size) for file in files) > UNPACKED_LIMIT:
        raise InputError(f"{title} unpacks to more than the limit of {UNPACKED_LIMIT >> 20} MB")
    if any(file.filename.count("/") > FOLDER_DEPTH_LIMIT for file in files):
        raise InputError(f"{title} nests folders more than {FOLDER_DEPTH_LIMIT} deep")


def _inflate(data: bytes, file: zipfile.ZipInfo) -> bytes:
    """Unpack at most the declared size. Like phones, trust the central directory's figures."""
    if file.flag_bits & 1 or file.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError(f"{file.filename} is encrypted, or packed in a way that no phone read")
    name_length, extra_length = struct.unpack_from("<HH", data, max(file.header_offset, 0) + 26)
    start = file.header_offset + 30 + name_length + extra_length
    content = data[start : start + file.compress_size]
    if file.compress_type == zipfile.ZIP_DEFLATED:
        content = zlib.decompressobj(-zlib.MAX_WBITS).decompress(content, file.file_size + 1)
    if len(content) != file.file_size or zlib.crc32(content) != file.CRC:
        raise ValueError(f"{file.filename} does not match its checksum")
    return content
