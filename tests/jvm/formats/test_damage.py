"""Damage that phones put up with: in the archive, and in a class's debugging tables."""

import io
import random
import struct
import zipfile

import pytest

from midp import Emulator
from midp.errors import InputError, IOException
from midp.jvm.formats.archive import UnreadableFile, unpack
from midp.jvm.formats.classfile import ClassFormatError, parse_class
from midp.jvm.formats.jar import read_jar
from tests.jvm.assembly import saying
from tools.build_jar import pack

INNER = pack({"Main.class": b"another game", "inner.txt": b"inner"})
FILES = {
    "Main.class": saying("Main", "ran"),
    "zeros.bin": bytes(12),
    "empty": b"",
    "spare.txt": b"never opened " * 9,
    "inner.zip": INNER,
    "r/a.bin": random.Random(1).randbytes(9000),
}
LOCAL = {"flags": 6, "method": 8, "checksum": 14, "packed": 18, "size": 22, "name": 30}
CENTRAL = {"flags": 8, "method": 10, "checksum": 16, "packed": 20, "size": 24, "offset": 42}
CENTRAL["name"] = 46
HUGE = b"\xf0\xff\xff\x7f"


class Pipe(io.BytesIO):
    """zipfile writes data descriptors to a file that cannot seek."""

    def seek(self, *_):
        raise OSError


def archive(method=zipfile.ZIP_DEFLATED, file_type=io.BytesIO, files=FILES):
    file = file_type()
    with zipfile.ZipFile(file, "w", method) as writer:
        for name, data in files.items():
            writer.writestr(name, data)
    return file.getvalue()


def patched(data, name, headers=(LOCAL, CENTRAL), **fields):
    """The archive with fields of one file's headers overwritten."""
    result, name = bytearray(data), name.encode()
    for header in headers:
        start = (data.index if header is LOCAL else data.rindex)(name) - header["name"]
        for field, value in fields.items():
            at = start + header[field.removeprefix("new_")]
            result[at : at + len(value)] = value
    return bytes(result)


def directory_start(data):
    return struct.unpack_from("<I", data, len(data) - 6)[0]


def without_directory(data):
    return data[: directory_start(data)]


BROKEN_DIRECTORIES = {
    "missing": without_directory,
    "cut in a record": lambda data: data[: directory_start(data) + 70],
    "cut in the end record": lambda data: data[:-9],
    "zeroed": lambda data: without_directory(data) + bytes(300) + data[-22:],
    "too small": lambda data: data[:-10] + b"\7\0\0\0" + data[-6:],
    "of no size": lambda data: data[:-10] + bytes(4) + data[-6:],
    "in the wrong place": lambda data: data[:-6] + b"\5\0\0\0\0\0",
    "with a wrong offset": lambda data: patched(data, "r/a.bin", [CENTRAL], offset=HUGE),
    "with a wrong size": lambda data: patched(data, "r/a.bin", [CENTRAL], size=HUGE),
    "with a wrong checksum": lambda data: patched(data, "r/a.bin", [CENTRAL], checksum=b"oops"),
    "after junk": lambda data: b"junk PK\3\4" + bytes(40) + without_directory(data),
    "before junk": lambda data: data + b"junk PK\5\6 and more junk than a record holds",
}


@pytest.mark.parametrize("fault", BROKEN_DIRECTORIES)
def test_every_file_is_found_without_a_good_directory(fault):
    for method in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        for file_type in (io.BytesIO, Pipe):
            entries, damage = unpack(BROKEN_DIRECTORIES[fault](archive(method, file_type)), "a")
            assert entries == FILES, (method, file_type)
            assert len(damage) == 1 and damage[0].startswith("the zip directory is")


@pytest.mark.parametrize("method", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED])
def test_data_descriptors_need_no_signature(method):
    data = without_directory(archive(method, Pipe)).replace(b"PK\7\x08", b"")
    assert unpack(data, "a").entries == FILES


