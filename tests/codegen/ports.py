"""Compiles generated sources, runs them on cases, and gives midp's own results to compare with.

A driver reads the cases from its standard input, and writes a row of results for each.
"""

import itertools
import math
import random
import subprocess
from fractions import Fraction

import numpy as np

from midp.arithmetic import elementary
from midp.arithmetic.fixed_system import OPTIONS
from midp.codegen import write_sources
from tools.build_jar import compile_java

ERROR = 1 << 40
"""The result of dividing by zero, or of a negative root."""
INT_MIN, INT_MAX = -(2**31), 2**31 - 1
WARNINGS = ["-Wall", "-Wextra", "-pedantic", "-Wconversion", "-Wshadow", "-Werror"]
CHECKED_GCC = ["gcc", "-std=c99", "-fsanitize=undefined", "-fsanitize-undefined-trap-on-error"]

# `x` and `y` are numbers; `a` and `b` are ints, which may be outside the format's range.
OPERATIONS = {
    "add(x, y)": lambda num, x, y, a, b: (x + y).raw,
    "sub(x, y)": lambda num, x, y, a, b: (x - y).raw,
    "mul(x, y)": lambda num, x, y, a, b: (x * y).raw,
    "div(x, y)": lambda num, x, y, a, b: (x / y).raw,
    "floor_div(x, y)": lambda num, x, y, a, b: (x // y).raw,
    "mod(x, y)": lambda num, x, y, a, b: (x % y).raw,
    "neg(x)": lambda num, x, y, a, b: (-x).raw,
    "abs(x)": lambda num, x, y, a, b: abs(x).raw,
    "mul_int(x, b)": lambda num, x, y, a, b: (x * b).raw,
    "div_int(x, b)": lambda num, x, y, a, b: (x / b).raw,
    "from_int(a)": lambda num, x, y, a, b: (num(0) + a).raw,
    "to_int(x)": lambda num, x, y, a, b: int(x),
    "floor(x)": lambda num, x, y, a, b: math.floor(x),
    "ceil(x)": lambda num, x, y, a, b: math.ceil(x),
    "round(x)": lambda num, x, y, a, b: round(x),
    "sqrt(x)": lambda num, x, y, a, b: num.sqrt(x).raw,
    "hypot(x, y)": lambda num, x, y, a, b: num.hypot(x, y).raw,
    "sin(x)": lambda num, x, y, a, b: num.sin(x).raw,
    "cos(x)": lambda num, x, y, a, b: num.cos(x).raw,
    "atan2(x, y)": lambda num, x, y, a, b: num.atan2(x, y).raw,
}


def with_every_option(base):
    """The names of a format's 16 systems."""
    return [
        ",".join([base, *options])
        for count in range(len(OPTIONS) + 1)
        for options in itertools.combinations(OPTIONS, count)
    ]


def wrapped(num, raw):
    return (raw - num.min_raw) % (1 << num.bits) + num.min_raw


def hard_angles(num):
    """Raw angles that are almost multiples of pi/4 or pi/256, where a quadrant or entry ends."""
    for parts in (4, 256):
        step = Fraction(elementary.pi(200) * num.one, parts << 200)
        for bits in range(max(num.bits - 12, 0), num.bits):
            angle = (1 / step).limit_denominator(1 << bits).denominator
            yield from (angle, -angle)


def inputs(num, count, seed=0):
    """Pairs of ints: the edges, and `count` random ones of every size."""
    rng = random.Random(f"{num} {seed}")
    edges = {0, 1, -1, 2, num.min_raw, num.min_raw + 1, num.max_raw, INT_MIN, INT_MAX}
    edges |= {wrapped(num, halves * num.one // 2) for halves in (-3, -2, -1, 1, 2, 5)}

    def any_size():
        bits = rng.choice([rng.randrange(32), rng.randrange(num.bits), num.bits - 1])
        return rng.randrange(-(1 << bits), 1 << bits)

    pairs = [(a, b) for a in sorted(edges) for b in sorted(edges)]
    pairs += [(wrapped(num, angle), any_size()) for angle in hard_angles(num)]
    return pairs + [(any_size(), any_size()) for _ in range(count)]


def cases_for(systems, count, seed=0):
    """Rows of (system, x, y, a, b), where x and y are a and b wrapped to the system's range."""
    return [
        (index, wrapped(num, a), wrapped(num, b), a, b)
        for index, num in enumerate(systems)
        for a, b in inputs(num, count, seed)
    ]


def expected(systems, cases):
    def results(num, x, y, a, b):
        operands = num, num.from_raw(x), num.from_raw(y), a, b
        for operation in OPERATIONS.values():
            try:
                yield operation(*operands)
            except (ZeroDivisionError, ValueError):
                yield ERROR

    return np.array([list(results(systems[index], *rest)) for index, *rest in cases], np.int64)


def differences(systems, cases, wanted, got):
    """The first few results that differ, in words."""
    assert got.shape == wanted.shape
    return [
        f"{systems[cases[row][0]]} {list(OPERATIONS)[column]} with x, y, a, b = {cases[row][1:]}: "
        f"{got[row, column]}, not {wanted[row, column]}"
        for row, column in np.argwhere(got != wanted)[:10]
    ]


def run(command, cases, byte_order):
    data = np.array(cases, f"{byte_order}i4").tobytes()
    done = subprocess.run(command, input=data, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    return np.frombuffer(done.stdout, f"{byte_order}i8").reshape(-1, len(OPERATIONS))


def run_c(systems, cases, folder, compiler):
    """One program includes the headers of all the systems."""
    lines = ["#include <stdio.h>", "static int failed;"]
    for index, num in enumerate(systems):
        write_sources(num, folder / f"s{index}.h")
        lines += [f"#define S{index}_ASSERT(ok) (failed = !(ok))", f'#include "s{index}.h"']
    lines.append(
        "static void put(int32_t result) {"
        f" int64_t wide = failed ? {ERROR} + result : result;"
        " failed = 0; fwrite(&wide, 8, 1, stdout); }"
    )
    for index in range(len(systems)):
        calls = " ".join(f"put(s{index}_{operation});" for operation in OPERATIONS)
        lines.append(f"static void run{index}(int32_t x, int32_t y, int32_t a, int32_t b) {{")
        lines.append(f"{calls} }}")
    lines.append("int main(void) { int32_t c[5]; while (fread(c, 4, 5, stdin) == 5) switch (*c) {")
    lines += [f"case {i}: run{i}(c[1], c[2], c[3], c[4]); break;" for i in range(len(systems))]
    (folder / "main.c").write_text("\n".join([*lines, "} return 0; }\n"]))
    subprocess.run([*compiler, *WARNINGS, "main.c", "-o", "main"], cwd=folder, check=True)
    return run([folder / "main"], cases, "=")


def java_calls(name):
    """Java statements that pass the result of each operation to `put`."""
    calls = (each.replace("_int", "Int").replace("_div", "Div") for each in OPERATIONS)
    return " ".join(
        f"try {{ put({name}.{call}); }} catch (ArithmeticException e) {{ put({ERROR}L); }}"
        for call in calls
    )


def compile_classes(systems, folder):
    """The class files of the systems, `port/S0.class` and so on, and of their driver."""
    lines = [
        "import java.io.*; public class Main {",
        "static DataOutputStream out = new DataOutputStream(new BufferedOutputStream(System.out));",
        "static void put(long result) throws IOException { out.writeLong(result); }",
    ]
    for index, num in enumerate(systems):
        write_sources(num, folder / f"S{index}.java", package="port")
        lines.append(f"static void run{index}(int x, int y, int a, int b) throws IOException {{")
        lines.append(f"{java_calls(f'port.S{index}')} }}")
    lines += [
        "public static void main(String[] arguments) throws IOException {",
        "DataInputStream in = new DataInputStream(new BufferedInputStream(System.in));",
        "try { while (true) { int system = in.readInt(), x = in.readInt(), y = in.readInt(),",
        "a = in.readInt(), b = in.readInt(); switch (system) {",
        *(f"case {index}: run{index}(x, y, a, b); break;" for index in range(len(systems))),
        "} } } catch (EOFException end) { out.flush(); } } }",
    ]
    (folder / "Main.java").write_text("\n".join(lines))
    return compile_java(sorted(folder.glob("*.java")), folder / "classes")


def run_java(cases, folder):
    return run(["java", "-cp", folder / "classes", "Main"], cases, ">")
