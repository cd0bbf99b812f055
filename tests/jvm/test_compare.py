"""Comparing a jar's own floats with fixed point."""

import re
import zipfile

import pytest

import midp

SOURCE = """
class Vec {
    static float scale(float x, float k) {
        return x * k;  // scale
    }
}

abstract class Loop extends App implements Runnable {
    static float x, hud;
    static int result, steps;
    protected void startApp() { new Thread(this).start(); }
    abstract void tick();
    public void run() { for (; ; steps++) { tick(); nap(40); } }
}

class Chase extends Loop {
    void tick() {
        hud = (steps + 1) * 40000f;  // hud
        x = 170 + steps;
        float square = x * x;  // square
        if (square < 100) result = 1;  // near
    }
}

class Feather extends Loop {
    static float spin = 1;
    void tick() {
        spin = Vec.scale(spin, 0.75f) + 1;
        x += Vec.scale(0.0625f, 0.03125f);  // fall
        result = x > 0.03125f ? 1 : 0;
    }
}

class Aim extends Loop {
    void tick() { x = 0.1f / (steps - 5f); }  // aim
}

class Logistic extends Loop {
    static double state = 0.3;
    void tick() {
        state = 3.9 * state * (1 - state);
        if (state > 0.5) result++;
    }
}

class Unset extends Loop {
    static float best = Float.NaN;  // unset
    void tick() { result = best != best ? 1 : 0; }
}

class Dies extends Loop {
    void tick() { x += 0.5f; result = 9 / (4 - steps); }  // dies
}

class Menu extends App { protected void startApp() {} }
"""
MIDLETS = "Chase", "Feather", "Aim", "Logistic", "Unset", "Dies", "Menu"


def at(mark):
    [number] = [n for n, it in enumerate(SOURCE.split("\n"), 1) if it.endswith(f"// {mark}")]
    return f"Main.java:{number}"


@pytest.fixture(scope="module")
def jar(midlet):
    manifest = "".join(f"MIDlet-{i}: {name},,{name}\n" for i, name in enumerate(MIDLETS, 1))
    return midlet(SOURCE, manifest=manifest)


def compare(jar, name, **options):
    return midp.compare(jar, midlet=name, **{"outcome": "Loop.result", "frames": 30} | options)


def test_an_overflow_is_found_by_source_line_and_proved(jar):
    result = compare(jar, "Chase", watch=["Loop.x"])
    assert (result.numbers, result.against, result.cause) == ("q16.16", "java", "overflow")
    assert [row["where"] for row in result.overflows] == [at("hud"), at("square")]
    assert result.overflows[1]["example"] == "182 * 182 = 33124 became -32412"
    assert result.culprits == [at("square")]
    assert result.lines[0]["source"] == "float square = x * x;  // square"
    [flip] = result.branch_flips
    assert (flip["where"], flip["error_from"]) == (at("near"), at("square"))
    assert result.values["Loop.x"]["largest"] == 0  # the two runs keep the same time


def test_a_flush_in_a_helper_is_named_with_its_caller(jar):
    result = compare(jar, "Feather", numbers="q24.8", watch=["Loop.x"])
    assert (result.culprits, result.cause) == ([at("scale")], "precision")
    assert result.flushes[0]["where"] == result.values["Loop.x"]["error_from"] == at("scale")
    assert result.lines[0]["callers"] == [[at("fall")]]


def test_without_line_numbers_a_place_is_a_method_and_an_offset(jar, tmp_path):
    stripped = tmp_path / "stripped.jar"
    with zipfile.ZipFile(jar) as old, zipfile.ZipFile(stripped, "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"LineNumberTable", b"SomethingElse00"))
    result = compare(stripped, "Feather", numbers="q24.8")
    assert result.culprits == ["Vec.scale(FF)F@2"]
    assert re.fullmatch(r"Feather\.tick\(\)V@\d+", result.lines[0]["called_from"])


def test_an_exception_that_only_one_run_has_is_its_crash(jar):
    result = compare(jar, "Aim")
    assert (result.crash["system"], result.crash["where"]) == ("q16.16", at("aim"))
    assert (result.same_outcome, result.first_outcome, result.frames) == (
        False,
        result.crash["frame"],
        30,
    )
    assert "makes an infinity or a NaN" in result.verdict and result.cause is None


def test_a_nan_that_serves_as_a_marker_is_not_taken_for_rounding(jar):
    result = compare(jar, "Unset")
    assert (result.culprits, result.cause) == ([at("unset")], None)
    assert "makes an infinity or a NaN" in result.verdict


def test_an_exception_that_both_runs_have_is_pointed_out(jar, caplog):
    assert compare(jar, "Dies").crashes == []
    assert f"both runs throw ArithmeticException at {at('dies')}" in caplog.text


def test_chaos_is_told_from_a_coarse_format(jar):
    assert compare(jar, "Logistic", frames=200).cause == "chaos"


def test_a_sweep_names_the_format(jar):
    result = compare(jar, "Feather", sweep=True)
    assert result.smallest_format == "q3.8,round"
    assert compare(jar, "Chase", sweep=True, frames=14).smallest_format == "q21.2"


def test_a_jar_without_an_outcome_is_told_how_to_name_one(jar, caplog):
    assert midp.compare(jar, midlet="Chase", frames=3).passes is None
    assert "--watch" in caplog.text
    assert midp.compare(jar, midlet="Feather", frames=3, sweep=True).smallest_format
    assert "same last picture" in caplog.text


def test_floats_that_never_ran_are_no_proof(jar):
    assert "made no use of its floats" in compare(jar, "Menu").verdict


def test_a_jar_without_floats_is_told_so(midlet, cli):
    ints = midlet("public class Ints extends App { protected void startApp() {} }")
    ran = cli("compare", ints, "--frames", 3, "--sweep", "--check")
    assert (ran.status, ran.err) == (0, "")
    assert ran.out.startswith("game.jar has no floats or doubles")


def test_two_builds_and_two_phones_keep_javas_floats(jar, midlet):
    other = midlet(SOURCE.replace("170 +", "171 +"), manifest="MIDlet-1: Chase,,Chase\n")
    builds = compare(jar, "Chase", against_game=other, outcome="Loop.x")
    assert (builds.numbers, builds.against, builds.passes) == ("java", "java", False)
    assert builds.values["Loop.x"]["bias"] == pytest.approx(-1, abs=0.1)
    phones = compare(jar, "Chase", against_phone="nokia-6600")
    assert (phones.labels, phones.passes) == (("generic", "nokia-6600"), True)