def test_a_sound_archive_has_no_damage_whatever_its_counts_and_local_figures():
    data = patched(archive(), "r/a.bin", [LOCAL], checksum=b"oops", size=HUGE, packed=HUGE)
    assert unpack(data[:-14] + b"\x63\0\x63\0" + data[-10:], "a") == (FILES, ())
    assert unpack(data[:-9], "a").entries == FILES  # by what is left of the directory


def test_the_first_name_may_have_lost_bytes():
    assert unpack(archive().replace(b"Main.class", b"Main.cla", 1), "a").entries == FILES


BAD_ENTRIES = {
    "checksum": ({"checksum": b"oops"}, "'spare.txt' cannot be read"),
    "size": ({"size": HUGE}, "wrong about 'spare.txt'"),
    "both sizes": ({"size": HUGE, "packed": HUGE}, "wrong about 'spare.txt'"),
    "method": ({"method": b"\x63", "checksum": b"oops"}, "no phone read"),
    "encryption": ({"flags": b"\1", "checksum": b"oops"}, "is encrypted"),
    "undecodable name": ({"flags": b"\0\x08", "new_name": b"\xff\xfe"}, "directory is broken"),
    "folder": ({"new_name": b"sparetxt/"}, "the folder 'sparetxt/' holds data"),
    "duplicate": ({"new_name": b"inner.zip"}, "'inner.zip' is in the archive 2 times"),
    "two names": ({"new_name": b"x", "headers": [LOCAL]}, "is named 'xpare.txt' in its local"),
}


@pytest.mark.parametrize("fault", BAD_ENTRIES)
def test_a_bad_entry_does_not_stop_the_jar(tmp_path, fault):
    fields, sentence = BAD_ENTRIES[fault]
    others = {name: data for name, data in FILES.items() if name != "spare.txt"}
    for method in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        data = patched(archive(method), "spare.txt", **fields)
        (tmp_path / "game.jar").write_bytes(data)
        jar = read_jar(tmp_path / "game.jar")
        assert others.items() <= jar.entries.items()
        assert len(jar.damage) == 1 and sentence in jar.damage[0]
        assert others.items() <= unpack(without_directory(data), "a").entries.items()
    emulator = Emulator(tmp_path / "game.jar", screen="8x8")
    emulator.step()
    assert emulator.console == ["ran"]


def test_a_download_that_stops_inside_a_file_loses_only_that_file(tmp_path):
    for method in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        (tmp_path / "game.jar").write_bytes(without_directory(archive(method))[:-100])
        jar = read_jar(tmp_path / "game.jar")
        assert jar.entries == FILES | {"r/a.bin": b""} and jar.resource("/empty") == b""
        with pytest.raises(IOException, match=r"'/R/a\.bin' is cut short"):
            jar.resource("/R/a.bin")


def test_an_archive_inside_a_damaged_file_replaces_nothing():
    data = archive(zipfile.ZIP_STORED)
    entries = unpack(data[: data.index(INNER) + len(INNER) - 30], "a").entries
    assert entries["Main.class"] == FILES["Main.class"]
    assert isinstance(entries["inner.zip"], UnreadableFile)


OPENER = """
public class Opener extends App {
    protected void startApp() {
        try { getClass().getResourceAsStream("/a.bin").read(); } catch (IOException e) { say(e); }
        try { Image.createImage("/a.bin"); } catch (IOException e) { say(e); }
        try { new Spare(); } catch (Error e) { say(e); }
    }
}
class Spare {}
class Second extends App { protected void startApp() { say("second"); } }
"""


