"""What a jar's classes and pictures show of the phone that it was made for."""

import io
import itertools
import re
import struct
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from PIL import Image

from midp.jvm.analysis.bytecode import FIELD_OPERATIONS, Instruction, decode
from midp.jvm.analysis.resolution import Unresolved
from midp.jvm.formats.classfile import ClassFile, ClassFormatError, Method
from midp.jvm.formats.manifest import icon_names, look_up
from midp.jvm.runtime.program import Program
from midp.phone.apis import api_of, api_probed_by
from midp.phone.profile import Size
from midp.util.png_chunks import MAGIC

_SIZE_CALLS = {"getWidth", "getHeight"}
_CANVAS, _DISPLAYABLE = "javax/microedition/lcdui/Canvas", "javax/microedition/lcdui/Displayable"
_PNG_HEADER = re.compile(re.escape(MAGIC) + b"\0\0\0\rIHDR(.{8})", re.DOTALL)
_OTHER_PICTURES = (b"\xff\xd8\xff", b"GIF8")
_WIDE_TEXT = re.compile("[\u3040-\u9fff\uac00-\ud7a3]{2}")
_MISSING_CLASS = {f"java/lang/{name}" for name in ("Throwable", "Error", "NoClassDefFoundError")}
_MOST_PICTURES, _MOST_GUARDS = 5000, 100
_DAMAGED = (OSError, ValueError, SyntaxError, EOFError, struct.error, Image.DecompressionBombError)


class Picture(NamedTuple):
    """An image that is a file of the jar, or that starts at `offset` in a file that packs many."""

    size: Size
    file: bytes
    offset: int = 0

    def is_opaque(self) -> bool:
        """A background is opaque, and a sheet of sprites is not. This decodes the picture."""
        with suppress(*_DAMAGED):
            image = Image.open(io.BytesIO(self.file[self.offset :]), formats=("PNG", "JPEG", "GIF"))
            return image.convert("RGBA").getchannel("A").histogram()[0] == 0
        return False


class Contents:
    """A survey of one jar. Classes and pictures that cannot be read are left out of it."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self.is_midp_1 = "2" not in (look_up(program.jar.attributes, "MicroEdition-Profile") or "2")
        self.apis: Counter[str] = Counter()  # how often the code uses each optional API
        self.guarded_apis: Counter[str] = Counter()  # those uses that catch a missing class
        self.extended_apis: set[str] = set()  # those that one of its classes extends
        self.probed_apis: set[str] = set()  # those whose class or property one of its strings names
        self.calls: set[str] = set()  # the names of the methods that it calls
        self.canvas_calls: set[str] = set()  # the names of those that it may call on a Canvas
        self.canvas_methods: set[str] = set()  # the names of those that its canvases define
        self.cleared: set[Size] = set()  # the constant areas that it fills or clips to, from (0, 0)
        self.size_limits: set[int] = set()  # above which it throws, having asked a canvas's size
        self.has_wide_text = False  # whether its code has Chinese, Japanese or Korean strings
        for name in program.jar.class_names:
            with suppress(Unresolved):
                self._read_class(program.class_file(name))
        icons = {name.lstrip("/") for name in icon_names(program.jar.attributes)}
        files = (file for name, file in program.jar.entries.items() if name not in icons)
        found = (picture for file in files for picture in _pictures(file))
        self.pictures = list(itertools.islice(found, _MOST_PICTURES))

    @property
    def asks_canvas_size(self) -> bool:
        """If so, the game may fit itself to any screen."""
        return bool(self.canvas_calls & _SIZE_CALLS)

    def _api(self, name: str) -> str | None:
        """A jar that has its own copy of a vendor's class was made for another vendor's phones."""
        return None if f"{name}.class" in self._program.jar.entries else api_of(name)

    def _is_canvas(self, name: str) -> bool:
        with suppress(Unresolved):
            return self._program.is_ancestor(_CANVAS, name)
        return False

    def _read_class(self, file: ClassFile) -> None:
        if api := self._api(file.parent):
            self.extended_apis.add(api)
        is_canvas = self._is_canvas(file.name)
        for method in file.methods.values():
            if is_canvas and len(method.code) > 1:  # An empty method is one `return`.
                self.canvas_methods.add(method.reference.name)
            with suppress(ClassFormatError):
                self._read_method(method)

    def _read_method(self, method: Method) -> None:
        code, canvas_calls = list(decode(method).values()), set()
        guards = [it for it in method.handlers if it.catches in _MISSING_CLASS][:_MOST_GUARDS]
        for index, op in enumerate(code):
            if op.operation == "string":
                self.has_wide_text |= bool(_WIDE_TEXT.search(op.operand))
                if api := api_probed_by(op.operand):
                    self.probed_apis.add(api)
            if op.operation != "invoke" and op.operation not in FIELD_OPERATIONS:
                continue
            owner, name, _ = op.operand
            if api := self._api(owner):
                self.apis[api] += 1
                self.guarded_apis[api] += any(it.start <= op.pc < it.end for it in guards)
            if op.operation == "invoke":
                self.calls.add(name)
                if owner == _DISPLAYABLE or self._is_canvas(owner):
                    canvas_calls.add(name)
                if name in ("fillRect", "setClip"):
                    self.cleared.update(_area_from_origin(code[max(index - 4, 0) : index]))
        self.canvas_calls |= canvas_calls
        if canvas_calls & _SIZE_CALLS:
            self.size_limits.update(_upper_limits(code))


def _area_from_origin(arguments: list[Instruction]) -> Iterator[Size]:
    match [op.operand for op in arguments if op.operation == "constant"]:
        case [0, 0, int(width), int(height)]:
            yield width, height


def _upper_limits(code: list[Instruction]) -> Iterator[int]:
    """Each N of a test like `if (value > N) throw new Exception(...)`."""
    throws = {
        op.pc
        for index, op in enumerate(code)
        if op.operation == "new" and "throw" in (it.operation for it in code[index : index + 5])
    }
    for constant, test in itertools.pairwise(code):
        if (constant.operation, constant.kind, test.operation) == ("constant", "i", "if_compare"):
            if_over = {">": test.targets[0], "<=": test.next_pc}.get(test.kind)
            if if_over in throws:
                yield constant.operand


def _pictures(file: bytes) -> Iterator[Picture]:
    if file.startswith(_OTHER_PICTURES):
        with suppress(*_DAMAGED):
            yield Picture(Image.open(io.BytesIO(file), formats=("JPEG", "GIF")).size, file)
    for header in _PNG_HEADER.finditer(file):
        width, height = struct.unpack(">II", header[1])
        yield Picture((width, height), file, header.start())
