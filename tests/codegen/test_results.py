"""The generated code, compiled and run, gives midp's own results bit for bit."""

import re
import shutil
import subprocess

import numpy as np
import pytest

import midp
from midp.codegen import java_source, write_sources
from midp.lint import check_game
from tests.codegen import ports
from tools.build_jar import compile_java, pack

# Every set of options, then the formats at the limits. From 19 fraction bits, a product in a
# series needs more than 64 bits.
NAMES = [
    *ports.with_every_option("q16.16"),
    *("q24.8", "q8.8", "q8.8,round,saturate,narrow", "q14.18", "q13.19", "q4.20,round", "q2.30"),
    *("q1.31", "q1.31,round,saturate,narrow,table256", "q32.0", "q32.0,round,table256"),
    *("q1.0", "q1.0,round,saturate", "q1.7,table256", "q2.3,saturate"),
]
SYSTEMS = [midp.number_system(name) for name in NAMES]

MIDLET = """
public class Main extends javax.microedition.midlet.MIDlet {
    static StringBuffer row = new StringBuffer();
    static void put(long result) { row.append(result).append(' '); }
    protected void pauseApp() {}
    protected void destroyApp(boolean unconditional) {}
    protected void startApp() {
        int[] c = {%s};
        for (int i = 0; i < c.length; i += 5) {
            int x = c[i + 1], y = c[i + 2], a = c[i + 3], b = c[i + 4];
            switch (c[i]) { %s }
            System.out.println(row);
            row.setLength(0);
        }
    }
}
"""


def needs(*programs):
    missing = [program for program in programs if not shutil.which(program)]
    return pytest.mark.skipif(bool(missing), reason=f"needs {' and '.join(missing)}")


@pytest.fixture(scope="module")
def cases():
    return ports.cases_for(SYSTEMS, 1000)


@pytest.fixture(scope="module")
def wanted(cases):
    return ports.expected(SYSTEMS, cases)


@needs("gcc")
def test_c_agrees_with_no_undefined_behaviour(cases, wanted, tmp_path):
    got = ports.run_c(SYSTEMS, cases, tmp_path, ports.CHECKED_GCC)
    assert ports.differences(SYSTEMS, cases, wanted, got) == []


@needs("g++")
def test_optimised_c_plus_plus_agrees(tmp_path):
    systems = SYSTEMS[:1] + SYSTEMS[-8:-5]
    cases = ports.cases_for(systems, 100)
    got = ports.run_c(systems, cases, tmp_path, ["g++", "-std=c++11", "-O2"])
    assert ports.differences(systems, cases, ports.expected(systems, cases), got) == []


@needs("gcc")
@pytest.mark.parametrize("call", ["fixed_div(FIXED_ONE, 0)", "fixed_sqrt(-FIXED_PI)"])
def test_a_bad_operand_fails_an_assertion_in_c(call, tmp_path):
    write_sources("q16.16", tmp_path / "fixed.h")
    (tmp_path / "main.c").write_text(f'#include "fixed.h"\nint main(void) {{ return {call}; }}\n')
    subprocess.run(["gcc", "-std=c99", *ports.WARNINGS, "main.c"], cwd=tmp_path, check=True)
    ran = subprocess.run([tmp_path / "a.out"], cwd=tmp_path, capture_output=True, text=True)
    assert ran.returncode != 0 and "fixed.h" in ran.stderr


@needs("ecj", "java")
def test_java_agrees(cases, wanted, tmp_path):
    ports.compile_classes(SYSTEMS, tmp_path)
    got = ports.run_java(cases, tmp_path)
    assert ports.differences(SYSTEMS, cases, wanted, got) == []


@needs("ecj")
def test_the_class_agrees_on_a_cldc_1_0_phone_in_our_jvm(tmp_path):
    names = ["q16.16", "q2.30,round,saturate", "q8.8,narrow,table256"]
    systems = [midp.number_system(name) for name in names]
    cases = ports.cases_for(systems, 150)[::6]
    for index, num in enumerate(systems):
        write_sources(num, tmp_path / f"S{index}.java")
    calls = (f"case {index}: {ports.java_calls(f'S{index}')} break;" for index in range(3))
    values = ", ".join(str(value) for case in cases for value in case)
    (tmp_path / "Main.java").write_text(MIDLET % (values, "\n".join(calls)))
    classes = compile_java(sorted(tmp_path.glob("*.java")), tmp_path / "classes")
    jar = tmp_path / "port.jar"
    jar.write_bytes(pack({"META-INF/MANIFEST.MF": b"MIDlet-1: Main,,Main\n", **classes}))

    assert check_game(jar, "nokia-6600") == []
    result = midp.run(jar, phone="nokia-6600", frames=200)
    got = np.array([line.split() for line in result.console], np.int64)
    assert ports.differences(systems, cases, ports.expected(systems, cases), got) == []


def test_the_class_has_no_floats_and_needs_one_library_class():
    for num in SYSTEMS:
        code = re.sub(r'//.*|/\*(?s:.*?)\*/|".*"', "", java_source(num))
        assert not re.search(r"\b(float|double|import)\b|\d\.|\.\d", code)
        assert set(re.findall(r"\b[A-Z][a-z]\w+", code)) == {"Fixed", "ArithmeticException"}
