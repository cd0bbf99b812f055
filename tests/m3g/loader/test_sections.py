import zlib

import pytest

from tests.m3g.loader.loading import load, only, refusal
from tools.m3g_writer import IDENTIFIER, chunk, header, m3g_file, raw_section, section

CONTROLLER = chunk(1, bytes(36))
PLAIN, PACKED = section(CONTROLLER), zlib.compress(CONTROLLER)
SIZE = len(m3g_file(PLAIN))


def with_header(first, *rest):
    return IDENTIFIER + section(first) + b"".join(rest)


def test_a_file_spelt_out_from_the_format():
    first = bytes.fromhex("00 1E000000 11000000  00 0C000000 0100 00 5B000000 5B000000 00")
    second = bytes.fromhex("00 31000000 24000000  07 1F000000 2A000000 00000000 01000000")
    second += bytes.fromhex("05000000 03000000 616263  102030 50 0000003F")
    sections = [each + zlib.adler32(each).to_bytes(4, "little") for each in (first, second)]
    fog = only(b"\xabJSR184\xbb\r\n\x1a\n" + b"".join(sections))
    assert (fog.getUserID(), fog.getUserObject()) == (42, {5: b"abc"})
    assert (fog.getColor(), fog.getDensity()) == (0x10_2030, 0.5)


def test_sections_of_every_kind():
    empty = section(b""), section(b"", True), raw_section(1, 0, b"")
    assert len(load(m3g_file(PLAIN, *empty, section(CONTROLLER * 2, True)))) == 3


def test_references_cross_sections(file):
    file.group([file.light()])
    sections = [section(chunk(*each), at == 0) for at, each in enumerate(file.objects)]
    assert only(m3g_file(*sections)).getChildCount() == 1


@pytest.mark.parametrize(
    "data",
    [
        pytest.param(m3g_file(PLAIN) + PLAIN + b"more", id="bytes after the end"),
        pytest.param(with_header(header(SIZE + 12), PLAIN), id="a size that is a little too large"),
        pytest.param(with_header(header(SIZE + 3), PLAIN, PLAIN), id="that, and more bytes"),
        pytest.param(m3g_file(PLAIN, external=True), id="no references after all"),
        pytest.param(with_header(header(SIZE, version=(1, 1)), PLAIN), id="version 1.1"),
        pytest.param(with_header(header(SIZE)[:-5] + b"\xa9 Foo", PLAIN), id="a bad author"),
        pytest.param(with_header(header(SIZE - 13) + CONTROLLER), id="only one section"),
        pytest.param(m3g_file(raw_section(1, 41, PACKED + b"\0\0")), id="a padded stream"),
        pytest.param(m3g_file(raw_section(1, 41, PACKED[:-4])), id="a stream without its end"),
    ],
)
def test_harmless_departures(data):
    assert only(data)


DAMAGE = [
    (b"", "it is not an M3G file or an image"),
    (m3g_file(PLAIN).replace(b"\r\n", b"\n"), "it is not an M3G file or an image"),
    (IDENTIFIER, "the section at byte 12: it is cut short"),
    (IDENTIFIER + PLAIN, "the header: it is missing"),
    (with_header(b"", PLAIN), "the header: it is missing"),
    (with_header(chunk(0, b"\1\0"), PLAIN), "the header: it is cut short"),
    (with_header(header(SIZE, version=(2, 0)), PLAIN), "the format's version is 2.0"),
    (with_header(header(SIZE - 1), PLAIN), f"ends the file at byte {SIZE - 1}, inside a section"),
    (m3g_file(PLAIN)[:-1], "the section at byte 46: it is cut short"),
    (with_header(header(SIZE + 13), PLAIN), f"should have {SIZE + 13} bytes, and has {SIZE}"),
    (m3g_file(), "it has no objects"),
    (m3g_file(section(header(0))), "object 2 (type 0): no scene object has this type"),
    (m3g_file(PLAIN, section(chunk(23, b""))), "object 3 (type 23): no scene object"),
    (m3g_file(PLAIN[:-1] + b"?"), "the section at byte 46: its checksum is wrong"),
    (m3g_file(b"\0\x0c\0\0\0" + PLAIN[5:]), "its length cannot be 12"),
    (m3g_file(b"\0\xff\xff\xff\xff" + PLAIN[5:]), "the section at byte 46: it is cut short"),
    (m3g_file(raw_section(2, 41, CONTROLLER)), "2 is not a compression scheme"),
    (m3g_file(raw_section(0, 40, CONTROLLER)), "do not take the 40 bytes"),
    (m3g_file(raw_section(1, 40, PACKED)), "do not take the 40 bytes"),
    (m3g_file(raw_section(1, 2**32 - 1, PACKED)), "do not take the 4294967295 bytes"),
    (m3g_file(raw_section(1, 41, PACKED[:5])), "do not take the 41 bytes"),
    (m3g_file(raw_section(1, 41, CONTROLLER)), "its compressed data is damaged"),
    (m3g_file(section(CONTROLLER + CONTROLLER[:-1])), "object at offset 41: it is cut short"),
    (m3g_file(section(chunk(1, bytes(35)))), "(AnimationController): it is cut short"),
    (m3g_file(section(chunk(1, bytes(38)))), "(AnimationController): 2 bytes are left over"),
]


@pytest.mark.parametrize(("data", "message"), DAMAGE, ids=[message for _, message in DAMAGE])
def test_damage(data, message):
    assert message in refusal(data)


def test_no_byte_can_change_or_be_lost_unnoticed():
    data = m3g_file(PLAIN, section(CONTROLLER, True))
    for at in range(len(data)):
        refusal(data[:at])
        refusal(data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :])
