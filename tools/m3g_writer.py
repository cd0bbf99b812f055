"""Writes .m3g files from plain values, for tests. It shares nothing with the loader.

    file = M3GWriter()
    positions = file.vertex_array([(0, 0, 0), (1, 0, 0), (0, 1, 0)])
    mesh = file.mesh(file.vertex_buffer(positions), [(file.strips(0, [3]), file.appearance())])
    camera = file.camera(translation=(0, 0, 5))
    file.world([mesh, camera], camera, user_id=1)
    data = bytes(file)

Each method adds an object and returns its index, by which later objects refer to it; 0 is null.
Enumerations are the API's numbers, and colours are 0xAARRGGBB. Further keywords are the data of the
base classes: see `_object3d`, `_transformable` and `_node`. Nothing is checked, so that a test can
write an invalid file.
"""

import struct
import zlib
from collections.abc import Iterable, Sequence
from typing import Any

Floats = Sequence[float]
Scaled = tuple[int, float, Floats]
"""A vertex array, its scale and its bias."""

IDENTIFIER = bytes.fromhex("AB 4A 53 52 31 38 34 BB 0D 0A 1A 0A")


def chunk(object_type: int, data: bytes) -> bytes:
    return _pack("BI", object_type, len(data)) + data


def section(objects: bytes, compressed: bool = False) -> bytes:
    return raw_section(compressed, len(objects), zlib.compress(objects) if compressed else objects)


def raw_section(scheme: int, uncompressed_length: int, stored: bytes) -> bytes:
    """A section with the right length and checksum, whatever else is wrong with it."""
    data = _pack("BII", scheme, len(stored) + 13, uncompressed_length) + stored
    return data + _pack("I", zlib.adler32(data))


def header(size: int, external: bool = False, version: Sequence[int] = (1, 0)) -> bytes:
    return chunk(0, _pack("BB?II", *version, external, size, size) + b"midp\0")


def m3g_file(*sections: bytes, external: bool = False) -> bytes:
    """The identifier and a header, followed by these sections."""
    rest = b"".join(sections)
    size = len(IDENTIFIER + section(header(0)) + rest)
    return IDENTIFIER + section(header(size, external)) + rest


