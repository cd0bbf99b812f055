"""Compiling takes bounded time, and native code takes bounded memory and a bounded host stack."""

import gc
import struct
import subprocess
import sys
import time
import tracemalloc
from pathlib import Path

import pytest

from midp.jvm.formats.classfile import PUBLIC, STATIC
from midp.jvm.native.compiler import Compiler
from midp.jvm.native.tiers import Tier
from tests.jvm.assembly import RETURN, midlet_class, printing, write_jar
from tests.jvm.native.differential import NATIVE, compare, counting_entries, phone, start
from tests.jvm.pygen.test_bytecode import jump


def wide(opcode, variable):
    return struct.pack(">BBH", 0xC4, opcode, variable)


def with_variables(count, code):
    """`code`, during which so many variables are live. Their sum is left on the stack."""
    variables = range(1, count + 1)
    stores = b"".join(b"\x1a" + wide(0x36, each) for each in variables)
    return stores + code + b"\x03" + b"".join(wide(0x15, each) + b"\x60" for each in variables)


def switch(at, targets):
    """A tableswitch on variable 0 that starts at this offset. Targets count from its end."""
    head = b"\x1a\xaa" + bytes(-(at + 2) % 4)
    size = len(head) - 1 + 12 + 4 * len(targets)
    numbers = size, 0, len(targets) - 1, *(size + target for target in targets)
    return head + struct.pack(f">{len(numbers)}i", *numbers)


def many_live_variables(writer):
    return with_variables(990, (b"\xb8" + writer.member("Main", "rest", "()V")) * 5000)


def deep_operand_stack(writer):
    return b"\x1a" * 490 + (b"\xb8" + writer.member("Main", "rest", "()V")) * 1000


def many_joins(writer, count=900):
    """Each case of a switch changes another of the variables."""
    cases = (wide(0x84, n + 1) + b"\0\1" + jump(0xA7, 9 * (count - n) - 6) for n in range(count))
    return with_variables(count, switch(5 * count, range(0, 9 * count, 9)) + b"".join(cases))


def fewer_joins(writer):
    """Few enough to compile quickly, but not to optimise."""
    return many_joins(writer, 220)


def giant_switch(writer):
    return switch(0, [n % 7 * 3 for n in range(12_000)]) + b"\x84\x00\x01" * 7 + b"\x1a"


def many_fields(writer):
    for number in range(10_000):
        writer.field(PUBLIC, f"f{number}", "I")
    fields = (writer.member("Main", f"f{9999 - number}", "I") for number in range(1500))
    return b"\xbb" + writer.type("Main") + b"".join(b"\x59\x1a\xb5" + f for f in fields) + b"\x1a"


def jar_of(folder, make_code):
    """A MIDlet that prints `Main.work(3)`, whose code is given."""
    writer = midlet_class()
    writer.method(STATIC, "rest", "()V", RETURN)
    writer.method(STATIC, "work", "(I)I", make_code(writer) + b"\xac")
    call = b"\x06\xb8" + writer.member("Main", "work", "(I)I")
    writer.method(PUBLIC, "startApp", "()V", printing(writer, call) + RETURN)
    return write_jar(folder, {"Main.class": bytes(writer)})


@pytest.mark.parametrize(
    "make_code",
    [many_live_variables, deep_operand_stack, many_joins, fewer_joins, giant_switch, many_fields],
)
def test_a_huge_method_is_compiled_or_refused_quickly(tmp_path, make_code, monkeypatch):
    seconds, compile_ = [], Compiler.compile

    def timed(compiler, linker, entries, _):
        for tier in (Tier.QUICK, Tier.OPTIMISED):
            began = time.process_time()
            compile_(compiler, linker, entries, tier)
            seconds.append(time.process_time() - began)

    monkeypatch.setattr(Compiler, "compile", timed)
    console, errors, _ = compare(jar_of(tmp_path, make_code), phone(speed=10_000), frames=1)
    assert (len(console), errors) == (1, [])
    assert max(seconds) < 5  # It is under 1 on an idle machine.


