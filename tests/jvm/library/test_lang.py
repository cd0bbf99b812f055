"""The rarer members of java.lang, and the permission classes."""

import itertools
import math
import random

import pytest

from midp import Emulator
from midp.jvm.formats.classfile import MemberRef
from midp.jvm.runtime.declare import install
from tests.jvm.assembly import RETURN, midlet_class, printing, run
from tests.jvm.library.java_tables import check, source


def permission(name, actions):
    return f'new PropertyPermission("{name}", "{actions}")'


CHECK = "java.security.AccessController.checkPermission"
ROWS = [
    ("return new ArrayIndexOutOfBoundsException(3).getMessage();", "Array index out of range: 3"),
    ("return new StringIndexOutOfBoundsException(4).getMessage();", "String index out of range: 4"),
    (
        'InterruptedIOException e = new InterruptedIOException("m"); e.bytesTransferred += 2;'
        "return e.getMessage() + e.bytesTransferred;",
        "m2",
    ),
    (
        "ByteArrayOutputStream b = new ByteArrayOutputStream();"
        'new Error("x").printStackTrace(new PrintStream(b));'
        'return "" + b.toString().startsWith("java.lang.Error: x\\n\\tat Main.t3");',
        "true",
    ),
    ('Thread.currentThread().checkAccess(); return "allowed";', "allowed"),
    ('return "" + Character.isLowerCase((char) 0xB5);', "false", "true"),
    ('return Math.atan2(1, -1) + " " + Math.asin(2);', "2.356194490192345 NaN"),
    (
        f"return {permission('a.*', 'WRITE, read')};",
        '("java.util.PropertyPermission" "a.*" "read,write")',
    ),
    (f"return {permission('a', 'run')};", "IllegalArgumentException"),
    ('return new RuntimePermission("");', "IllegalArgumentException"),
    (
        f"PropertyPermission p = {permission('a.*', 'read')};"
        f'return "" + p.implies({permission("a.b", "read")}) '
        f"+ p.implies({permission('ab', 'read')})"
        f"+ p.implies({permission('a.b', 'write')}) + p.equals({permission('a.*', 'read')})"
        '+ p.implies(new RuntimePermission("a.b"));',
        "truefalsefalsetruefalse",
    ),
    (
        f"PropertyPermission both = {permission('a', 'read,write')};"
        "java.security.PermissionCollection c = both.newPermissionCollection();"
        f"c.add({permission('*', 'read')}); log += c.implies(both);"
        f"c.add({permission('a', 'write')}); c.setReadOnly();"
        "try { c.add(both); } catch (SecurityException e) { log += c.isReadOnly(); }"
        'return log + c.implies(both) + c.toString().endsWith("\\"write\\")\\n)\\n");',
        "falsetruetruetrue",
    ),
    (
        f'{CHECK}({permission("a", "read")}); try {{ {CHECK}(new RuntimePermission("exitVM")); }}'
        "catch (java.security.AccessControlException e) { log = e.getPermission().getName(); }"
        "return log;",
        "exitVM",
    ),
]
OLD_ROWS = ROWS[:7]  # The permission classes need not exist in engine 1.


@pytest.mark.parametrize(("engine", "rows"), [(1, OLD_ROWS), (2, ROWS)])
def test_members_follow_their_javadoc(midlet, engine, rows):
    check(midlet(source(rows)), rows, engine)


def test_constants_that_a_compiler_would_inline_can_be_read(tmp_path):
    writer, code = midlet_class(), b""
    for owner, name, descriptor in (
        ("java/lang/Character", "MAX_RADIX", "I"),
        ("java/lang/Character", "MAX_VALUE", "C"),
        ("java/util/Calendar", "SATURDAY", "I"),
        ("java/util/Calendar", "DECEMBER", "I"),
    ):
        code += printing(writer, b"\xb2" + writer.member(owner, name, descriptor))
    assert run(tmp_path, writer, code + RETURN).console == ["36", "65535", "7", "11"]


@pytest.mark.parametrize("name", ["asin", "acos", "atan", "atan2"])
def test_inverse_trigonometry_is_within_a_unit_in_the_last_place(name):
    import midp.jvm.library  # noqa: F401

    count, generator = 2 if name == "atan2" else 1, random.Random(1)
    ours = install()[MemberRef("java/lang/Math", name, f"({'D' * count})D")].implementation
    values = [0.0, -0.0, 1.0, -1.0, 5e-324, -1e-20, 1e300, math.inf, -math.inf, math.nan]
    values += [1 - 2**-53, *(generator.uniform(-1, 1) for _ in range(30))]
    for arguments in itertools.product(values, repeat=count):
        try:
            expected = getattr(math, name)(*arguments)
        except ValueError:
            expected = math.nan
        result = ours(*arguments)
        is_near = expected and abs(result - expected) <= math.ulp(expected)
        assert is_near or repr(result) == repr(expected), arguments


def test_inverse_trigonometry_works_in_fixed_point(midlet):
    code = "double x = 1; say((int) (100 * Math.atan(x)));"
    jar = midlet(f"public class Main extends App {{ protected void startApp() {{ {code} }} }}")
    emulator = Emulator(jar, numbers="q16.16")
    emulator.step(2)
    assert (emulator.console, emulator.errors) == (["78"], [])
