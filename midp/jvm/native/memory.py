"""Fields, arrays and type tests as IR. Bytecode is not verified, so every object is checked."""

from collections.abc import Callable, Hashable
from typing import NamedTuple

from midp.jvm.analysis.stack_types import kind_of
from midp.jvm.formats.classfile import MemberRef
from midp.jvm.native import arithmetic, cpython
from midp.jvm.native.builder import TYPES, Value, constant
from midp.jvm.native.cpython import DIGIT_BITS, DIGITS, FLOAT_VALUE, ITEMS, SIZE, TAGGED_INTS
from midp.jvm.native.frame import RUN, Frame
from midp.jvm.native.support import numbers, objects, references
from midp.jvm.native.symbols import Link, Symbols
from midp.jvm.runtime.objects import Array

NULL = constant(references.NULL, "ptr")
_REMEMBERED_FIELDS = 100  # Each write goes through them all.


class Known(NamedTuple):
    facts: dict[Hashable, tuple[Value, ...]]
    fields: dict[tuple[MemberRef, Value | None], Value]


class Memory:
    """Writes one method's accesses to objects, and remembers what it has checked and read."""

    def __init__(self, frame: Frame, symbols: Symbols) -> None:
        self.ir, self._frame, self._symbols = frame.ir, frame, symbols
        self._facts: dict[Hashable, tuple[Value, ...]] = {}
        self._fields: dict[tuple[MemberRef, Value | None], Value] = {}
        """By field and holder. They stand until the field is written, or a call is made."""

    def known(self) -> Known:
        return Known(self._facts.copy(), self._fields.copy())

    def begin_block(self, known: Known | None) -> None:
        """`known` is what held at the end of the only block that leads here."""
        self._facts, self._fields = (known.facts.copy(), known.fields.copy()) if known else ({}, {})

    def forget_fields(self) -> None:
        self._fields.clear()

    def _once(self, fact: Hashable, write: Callable[[], tuple[Value, ...]]) -> tuple[Value, ...]:
        if fact not in self._facts:
            self._facts[fact] = write()
        return self._facts[fact]

    def link(self, link: Link, name: str) -> Value:
        return self.ir.load("ptr", RUN, self._symbols.link(link, name), link is Link.CLASS)

    def class_of(self, value: Value) -> Value:
        return self.ir.load("ptr", value, cpython.TYPE, fixed=True)

    def _has_class(self, value: Value, cls: Value | type) -> Value:
        wanted = cls if isinstance(cls, Value) else constant(id(cls), "ptr")
        return self.ir.binary("icmp eq", self.class_of(value), wanted)

    # Types

    def _guard_with_fallback(self, quick: Value, slow: Callable[[], Value]) -> None:
        ir = self.ir
        fallback, after = ir.new_label(), ir.new_label()
        ir.branch(quick, after, fallback)
        ir.begin(fallback)
        ir.branch(ir.binary("icmp sgt", slow(), 0), after, self._frame.exit_label(), likely=True)
        ir.begin(after)

    def check_holder(self, value: Value, owner: str) -> None:
        """Check that an object has the fields that the class `owner` declares."""
        if (value, owner) not in self._facts:
            self._facts[value, owner] = ()
            cls = self.link(Link.CLASS, owner)
            self._guard_with_fallback(
                self._has_class(value, cls),
                lambda: self.ir.call(objects.has_fields_of, value, cls),
            )

    def _test(self, value: Value, name: str) -> Value:
        text = constant(self._symbols.text_address(name), "ptr")
        return self.ir.call(objects.is_instance, RUN, value, text)

    def _is_null_or_exactly(self, value: Value, name: str) -> tuple[Value, Value]:
        is_exact = self._has_class(value, self.link(Link.CLASS, name))
        return self.ir.binary("or", is_exact, self.ir.binary("icmp eq", value, NULL)), is_exact

    def check_cast(self, value: Value, name: str) -> None:
        quick, _ = self._is_null_or_exactly(value, name)
        self._guard_with_fallback(quick, lambda: self._test(value, name))

    def instance_of(self, value: Value, name: str) -> Value:
        ir = self.ir
        is_known, is_exact = self._is_null_or_exactly(value, name)
        quick = ir.cast("zext", is_exact, "i32"), ir.label
        fallback, after = ir.new_label(), ir.new_label()
        ir.branch(is_known, after, fallback)
        ir.begin(fallback)
        result = ir.cast("trunc", self._test(value, name), "i32")
        ir.branch(ir.binary("icmp sge", result, 0), after, self._frame.exit_label(), likely=True)
        ir.begin(after)
        return ir.phi(quick, (result, fallback))

    # Fields. `slot` is the address of a pointer to the value.

    def read(self, field: MemberRef, holder: Value | None, slot: Callable[[], Value]) -> Value:
        """`holder` is None for a static field. `slot` is not called if the value is known."""
        if (field, holder) not in self._fields:
            self._fields[field, holder] = self._unbox(slot(), field.descriptor)
        return self._fields[field, holder]

    def _unbox(self, slot: Value, descriptor: str) -> Value:
        ir, kind = self.ir, kind_of(descriptor)
        box = ir.load("ptr", slot)
        if kind == "a":
            return box
        self._frame.guard(self._has_class(box, float if kind in "fd" else int))
        if kind == "j":
            return ir.call(numbers.integer_of, box)
        if kind == "i":
            return self._int_of(box, is_small=descriptor != "I")
        return ir.cast("fptrunc", ir.load("double", box, FLOAT_VALUE), TYPES[kind])

    def _int_of(self, box: Value, is_small: bool) -> Value:
        """An int has up to two digits. Both are read, since a branch would be hard to predict."""
        ir = self.ir
        size, low = ir.load("i32", box, SIZE), ir.load("i32", box, DIGITS)
        sign = size
        if TAGGED_INTS:
            sign = ir.binary("sub", constant(1, "i32"), ir.binary("and", size, 3))
        small = ir.binary("mul", sign, low)
        if is_small:
            return small
        high = ir.binary("shl", ir.load("i32", box, DIGITS + 4), DIGIT_BITS)
        large_sign = sign if TAGGED_INTS else ir.binary("ashr", size, 1)
        large = ir.binary("mul", large_sign, ir.binary("add", high, low))
        has_one_digit = ir.binary("icmp ne", ir.binary("and", size, 8 if TAGGED_INTS else 1), 0)
        return ir.select(has_one_digit, small, large)

    def write(self, field: MemberRef, holder: Value | None, slot: Value, value: Value) -> None:
        ir, value = self.ir, arithmetic.narrow(self.ir, value, field.descriptor)
        if value.type == "ptr":
            ir.call(references.store_reference, RUN, slot, value)
        elif value.type == "i64":
            ir.call(numbers.store_integer, slot, value)
        else:
            self._write_number(slot, value)
        recent = [*self._fields.items()][-_REMEMBERED_FIELDS:]
        self._fields = {key: held for key, held in recent if key[0] != field}
        self._fields[field, holder] = value

    def _write_number(self, slot: Value, value: Value) -> None:
        """Overwrite the box if it is unshared and large enough. See `support.numbers`."""
        ir, is_int = self.ir, value.type == "i32"
        box = ir.load("ptr", slot)
        is_unshared = ir.binary("icmp eq", ir.load("i32", box), 1)
        slow, after = ir.new_label(), ir.new_label()
        ir.require(is_unshared, slow)
        ir.require(self._has_class(box, int if is_int else float), slow)
        if is_int:
            magnitude = ir.intrinsic("abs", "i32", value, constant(0, "i1"))
            ir.require(ir.binary("icmp ult", magnitude, 1 << DIGIT_BITS), slow)
            ir.store(self._size_of(value), box, SIZE)
            ir.store(magnitude, box, DIGITS)
        else:
            ir.store(ir.cast("fpext", value, "double"), box, FLOAT_VALUE)
        ir.jump(after)
        ir.begin(slow)
        bits = arithmetic.to_bits(ir, value if is_int else ir.cast("fpext", value, "double"))
        ir.call(numbers.store_integer if is_int else numbers.store_double, slot, bits)
        ir.jump(after)
        ir.begin(after)

    def _size_of(self, value: Value) -> Value:
        """The SIZE of an int that has at most one digit."""
        ir = self.ir
        is_nonzero = ir.binary("icmp ne", value, 0)
        if TAGGED_INTS:
            tag = ir.binary("or", ir.binary("and", ir.binary("lshr", value, 30), 2), 8)
            return ir.cast("zext", ir.select(is_nonzero, tag, constant(1, "i32")), "i64")
        sign = ir.binary("or", ir.binary("ashr", value, 31), ir.cast("zext", is_nonzero, "i32"))
        return ir.cast("sext", sign, "i64")

    # Arrays

    def _check_is_array(self, array: Value) -> None:
        base = self.ir.load("ptr", self.class_of(array), cpython.BASE_CLASS, fixed=True)
        self._frame.guard(self.ir.binary("icmp eq", base, id(Array)))

    def length(self, array: Value) -> Value:
        self._check_is_array(array)
        box = self.ir.load("ptr", array, objects.ARRAY_LENGTH, fixed=True)
        return self.ir.load("i32", box, DIGITS, fixed=True)  # No heap has room for a second digit.

    def _primitive_elements(self, array: Value, element: str) -> tuple[Value, Value]:
        ir = self.ir
        fits = self._has_class(array, self.link(Link.CLASS, "[" + element))
        if element == "B":
            fits = ir.binary("or", fits, self._has_class(array, self.link(Link.CLASS, "[Z")))
        self._frame.guard(fits)
        data = ir.load("ptr", array, objects.ARRAY_DATA, fixed=True)
        return ir.load("i32", data, SIZE, fixed=True), ir.load("ptr", data, ITEMS, fixed=True)

    def _list_of(self, array: Value) -> tuple[Value]:
        self._check_is_array(array)
        data = self.ir.load("ptr", array, objects.ARRAY_DATA, fixed=True)
        self._frame.guard(self._has_class(data, list))
        return (data,)

    def _element(self, array: Value, index: Value, element: str) -> tuple[Value, str]:
        """An element's address and type, once the array and the index are checked."""
        ir = self.ir
        if element == "L":  # A Vector's list can change its size, so that is read each time.
            (data,) = self._once((array, "list"), lambda: self._list_of(array))
            length, items = ir.load("i32", data, SIZE), ir.load("ptr", data, ITEMS)
        else:
            fact = array, "[" + element
            length, items = self._once(fact, lambda: self._primitive_elements(array, element))
        self._frame.guard(ir.binary("icmp ult", index, length))
        type_name = arithmetic.NARROW_TYPES.get(element) or TYPES[kind_of(element)]
        return ir.offset(items, ir.cast("zext", index, "i64"), type_name), type_name

    def load_element(self, array: Value, index: Value, element: str) -> Value:
        address, type_name = self._element(array, index, element)
        value = self.ir.load(type_name, address)
        return arithmetic.widen(self.ir, value, element) if element in "BCS" else value

    def store_element(self, array: Value, index: Value, value: Value, element: str) -> None:
        ir = self.ir
        if element == "L":
            wide = ir.cast("sext", index, "i64")
            stored = ir.call(objects.store_element, RUN, array, wide, value)
            self._frame.guard(ir.binary("icmp ne", stored, 0))
        else:
            address, type_name = self._element(array, index, element)
            ir.store(ir.cast("trunc", value, type_name), address)
