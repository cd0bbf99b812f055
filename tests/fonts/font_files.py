"""Tiny font files of every kind, and a game that writes with them."""

import io
import struct

import numpy as np
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTCollection, TTFont
from fontTools.ttLib.tables.DefaultTable import DefaultTable

HAN = "一二三四五六七八九十国"


def pattern(char, size, salt=0):
    """A square of noise in a frame, which differs for each character and salt."""
    bits = np.ones((size, size), np.uint8)
    bits[1:-1, 1:-1] = np.random.RandomState(ord(char) + salt).randint(0, 2, (size - 2, size - 2))
    return bits


def hex_font(chars=HAN, salt=0):
    lines = (f"{ord(c):04X}:{np.packbits(pattern(c, 16, salt)).tobytes().hex()}\n" for c in chars)
    return "".join(lines).encode()


def bdf_font(chars=HAN, size=12):
    """Each glyph is `pattern(char, size - 1)`, and reaches one pixel below the baseline."""
    lines = ["STARTFONT 2.1"]
    for char in chars:
        rows = [row.tobytes().hex() for row in np.packbits(pattern(char, size - 1), axis=1)]
        lines += ["STARTCHAR c", f"ENCODING {ord(char)}", f"DWIDTH {size} 0"]
        lines += [f"BBX {size - 1} {size - 1} 0 -1", "BITMAP", *rows, "ENDCHAR"]
    return "\n".join([*lines, "ENDFONT\n"]).encode()


def pcf_font(chars=HAN, size=12, layout=0xE, compressed=True, registry="ISO10646", code=ord):
    """The glyphs of `bdf_font`. `layout` has the bits for padding, byte and bit order, and unit."""
    order = ">" if layout & 4 else "<"

    def pack(fields, *values):
        return struct.pack(order + fields, *values)

    strings = f"PIXEL_SIZE\0CHARSET_REGISTRY\0{registry}\0".encode()
    properties = pack("IIBIIBI2xI", 2, 0, 0, size, 11, 1, 28, len(strings)) + strings
    measures, count = (0, size - 1, size, size - 2, 1), len(chars)
    if compressed:
        metrics = pack("H", count) + bytes(value + 128 for value in measures) * count
    else:
        metrics = pack("I", count) + pack("6h", *measures, 0) * count
    images = []
    for char in chars:
        bits = np.pad(pattern(char, size - 1), ((0, 0), (0, (1 - size) % (8 << (layout & 3)))))
        packed = np.packbits(bits, bitorder="big" if layout & 8 else "little")
        if bool(layout & 4) != bool(layout & 8):
            packed = packed.reshape(-1, 1 << (layout >> 4))[:, ::-1]
        images.append(packed.tobytes())
    offsets = [index * len(images[0]) for index in range(count)]
    bitmaps = pack(f"{count + 1}I16x", count, *offsets) + b"".join(images)
    codes = list(map(code, chars))
    first, last = min(codes) >> 8, max(codes) >> 8
    indices = np.full((last + 1 - first) * 256, 0xFFFF, order + "u2")
    indices[np.array(codes) - first * 256] = range(count)
    encodings = pack("5H", 0, 255, first, last, codes[0]) + indices.tobytes()
    contents, body = b"\1fcp\4\0\0\0", b""
    for kind, table in {1: properties, 4: metrics, 32: encodings, 8: bitmaps}.items():
        form = layout | (0x100 if kind == 4 and compressed else 0)
        contents += struct.pack("<4I", kind, form, len(table) + 4, 72 + len(body))
        body += struct.pack("<I", form) + table
    return contents + body


def outline_font(chars=HAN, cff=False, strike=0, family="Test", top=750):
    """Every glyph, .notdef too, is a square half an em wide. "H" stands on the baseline.

    With `strike`, there are also bitmaps of that size, as in `bdf_font`.
    """
    names = [".notdef", *(f"u{ord(char):X}" for char in chars)]
    glyphs, builder = {}, FontBuilder(1000, isTTF=not cff)
    for name in names:
        pen = T2CharStringPen(1000, None) if cff else TTGlyphPen(None)
        high = 500 if name == "u48" else top
        if name != "u20":
            pen.moveTo((250, high - 500))
            for corner in (250, high), (750, high), (750, high - 500):
                pen.lineTo(corner)
            pen.closePath()
        glyphs[name] = pen.getCharString() if cff else pen.glyph()
    builder.setupGlyphOrder(names)
    builder.setupCharacterMap(dict(zip(map(ord, chars), names[1:], strict=True)))
    builder.setupCFF(family, {}, glyphs, {}) if cff else builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(dict.fromkeys(names, (1000, 250)))
    builder.setupHorizontalHeader(ascent=875, descent=-125)
    builder.setupNameTable({"familyName": family, "styleName": "Regular"})
    builder.setupOS2()
    builder.setupPost()
    for tag, data in _strike_tables(chars, strike).items() if strike else ():
        builder.font[tag] = DefaultTable(tag)
        builder.font[tag].data = data
    builder.save(file := io.BytesIO())
    return file.getvalue()


def _strike_tables(chars, size):
    """One strike, with an index of format 1 and images of format 1."""
    metrics, count = bytes([size - 1, size - 1, 0, size - 2, size]), len(chars)
    images = [metrics + np.packbits(pattern(c, size - 1), axis=1).tobytes() for c in chars]
    offsets = [index * len(images[0]) for index in range(count + 1)]
    index = struct.pack(f">HHIHHI{count + 1}I", 1, count, 8, 1, 1, 4, *offsets)
    line = struct.pack(">bbB9x", size - 2, -2, size)
    record = struct.pack(
        ">4I12s12sHH4B", 56, len(index), 1, 0, line, line, 1, count, size, size, 1, 1
    )
    version = b"\0\2\0\0"
    return {"EBLC": version + b"\0\0\0\1" + record + index, "EBDT": version + b"".join(images)}


def collection(*fonts):
    fonts_file = TTCollection()
    fonts_file.fonts = [TTFont(io.BytesIO(font)) for font in fonts]
    fonts_file.save(file := io.BytesIO())
    return file.getvalue()


def install(monkeypatch, folder, files):
    """Make a new folder of these files the only place where fonts are installed."""
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    monkeypatch.setenv("MIDP_FONT_PATH", str(folder))


WRITER = """
from midp import Font, Game

class Writer(Game):
    \"\"\"Shows the numeral of the last digit pressed. 0 only measures one, and * raises.\"\"\"

    outcome = ("width",)

    def start(self):
        self.text, self.width = "一", Font.getDefaultFont().stringWidth("国")

    def keyPressed(self, code):
        if code == ord("0"):
            self.width += Font.getDefaultFont().stringWidth("十한")
        elif code == ord("*"):
            raise KeyError(Font.getDefaultFont().stringWidth("九"))
        else:
            self.text = "一二三四五六七八九"[code - ord("1")]

    def paint(self, g):
        g.setColor(0xFFFFFF)
        g.fillRect(0, 0, 99, 99)
        g.setColor(0)
        g.drawString(self.text, 0, 0, 0)

    def watch(self):
        return {"width": self.width}
"""
