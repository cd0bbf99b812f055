"""Which instructions have to do with floats and doubles."""

from midp.jvm.analysis.bytecode import FIELD_OPERATIONS, Instruction
from midp.jvm.formats.classfile import Method, split_descriptor

FLOAT_KINDS = ("f", "d")
_FLOAT_TYPES = ("F", "D")


def handles_floats(op: Instruction) -> bool:
    """Whether an instruction makes, moves or uses a float, a double or a new array of them."""
    if op.operation == "invoke":
        return _passes_floats(op.operand.descriptor)
    if op.operation in FIELD_OPERATIONS:
        return op.operand.descriptor in _FLOAT_TYPES
    if op.operation == "new_array":
        return op.operand[0].lstrip("[") in _FLOAT_TYPES
    if op.operation == "convert" and op.operand in FLOAT_KINDS:
        return True
    return op.kind in FLOAT_KINDS or op.kind in _FLOAT_TYPES


def takes_floats(method: Method) -> bool:
    """Whether a method has a float or a double as a parameter or as its result."""
    return _passes_floats(method.reference.descriptor)


def _passes_floats(descriptor: str) -> bool:
    parameters, result = split_descriptor(descriptor)
    return any(each in _FLOAT_TYPES for each in (*parameters, result))
