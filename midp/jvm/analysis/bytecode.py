"""Decoding bytecode. The 200 opcodes become some forty operations, each with one operand.

A value's *kind* is the JVM's computational type: "i" (int and smaller), "j" (long), "f" (float),
"d" (double) or "a" (reference). A sequence of kinds, such as an operand stack's, is a string.
"""

import struct
from typing import Any, NamedTuple

from midp.jvm.formats import classfile
from midp.jvm.formats.classfile import ClassFormatError, ConstantPool, Method


class Instruction(NamedTuple):
    pc: int
    next_pc: int
    operation: str
    kind: str
    """The kind of value operated on, or else the operation's variant, such as "<" or "static"."""
    operand: Any
    targets: tuple[int, ...] = ()  # the offsets that it may jump to


_Form = tuple[str, str, str, Any]  # operation, kind, layout of the operand bytes, implied operand
_COMPARISONS = ("==", "!=", "<", ">=", ">", "<=")
_NUMBER_KINDS = dict(enumerate("ifjd", classfile.INTEGER))  # by constant pool tag
_ARRAY_TYPES = dict(enumerate("ZCFDBSIJ", 4))  # by the operand of newarray
_CONVERSIONS = "ij if id ji jf jd fi fj fd di dj df iB iC iS"

_FORMS: list[_Form] = [  # indexed by opcode
    ("nop", "", "", None),
    ("constant", "a", "", None),
    *(("constant", "i", "", n) for n in range(-1, 6)),
    *(("constant", "j", "", n) for n in (0, 1)),
    *(("constant", "f", "", n) for n in (0.0, 1.0, 2.0)),
    *(("constant", "d", "", n) for n in (0.0, 1.0)),
    *(("constant", "i", layout, None) for layout in "bh"),
    *(("ldc", "", layout, None) for layout in "BHH"),
    *(("load", kind, "B", None) for kind in "ijfda"),
    *(("load", kind, "", n) for kind in "ijfda" for n in range(4)),
    *(("array_load", element, "", None) for element in "IJFDLBCS"),
    *(("store", kind, "B", None) for kind in "ijfda"),
    *(("store", kind, "", n) for kind in "ijfda" for n in range(4)),
    *(("array_store", element, "", None) for element in "IJFDLBCS"),
    *(("shuffle", "pop", "", (top, 0)) for top in (1, 2)),  # words on top, and beneath those
    *(("shuffle", "dup", "", (top, beneath)) for top in (1, 2) for beneath in (0, 1, 2)),
    ("shuffle", "swap", "", (1, 1)),
    *(("arithmetic", kind, "", sign) for sign in "+-*/%" for kind in "ijfd"),
    *(("negate", kind, "", None) for kind in "ijfd"),
    *(("shift", kind, "", sign) for sign in ("<<", ">>", ">>>") for kind in "ij"),
    *(("arithmetic", kind, "", sign) for sign in "&|^" for kind in "ij"),
    ("increment", "i", "Bb", None),
    *(("convert", pair[0], "", pair[1]) for pair in _CONVERSIONS.split()),
    ("compare", "j", "", 0),
    *(("compare", kind, "", unordered) for kind in "fd" for unordered in (-1, 1)),
    *(("if_zero", sign, "h", None) for sign in _COMPARISONS),
    *(("if_compare", sign, "h", None) for sign in (*_COMPARISONS, "is", "is not")),
    ("goto", "", "h", None),
    ("jsr", "", "h", None),
    ("ret", "a", "B", None),
    ("switch", "table", "", None),
    ("switch", "lookup", "", None),
    *(("return", kind, "", None) for kind in (*"ijfda", "")),
    *((name, "", "H", None) for name in ("get_static", "put_static", "get_field", "put_field")),
    *(("invoke", way, "H", None) for way in ("virtual", "special", "static")),
    ("invoke", "interface", "Hxx", None),
    ("invokedynamic", "", "", None),
    ("new", "", "H", None),
    ("new_array", "primitive", "B", None),
    ("new_array", "reference", "H", None),
    ("array_length", "", "", None),
    ("throw", "", "", None),
    ("cast", "", "H", None),
    ("instance_of", "", "H", None),
    ("monitor", "enter", "", None),
    ("monitor", "leave", "", None),
    ("wide", "", "", None),
    ("new_array", "nested", "HB", None),
    *(("if_zero", sign, "h", None) for sign in ("is", "is not")),
    ("goto", "", "i", None),
    ("jsr", "", "i", None),
]