class M3GWriter:
    """Builds one file, which is `bytes(writer)`. Add any external references first."""

    def __init__(self, compressed: bool = False) -> None:
        self.compressed = compressed
        self.objects: list[tuple[int, bytes]] = []  # the type and the data of each

    def __bytes__(self) -> bytes:
        chunks = [chunk(*each) for each in self.objects]
        leading = next((at for at, each in enumerate(chunks) if each[0] != 255), len(chunks))
        parts = b"".join(chunks[:leading]), b"".join(chunks[leading:])
        sections = [section(part, self.compressed) for part in parts if part]
        return m3g_file(*sections, external=leading > 0)

    def add(self, object_type: int, *data: bytes) -> int:
        self.objects.append((object_type, b"".join(data)))
        return len(self.objects) + 1

    def external(self, uri: str) -> int:
        return self.add(255, uri.encode(), b"\0")

    def controller(
        self,
        speed: float = 1,
        weight: float = 1,
        interval: Sequence[int] = (0, 0),
        sequence_time: float = 0,
        world_time: int = 0,
        **base: Any,
    ) -> int:
        data = _pack("ffiifi", speed, weight, *interval, sequence_time, world_time)
        return self.add(1, _object3d(**base), data)

    def track(self, sequence: int, controller: int, property: int, **base: Any) -> int:
        return self.add(2, _object3d(**base), _pack("III", sequence, controller, property))

    def keyframes(
        self,
        frames: Sequence[tuple[int, Floats]],
        duration: int,
        interpolation: int = 176,  # LINEAR
        repeat: int = 192,  # CONSTANT
        valid_range: Sequence[int] | None = None,
        encoding: int = 0,
        bias: Floats = (),
        scale: Floats = (),
        **base: Any,
    ) -> int:
        """A frame is a time and a value. In encodings 1 and 2, values are the quantised ints."""
        first, last = valid_range or (0, len(frames) - 1)
        data = _pack("BBBiii", interpolation, repeat, encoding, duration, first, last)
        data += _pack("II", len(frames[0][1]), len(frames)) + _run("f", [*bias, *scale])
        code = {1: "B", 2: "H"}.get(encoding, "f")
        keys = [_pack("i", time) + _run(code, value) for time, value in frames]
        return self.add(19, _object3d(**base), data, *keys)

    def appearance(
        self,
        layer: int = 0,
        compositing: int = 0,
        fog: int = 0,
        polygon: int = 0,
        material: int = 0,
        textures: Sequence[int] = (),
        **base: Any,
    ) -> int:
        data = _pack("bIIII", layer, compositing, fog, polygon, material)
        return self.add(3, _object3d(**base), data, _array("I", textures))

    def background(
        self,
        colour: int = 0,
        image: int = 0,
        modes: Sequence[int] = (32, 32),  # BORDER
        crop: Sequence[int] = (0, 0, 0, 0),
        clears_depth: int = True,
        clears_colour: int = True,
        **base: Any,
    ) -> int:
        data = _pack("IBB4iBB", image, *modes, *crop, clears_depth, clears_colour)
        return self.add(4, _object3d(**base), _rgba(colour), data)

    def compositing_mode(
        self,
        blending: int = 68,  # REPLACE
        alpha_threshold: int = 0,
        depth_offset: Floats = (0, 0),
        tests_depth: int = True,
        writes_depth: int = True,
        writes_colour: int = True,
        writes_alpha: int = True,
        **base: Any,
    ) -> int:
        """The threshold is from 0 to 255."""
        flags = bytes([tests_depth, writes_depth, writes_colour, writes_alpha])
        data = _pack("BBff", blending, alpha_threshold, *depth_offset)
        return self.add(6, _object3d(**base), flags, data)

    def fog(self, colour: int, mode: int, values: Floats, **base: Any) -> int:
        """`values` is the density, or the near and far distances."""
        return self.add(7, _object3d(**base), _rgb(colour), bytes([mode]), _run("f", values))

    def polygon_mode(
        self,
        culling: int = 160,  # CULL_BACK
        shading: int = 165,  # SHADE_SMOOTH
        winding: int = 168,  # WINDING_CCW
        two_sided: int = False,
        local_camera: int = False,
        perspective: int = False,
        **base: Any,
    ) -> int:
        data = bytes([culling, shading, winding, two_sided, local_camera, perspective])
        return self.add(8, _object3d(**base), data)

    def material(
        self,
        ambient: int = 0x33_3333,
        diffuse: int = 0xFFCC_CCCC,
        emissive: int = 0,
        specular: int = 0,
        shininess: float = 0,
        tracks_colour: int = False,
        **base: Any,
    ) -> int:
        colours = _rgb(ambient), _rgba(diffuse), _rgb(emissive), _rgb(specular)
        return self.add(13, _object3d(**base), *colours, _pack("fB", shininess, tracks_colour))

    def image(
        self,
        format: int,
        width: int,
        height: int,
        pixels: bytes | None = None,
        palette: bytes = b"",
        **base: Any,
    ) -> int:
        """Without pixels it is mutable."""
        data = _pack("B?II", format, pixels is None, width, height)
        arrays = b"" if pixels is None else _bytes(palette) + _bytes(pixels)
        return self.add(10, _object3d(**base), data, arrays)

    def texture(
        self,
        image: int,
        blend_colour: int = 0,
        blending: int = 227,  # FUNC_MODULATE
        wrapping: Sequence[int] = (241, 241),  # WRAP_REPEAT
        level_filter: int = 208,  # FILTER_BASE_LEVEL
        image_filter: int = 210,  # FILTER_NEAREST
        **base: Any,
    ) -> int:
        modes = bytes([blending, *wrapping, level_filter, image_filter])
        return self.add(17, _transformable(**base), _pack("I", image), _rgb(blend_colour), modes)

    def vertex_array(
        self, rows: Sequence[Sequence[int]], size: int = 2, encoding: int = 0, **base: Any
    ) -> int:
        """A component takes `size` bytes. In encoding 1, this works out the differences."""
        width = len(rows[0])
        values = [value for row in rows for value in row]
        if encoding == 1:
            values = [new - old for new, old in zip(values, [0] * width + values, strict=False)]
        data = b"".join((value % 256**size).to_bytes(size, "little") for value in values)
        start = _pack("BBBH", size, width, encoding, len(rows))
        return self.add(20, _object3d(**base), start, data)

    def vertex_buffer(
        self,
        positions: int = 0,
        scale: float = 1,
        bias: Floats = (0, 0, 0),
        normals: int = 0,
        colours: int = 0,
        tex_coords: Sequence[Scaled] = (),
        default_colour: int = 0xFFFF_FFFF,
        **base: Any,
    ) -> int:
        data = _rgba(default_colour) + _pack("I4fII", positions, *bias, scale, normals, colours)
        units = _records("I4f", [(array, *bias, scale) for array, scale, bias in tex_coords])
        return self.add(21, _object3d(**base), data, units)

    def strips(
        self, indices: int | Sequence[int], lengths: Sequence[int], size: int = 2, **base: Any
    ) -> int:
        """`indices` is a list, or the first of a run. Each takes `size` bytes: 1, 2 or 4."""
        encoding, code = {4: (0, "I"), 1: (1, "B"), 2: (2, "H")}[size]
        if isinstance(indices, int):
            data = _pack("B" + code, encoding, indices)
        else:
            data = bytes([128 + encoding]) + _array(code, indices)
        return self.add(11, _object3d(**base), data, _array("I", lengths))

    def camera(self, mode: int = 50, values: Floats = (60, 1, 1, 100), **base: Any) -> int:
        """By default it is PERSPECTIVE. A GENERIC one has 16 values."""
        return self.add(5, _node(**base), bytes([mode]), _run("f", values))

    def light(
        self,
        mode: int = 129,  # DIRECTIONAL
        colour: int = 0xFF_FFFF,
        intensity: float = 1,
        attenuation: Floats = (1, 0, 0),
        spot_angle: float = 45,
        spot_exponent: float = 0,
        **base: Any,
    ) -> int:
        data = _pack("Bfff", mode, intensity, spot_angle, spot_exponent)
        return self.add(12, _node(**base), _run("f", attenuation), _rgb(colour), data)

    def sprite(
        self, image: int, appearance: int, crop: Sequence[int], scaled: int = True, **base: Any
    ) -> int:
        return self.add(18, _node(**base), _pack("IIB4i", image, appearance, scaled, *crop))

    def group(self, children: Sequence[int] = (), **base: Any) -> int:
        return self.add(9, _node(**base), _array("I", children))

    def world(
        self, children: Sequence[int] = (), camera: int = 0, background: int = 0, **base: Any
    ) -> int:
        return self.add(22, _node(**base), _array("I", children), _pack("II", camera, background))

    def mesh(self, vertices: int, submeshes: Sequence[tuple[int, int]], **base: Any) -> int:
        """A submesh is an index buffer and an appearance."""
        return self.add(14, _mesh(vertices, submeshes, **base))

    def morphing_mesh(
        self,
        vertices: int,
        submeshes: Sequence[tuple[int, int]],
        targets: Sequence[tuple[int, float]],
        **base: Any,
    ) -> int:
        """A target is a vertex buffer and its weight."""
        return self.add(15, _mesh(vertices, submeshes, **base), _records("If", targets))

    def skinned_mesh(
        self,
        vertices: int,
        submeshes: Sequence[tuple[int, int]],
        skeleton: int,
        bones: Sequence[tuple[int, int, int, int]],
        **base: Any,
    ) -> int:
        """A bone is a node, its first vertex, its number of vertices and its weight."""
        data = _pack("I", skeleton) + _records("IIIi", bones)
        return self.add(16, _mesh(vertices, submeshes, **base), data)