def test_opening_an_unreadable_entry_throws_in_the_game(tmp_path, midlet, cli):
    manifest = "MIDlet-1: One, , Opener\nMIDlet-2: Two, , Second"
    data = midlet(OPENER, {"a.bin": b"data"}, manifest).read_bytes()
    for name in ("a.bin", "Spare.class"):
        data = patched(data, name, checksum=b"oops")
    (tmp_path / "game.jar").write_bytes(data)
    emulator = Emulator(tmp_path / "game.jar")
    emulator.step(3)
    kinds = [line.partition(":")[0] for line in emulator.console]
    assert kinds == ["java.io.IOException"] * 2 + ["java.lang.ClassFormatError"]
    assert all("does not match its checksum" in line for line in emulator.console)

    (tmp_path / "game.jar").write_bytes(patched(data, "Opener.class", checksum=b"oops"))
    status, _, error = cli("run", "game.jar")
    assert (status, error.count("\n")) == (2, 1) and "cannot start: Opener is malformed" in error
    assert "| second" in cli("run", "game.jar", "--midlet", 2, "--frames", 1).out


def test_a_jar_that_has_lost_its_midlet_is_called_damaged(tmp_path, cli):
    data = archive(files=dict(reversed(FILES.items())))
    (tmp_path / "game.jar").write_bytes(data[:5000])
    assert "is damaged, and has no MIDlet: 'r/a.bin' cannot be read" in cli("run", "game.jar").err


def test_the_limits_hold_without_a_directory():
    bomb, many = pack({"zeros": bytes(65 << 20)}), dict.fromkeys(map(str, range(20_001)), b"")
    stream = b"PK\3\4\0\0\x08" + bytes(19) + b"\1\0\0\0a"  # stored, of unknown size
    for limit, data in (
        ("64 MB", without_directory(bomb)),
        ("64 MB", patched(bomb, "zeros", size=b"\1\0\0\0")),
        ("64 MB", stream * 10_000),
        ("20,000 files", without_directory(pack(many))),
        ("64 deep", without_directory(pack({"a/" * 99 + "b": b""}))),
    ):
        with pytest.raises(InputError, match=limit):
            unpack(data, "a")


def test_records_that_share_their_data_count_towards_the_limit():
    data = pack({"zeros": bytes(1 << 20)})
    records = data[directory_start(data) : -22] * 65
    end = data[-22:-10] + struct.pack("<I", len(records)) + data[-6:]
    with pytest.raises(InputError, match="64 MB"):
        unpack(without_directory(data) + records + end, "a")


def class_with(in_code=b"\0\0", in_method=b"", in_class=b"\0\0", code_name=6):
    """A class with one method. Constants 7 to 11 are the names of debugging tables."""
    texts = "A java/lang/Object f Code LineNumberTable LocalVariableTable StackMap SourceFile"
    constants = [b"\1" + struct.pack(">H", len(it)) + it for it in texts.encode().split()]
    constants[2:2] = [b"\7\0\1", b"\7\0\2"]
    constants += [b"\1\0\x0cInnerClasses", b"\1\0\3()V"]
    code = attribute(code_name, b"\0\1\0\1\0\0\0\1\xb1\0\0" + in_code)
    method = struct.pack(">4H", 1, 5, 12, 1 + bool(in_method)) + in_method + code
    head = b"\xca\xfe\xba\xbe\0\3\0\x2d\0\x0d" + b"".join(constants)
    return head + struct.pack(">6H", 1, 3, 4, 0, 0, 1) + method + in_class


def attribute(name, body, length=None):
    return struct.pack(">HI", name, len(body) if length is None else length) + body


def test_broken_debugging_tables_are_ignored():
    def method(**parts):
        return parse_class(class_with(**parts)).methods["f", "()V"]

    lines = attribute(7, b"\0\1\0\0\0\x2a")
    assert method(in_code=b"\0\2" + attribute(999, b"x") + lines).lines == ((0, 42),)
    for name in (0, 3, 7, 8, 9, 10, 11, 999):
        for body in (b"", b"\xff", b"\0\x09\xff\xff"):
            assert method(in_method=attribute(name, body)).code == b"\xb1"
            for table in (attribute(name, body), attribute(name, body, 1 << 30)):
                for count in (b"\0\1", b"\xff\xff"):
                    found = method(in_code=count + table, in_class=count + table)
                    assert (found.code, found.lines) == (b"\xb1", ())
    with pytest.raises(ClassFormatError, match="code is missing"):
        method(code_name=999)
