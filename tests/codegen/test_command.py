"""`midp numbers`: what it prints, what it writes, and what it refuses."""

import json
import os
from pathlib import Path

import pytest

from midp.codegen import c_source, java_source


def test_a_system_is_described(cli):
    status, out, _ = cli("numbers", "Q8.8,saturate,round")
    assert (status, os.listdir()) == (0, [])
    for text in ("q8.8,round,saturate", "-128 to 127.99609375", "1/256", "results saturate"):
        assert text in out


@pytest.mark.parametrize(
    ("system", "ulp", "raw_one"), [("q24.8", 2**-8, 256), ("float32", 2**-23, None)]
)
def test_json_has_exact_figures(cli, system, ulp, raw_one):
    described = json.loads(cli("numbers", system, "--json").out)
    assert (described["name"], described["ulp"], described["raw_one"]) == (system, ulp, raw_one)
    assert described["files"] == []


def test_files_are_named_after_their_stems(cli):
    outs = ["--out", "src/Fp.java", "--out", "fp.h"]
    ran = cli("numbers", "q20.12", *outs, "--package", "com.example", "--json")
    assert list(map(Path, json.loads(ran.out)["files"])) == [Path("src/Fp.java"), Path("fp.h")]
    java, header = Path("src/Fp.java").read_text(), Path("fp.h").read_text()
    assert java == java_source("q20.12", "Fp", "com.example") and header == c_source("q20.12", "fp")
    assert "package com.example;" in java and "ONE = 4096;" in java and "PI = 12868;" in java
    assert "#define FP_ONE INT32_C(4096)" in header and "fp_atan2(" in header


def test_constants_that_are_out_of_range_are_left_out():
    assert " ONE =" in java_source("q2.14") and " PI =" not in java_source("q2.14")
    assert "FIXED_ONE" not in c_source("q1.15")


@pytest.mark.parametrize("name", ["Fixed.java", "fixed.h"])
def test_only_its_own_files_are_replaced(cli, name):
    cli("numbers", "q16.16", "--out", name)
    assert cli("numbers", "q24.8", "--out", name)[:2] == (0, f"wrote {name}\n")
    assert "q24.8" in Path(name).read_text()
    Path(name).write_text("// mine")
    assert cli("numbers", "q24.8", "--out", "other.h", "--out", name).status == 2
    assert (os.listdir(), Path(name).read_text()) == ([name], "// mine")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("q16.61", "at most 32"),
        ("q16.16,rund --out fixed.h", "did you mean round"),
        ("java", "float32 and float"),
        ("float --out fixed.h", "only fixed point"),
        ("q16.16 --out fixed.h --out fixed.c", "end it in .java"),
        ("q16.16 --out my-fixed.java", "cannot name a Java class"),
        ("q16.16 --out int.java", "keyword"),
        ("q16.16 --out ArithmeticException.java", "cannot name a Java class"),
        ("q16.16 --out Fixed.java --package com..example", "cannot name a Java package"),
        ("q16.16 --out Fixed.java --package my.native", "native is a keyword"),
        ("q16.16 --out Fixed.java --package java.util", "only the Java library"),
        ("q16.16 --out fixed.h --package game", "only for Java"),
        ("q16.16 --package game", "only for Java"),
        ("q16.16 --out 16.h", "cannot be a C prefix"),
        ("q16.16 --out int32.h", "clash"),
    ],
)
def test_bad_input_is_explained_and_nothing_is_written(cli, arguments, cause):
    status, out, err = cli("numbers", *arguments.split())
    assert (status, out, err.count("\n"), os.listdir()) == (2, "", 1, [])
    assert cause in err
