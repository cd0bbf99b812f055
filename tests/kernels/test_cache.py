"""Whatever is wrong with the kernel cache, the next run gives the right answer and repairs it."""

import os
import subprocess
import sys

import pytest

CALLEE = "from midp.kernels.jit import kernel\n\n@kernel\ndef inner(x):\n    return x + 1\n"
CALLER = """
from midp.kernels.jit import kernel
from midp.trial_callee import inner

@kernel
def outer(x):
    return inner(x) * 10
"""
PROGRAM = """
import midp
midp.__path__.append(".")
from midp.trial_caller import outer
print(outer(1), "loaded" if outer.stats.cache_hits else "compiled")
"""


@pytest.fixture
def run(tmp_path):
    """Call a kernel of two files in a new process, after running `first`. Returns its output."""
    (tmp_path / "trial_callee.py").write_text(CALLEE)
    (tmp_path / "trial_caller.py").write_text(CALLER)

    def run(first=""):
        ran = subprocess.run(
            [sys.executable, "-B", "-c", first + PROGRAM],
            cwd=tmp_path,
            env=os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")},
            capture_output=True,
            text=True,
        )
        assert (ran.returncode, ran.stderr) == (0, "")
        return ran.stdout.strip()

    return run


@pytest.mark.parametrize(
    "decorator",
    [
        "from midp.kernels.jit import kernel as compiled",
        "from numba.extending import register_jitable as compiled",
    ],
)
def test_an_edit_to_a_callee_in_another_file_is_seen(run, tmp_path, decorator):
    callee = f"{decorator}\n\n@compiled\ndef inner(x):\n    return x + 1\n"
    (tmp_path / "trial_callee.py").write_text(callee)
    assert [run(), run()] == ["20 compiled", "20 loaded"]
    (tmp_path / "trial_callee.py").write_text(callee.replace("+ 1", "+ 2"))
    assert run() == "30 compiled"


def zeros_in_the_code(data, other):
    at = data.index(b"ELF") + 64 if b"ELF" in data else len(data) // 2
    return data[:at] + bytes(200) + data[at + 200 :]


@pytest.mark.parametrize(
    "damage",
    [lambda data, other: b"", lambda data, other: other, zeros_in_the_code],
    ids=["emptied", "swapped", "zeros"],
)
def test_a_damaged_file_is_compiled_again_and_replaced(run, tmp_path, damage):
    run()
    files = {path: path.read_bytes() for path in tmp_path.glob("cache/*/*")}
    assert len(files) == 2
    for (path, data), other in zip(files.items(), reversed(files.values()), strict=True):
        path.write_bytes(damage(data, other))
    assert [run(), run()] == ["20 compiled", "20 loaded"]


@pytest.mark.parametrize(
    "internal",
    [
        "core.compiler.CompileResult._rebuild",
        "core.compiler.CompileResult._reduce",
        "core.codegen.CPUCodegen.magic_tuple",
        "core.codegen.CPUCodeLibrary.serialize_using_object_code",
    ],
)
def test_kernels_compile_without_a_cache_if_numba_lacks_an_internal(run, tmp_path, internal):
    assert run(f"import numba\ndel numba.{internal}") == "20 compiled"
    assert not list(tmp_path.glob("cache/*/*"))
