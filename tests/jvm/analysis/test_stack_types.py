"""The analysis gives a back end all that it needs, without the runtime or the library."""

from pathlib import Path

import pytest

from midp.jvm.analysis.flow import ControlFlow, WorkWeights
from midp.jvm.analysis.resolution import NO_CLASS, OBJECT, Resolver
from midp.jvm.analysis.stack_types import parameter_variables, typed_blocks
from midp.jvm.formats.classfile import STATIC, ClassFile, ClassFormatError, MemberRef
from midp.jvm.formats.jar import Jar
from tools.class_writer import ClassWriter

LIBRARY = {OBJECT: ClassFile(OBJECT, 0, "", (), {}, {})}
# static long f(long j0, int i2) { return j0 + (i2 == 0 ? 0 : 1); }
CHOICE = b"\x1e\x1c\x9a\x00\x07\x09\xa7\x00\x04\x0a\x61\xad"


def analysed(code, writer=None, entry=0, kinds=""):
    writer = writer or ClassWriter("A")
    writer.method(STATIC, "f", "(JI)J", code)
    resolver = Resolver(Jar(Path(), {"A.class": bytes(writer)}, {}, ""), LIBRARY)
    method = resolver.find_method(MemberRef("A", "f", "(JI)J"))
    flow = ControlFlow(method, WorkWeights(10, 20, 300, 8, 40), lambda _: 0)
    return flow, typed_blocks(flow, resolver, entry, kinds)


def test_each_block_has_the_kinds_on_its_stack():
    flow, blocks = analysed(CHOICE)
    assert {pc: block.kinds for pc, block in blocks.items()} == {0: "", 5: "j", 9: "j", 10: "jj"}
    assert parameter_variables(flow.method) == sorted(flow.live(0), reverse=True) == ["j0", "i2"]


def test_an_entry_inside_a_block_reaches_only_what_follows():
    _, blocks = analysed(CHOICE, entry=11, kinds="j")
    assert [op.operation for block in blocks.values() for op in block.instructions] == ["return"]


def test_a_shuffle_counts_values_rather_than_words():
    _, blocks = analysed(b"\x1c\x1e\x5d\xad")  # an int, a long, dup2_x1, lreturn
    assert blocks[0].instructions[2].operand == (1, 1)


def test_a_missing_class_ends_its_block_and_hides_what_follows():
    writer = ClassWriter("A")
    _, blocks = analysed(b"\xb8" + writer.member("Gone", "g", "()V") + b"\x60", writer)
    (op,) = blocks[0].instructions
    assert (op.operation, op.operand) == ("unresolved", (NO_CLASS, "Gone"))


@pytest.mark.parametrize(
    ("code", "problem"),
    [
        (b"\x1e\x57", "does not hold the operands at offset 1"),  # pops half a long
        (b"\x1e\x1c\x61", "does not hold the operands at offset 2"),  # adds an int to a long
        (b"\x1c\xac", "wrong type is returned at offset 1"),
        (b"\x1e", "runs off its end at offset 0"),
        (CHOICE.replace(b"\x0a", b"\x04"), "paths meet with different stacks"),
    ],
)
def test_invalid_code_is_refused_with_its_offset(code, problem):
    with pytest.raises(ClassFormatError, match=problem):
        analysed(code)
