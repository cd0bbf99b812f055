"""Inferring and checking the kinds of the values on the operand stack.

This is the part of verification that a back end can rely on: each instruction finds operands of the
right kinds. It does not check the classes of references, nor that a local variable has been set.
"""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from midp.jvm.analysis.bytecode import FIELD_OPERATIONS, Instruction
from midp.jvm.analysis.flow import ControlFlow
from midp.jvm.analysis.resolution import Resolver
from midp.jvm.formats.classfile import STATIC, ClassFormatError, Method, split_descriptor

RANGES = {
    "Z": (-128, 127),
    "B": (-128, 127),
    "C": (0, 0xFFFF),
    "S": (-0x8000, 0x7FFF),
    "i": (-(1 << 31), (1 << 31) - 1),
    "j": (-(1 << 63), (1 << 63) - 1),
}
"""The least and greatest value of the integer kinds, and of the narrower types by descriptor."""

_KINDS = {"J": "j", "F": "f", "D": "d", "L": "a", "[": "a", "V": ""}
_STACK_LIMIT = 500
_NO_OPERANDS = "the stack does not hold the operands"
_EFFECTS = {
    **dict.fromkeys(("nop", "increment", "goto", "ret", "unresolved"), ("", "")),
    **dict.fromkeys(("constant", "string", "class", "load", "get_static"), ("", "K")),
    **dict.fromkeys(("store", "return", "put_static", "if_zero"), ("K", "")),
    **{"arithmetic": ("KK", "K"), "negate": ("K", "K"), "shift": ("Ki", "K")},
    **{"compare": ("KK", "i"), "if_compare": ("KK", ""), "switch": ("i", ""), "jsr": ("", "a")},
    **{"get_field": ("a", "K"), "put_field": ("aK", ""), "array_length": ("a", "i")},
    **{"array_load": ("ai", "K"), "array_store": ("aiK", ""), "new": ("", "a")},
    **{"cast": ("a", "a"), "instance_of": ("a", "i"), "throw": ("a", ""), "monitor": ("a", "")},
}
"""The kinds that an operation pops and pushes. K is the kind of the value that it works on."""

_Entry = TypeVar("_Entry")


class TypedBlock(NamedTuple):
    """A basic block that has been checked."""

    kinds: str  # the operand stack on entry, bottom first
    instructions: list[Instruction]
    """Resolved by `Resolver.resolve`. A shuffle's operand counts values here, not words."""


def kind_of(descriptor: str) -> str:
    """The kind of a type's values, or "" for void."""
    return _KINDS.get(descriptor[0], "i")


def parameter_variables(method: Method) -> list[str]:
    """The local variables that receive a method's arguments, apart from `this`."""
    names, slot = [], 0 if method.flags & STATIC else 1
    for kind in map(kind_of, split_descriptor(method.reference.descriptor)[0]):
        names.append(f"{kind}{slot}")
        slot += 2 if kind in "jd" else 1
    return names


def stack_effect(op: Instruction) -> tuple[str, str]:
    """The kinds that an instruction pops and pushes. It must not be a shuffle."""
    _, _, operation, kind, operand, _ = op
    if operation == "invoke":
        parameters, result = split_descriptor(operand.descriptor)
        return "a" * (kind != "static") + "".join(map(kind_of, parameters)), kind_of(result)
    if operation == "convert":
        return kind, "i" if operand in "BCS" else operand
    if operation == "new_array":
        return "i" * operand[1], "a"
    if operation in FIELD_OPERATIONS:
        kind = kind_of(operand.descriptor)
    elif operation in ("array_load", "array_store"):
        kind = kind_of(kind)
    elif operation in ("if_zero", "if_compare"):
        kind = "a" if kind.startswith("is") else "i"
    pops, pushes = _EFFECTS[operation]
    return pops.replace("K", kind), pushes.replace("K", kind)


def shuffled(variant: str, top: Sequence[_Entry], beneath: Sequence[_Entry]) -> list[_Entry]:
    """What a shuffle pushes, after popping the entries `top` and then the entries `beneath`."""
    return [] if variant == "pop" else [*top, *beneath, *(top if variant == "dup" else ())]


def typed_blocks(
    flow: ControlFlow, resolver: Resolver, entry: int, kinds: str
) -> dict[int, TypedBlock]:
    """The blocks that are reachable without an exception from `entry`, where the stack is `kinds`.

    `entry` may be inside a basic block, which is then split. Raises ClassFormatError.
    """
    method = flow.method.reference
    result_kind = kind_of(split_descriptor(method.descriptor)[1])
    blocks, todo = {entry: TypedBlock(kinds, [])}, [entry]
    while todo:
        pc = todo.pop()
        stack, checked = blocks[pc]
        while not checked or not (pc in flow.leaders or pc == entry):
            if pc not in flow.instructions:
                raise _invalid("the code runs off its end", checked[-1].pc if checked else pc)
            op = resolver.resolve(flow.instructions[pc], flow.method)
            op, stack = _apply(op, stack, result_kind)
            checked.append(op)
            if op.operation == "unresolved":
                break
            pc = op.next_pc
        for target in flow.successors(checked[-1]):
            if target not in blocks:
                blocks[target] = TypedBlock(stack, [])
                todo.append(target)
            elif blocks[target].kinds != stack:
                raise _invalid("paths meet with different stacks", checked[-1].pc)
    return blocks


def _apply(op: Instruction, stack: str, result_kind: str) -> tuple[Instruction, str]:
    """Check an instruction. Returns it as a TypedBlock holds it, and the stack after it."""
    if len(stack) > _STACK_LIMIT:
        raise _invalid("the stack is too deep", op.pc)
    if op.operation == "shuffle":
        top = _top_words(stack, op.operand[0], op.pc)
        beneath = _top_words(stack.removesuffix(top), op.operand[1], op.pc)
        pops, pushes = beneath + top, "".join(shuffled(op.kind, top, beneath))
        op = op._replace(operand=(len(top), len(beneath)))
    elif op.operation == "return" and op.kind != result_kind:
        raise _invalid("the wrong type is returned", op.pc)
    elif op.operation == "ret" and not op.targets:
        raise _invalid("ret has no jsr", op.pc)
    else:
        pops, pushes = stack_effect(op)
    if not stack.endswith(pops):
        raise _invalid(_NO_OPERANDS, op.pc)
    return op, stack.removesuffix(pops) + pushes


def _top_words(stack: str, words: int, pc: int) -> str:
    """The kinds in the top `words` words of the stack. A long or double takes two."""
    start = len(stack)
    while words > 0 and start:
        start -= 1
        words -= 2 if stack[start] in "jd" else 1
    if words:
        raise _invalid(_NO_OPERANDS, pc)
    return stack[start:]


def _invalid(problem: str, pc: int) -> ClassFormatError:
    return ClassFormatError(f"{problem} at offset {pc}")