def _object3d(
    user_id: int = 0, tracks: Sequence[int] = (), parameters: Sequence[tuple[int, bytes]] = ()
) -> bytes:
    data = _pack("I", user_id % 2**32) + _array("I", tracks) + _pack("I", len(parameters))
    return data + b"".join(_pack("I", key % 2**32) + _bytes(value) for key, value in parameters)


def _transformable(
    translation: Floats = (),
    scale: Floats = (),
    orientation: Floats = (),
    matrix: Floats = (),
    **base: Any,
) -> bytes:
    """The orientation is an angle in degrees and an axis."""
    parts = [*(translation or (0, 0, 0)), *(scale or (1, 1, 1)), *(orientation or (0, 0, 0, 0))]
    components = _pack("?10f", True, *parts) if translation or scale or orientation else b"\0"
    return _object3d(**base) + components + (_pack("?16f", True, *matrix) if matrix else b"\0")


def _node(
    rendering: int = True,
    picking: int = True,
    alpha: int = 255,
    scope: int = -1,
    alignment: Sequence[int] = (),
    **base: Any,
) -> bytes:
    """The alignment is the z target, the y target, the z reference and the y reference."""
    data = _pack("BBBI", rendering, picking, alpha, scope % 2**32)
    aligned = _pack("?BBII", True, *alignment) if alignment else b"\0"
    return _transformable(**base) + data + aligned


def _mesh(vertices: int, submeshes: Sequence[tuple[int, int]], **base: Any) -> bytes:
    return _node(**base) + _pack("I", vertices) + _records("II", submeshes)


def _pack(layout: str, *values: float) -> bytes:
    return struct.pack("<" + layout, *values)


def _run(code: str, values: Floats) -> bytes:
    return _pack(f"{len(values)}{code}", *values)


def _array(code: str, values: Floats) -> bytes:
    return _pack("I", len(values)) + _run(code, values)


def _bytes(data: bytes) -> bytes:
    return _pack("I", len(data)) + data


def _records(layout: str, records: Sequence[Iterable[float]]) -> bytes:
    return _pack("I", len(records)) + b"".join(_pack(layout, *each) for each in records)


def _rgb(colour: int) -> bytes:
    return bytes([colour >> 16 & 255, colour >> 8 & 255, colour & 255])


def _rgba(colour: int) -> bytes:
    return _rgb(colour) + bytes([colour >> 24 & 255])