LOOPS = """
class Link { Link next; long total; double mean; }
class Littering extends App {
    static Object last; static Hashtable table = new Hashtable(); static Vector list = new Vector();
    static int divide(int n) { try { return 9 / (n & 63); } catch (Exception e) { return 0; } }
    protected void startApp() {
        Graphics g = Image.createImage(9, 9).getGraphics();
        Image dot = Image.createRGBImage(new int[1], 1, 1, false);
        Random random = new Random(1);
        for (int n = 1000; ; n++) {
            Link link = new Link();
            link.total = (long) n << n; link.mean = n / 3.0 + divide(n) + random.nextInt();
            last = link.next = new Link();
            String key = ("key " + n).substring(1).toUpperCase();
            table.put(key, new int[3]); table.remove(key);
            list.addElement(new Integer(n)); list.elements().nextElement(); list.removeElementAt(0);
            g.setClip(0, 0, n & 7, 9); g.setColor(n); g.drawImage(dot, 0, 0, 0);
        }
    }
}
class Wasting extends App {
    protected void startApp() { for (int n = 0; n < 60; n++) say(new byte[1 << 20].length + n); }
}
class Recursing extends App {
    static int depth; static int[] a = new int[9];
    static int large(int n) { depth++; if (n < 0) { STATEMENTS } return large(n + 1) + n; }
    static int small(int n) { depth++; return small(n + 1) + n; }
    static int looping(int n) {
        depth++;
        for (int i = 0; i < 20; i++) n += i;
        return looping(n) + n;
    }
    static int recurse(int how) { return how == 0 ? large(0) : how == 1 ? small(0) : looping(0); }
    protected void startApp() {
        for (int i = 0; i < 3; i++) try { recurse(i); }
        catch (StackOverflowError error) { say(depth); }
        say("ended");
    }
}
""".replace("STATEMENTS", "a[n & 7] += a[a[n]] / a[depth] + depth;" * 150)


@pytest.fixture(scope="module")
def jar(midlet):
    return midlet(LOOPS)


def test_a_long_loop_leaks_no_object(jar):
    def held():
        emulator.step(16)  # which is how often the queued draws are run
        gc.collect()
        return sys.getallocatedblocks(), sys.getrefcount(None)

    with counting_entries() as entries:
        emulator = start(NATIVE, jar, phone(speed=10_000, heap_kb=64), midlet="Littering")
        before = held()
        after = [held() for _ in range(3)][-1]
    assert entries
    assert emulator.errors == []
    assert all(abs(now - then) < 4000 for now, then in zip(after, before, strict=True))


def test_large_garbage_is_freed_soon(jar):
    with counting_entries() as entries:
        start(NATIVE, jar, phone(heap_kb=1500, speed=100_000), midlet="Wasting").step(2)
    emulator = start(NATIVE, jar, phone(heap_kb=1500, speed=100_000), midlet="Wasting")
    tracemalloc.start()
    try:
        emulator.step(2)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert entries
    assert len(emulator.console) == 60
    assert peak < 10 << 20


IN_A_SMALL_THREAD = """
import sys, threading
from concurrent.futures import ThreadPoolExecutor
from tests.jvm.native.differential import compare, phone

threading.stack_size(512 << 10)
with ThreadPoolExecutor(1) as pool:
    for name, frames in (("Littering", 1), ("Recursing", 99)):
        run = pool.submit(compare, sys.argv[1], phone(speed=10_000), frames=frames, midlet=name)
        print(run.result().console)
"""


def test_a_small_stack_does_not_overflow_and_no_object_is_overrun(jar, monkeypatch):
    """Python's debugging allocator aborts if anything is written beyond an object's end."""
    monkeypatch.setenv("PYTHONMALLOC", "debug")
    command = [sys.executable, "-c", IN_A_SMALL_THREAD, jar]
    ran = subprocess.run(command, cwd=Path(__file__).parents[3], capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    assert "ended" in ran.stdout