FIELD_OPERATIONS = frozenset({"get_static", "put_static", "get_field", "put_field"})
NO_FALL_THROUGH = frozenset({"goto", "jsr", "ret", "switch", "return", "throw", "unresolved"})


def decode(method: Method) -> dict[int, Instruction]:
    """A method's instructions by offset, with constants looked up. Raises ClassFormatError."""
    instructions = {}
    pc = 0
    while pc < len(method.code):
        try:
            instructions[pc] = _decode_at(method.code, pc, method.pool)
        except (IndexError, KeyError, struct.error):
            raise ClassFormatError(f"opcode {method.code[pc]} at offset {pc} is invalid") from None
        pc = instructions[pc].next_pc
    return instructions


def _decode_at(code: bytes, pc: int, pool: ConstantPool) -> Instruction:
    operation, kind, layout, operand = _FORMS[code[pc]]
    position = pc + 1
    if operation == "switch":
        return _decode_switch(code, pc, kind)
    if operation == "wide":
        operation, kind, layout, operand = _FORMS[code[position]]
        if operation not in ("load", "store", "increment", "ret"):
            raise KeyError(operation)
        layout = {"B": "H", "Bb": "Hh"}[layout]
        position += 1
    if layout:
        numbers = struct.unpack_from(">" + layout, code, position)
        position += struct.calcsize(">" + layout)
        operand = numbers if len(numbers) > 1 else numbers[0]

    if operation in ("if_zero", "if_compare", "goto", "jsr"):
        return Instruction(pc, position, operation, kind, None, (pc + operand,))
    if operation == "ldc":
        tag, operand = pool.constant(operand)
        operation = {classfile.STRING: "string", classfile.CLASS: "class"}.get(tag, "constant")
        kind = _NUMBER_KINDS.get(tag, "a")
    elif operation in FIELD_OPERATIONS:
        operand = pool.reference(operand, classfile.FIELD)
    elif operation == "invoke":
        operand = pool.reference(operand, classfile.METHOD, classfile.INTERFACE_METHOD)
    elif operation in ("new", "cast", "instance_of"):
        operand = pool.class_name(operand)
    elif operation == "new_array":
        operand = _array_shape(kind, operand, pool)
    elif operation == "invokedynamic":
        raise ClassFormatError(f"invokedynamic at offset {pc} is desktop Java, not CLDC")
    return Instruction(pc, position, operation, kind, operand)


def _array_shape(variant: str, operand: Any, pool: ConstantPool) -> tuple[str, int]:
    """The type of the new array, and how many lengths the stack holds for it."""
    if variant == "primitive":
        return "[" + _ARRAY_TYPES[operand], 1
    if variant == "reference":
        element = pool.class_name(operand)
        return ("[" + element if element.startswith("[") else f"[L{element};"), 1
    name, dimensions = pool.class_name(operand[0]), operand[1]
    if not dimensions or not name.startswith("[" * dimensions):
        raise ClassFormatError("an array is given more lengths than it has dimensions")
    return name, dimensions


def _decode_switch(code: bytes, pc: int, variant: str) -> Instruction:
    """The operand is the tuple of keys. The targets are one for each key, then the default."""
    position = pc + 4 & ~3
    if variant == "table":
        default, low, high = struct.unpack_from(">iii", code, position)
        offsets = struct.unpack_from(f">{high - low + 1}i", code, position + 12)
        keys = tuple(range(low, high + 1))
        position += 12 + 4 * len(keys)
    else:
        default, count = struct.unpack_from(">ii", code, position)
        pairs = struct.unpack_from(f">{2 * count}i", code, position + 8)
        keys, offsets = pairs[::2], pairs[1::2]
        position += 8 + 8 * count
    targets = tuple(pc + offset for offset in (*offsets, default))
    return Instruction(pc, position, "switch", variant, keys, targets)
