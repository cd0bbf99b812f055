"""The renderer's pixels are pinned, and its machine code has nothing that varies between hosts.

If the pixels are meant to change, look at them, and then run `python -m tools.mesa --pin`.
"""

import json
import math
import os
import platform
import re
import subprocess
import sys
from pathlib import Path

import llvmlite.binding as llvm
import numba
import pytest
from numba.extending import is_jitted

from midp.m3g.picking import pick
from tools.mesa import compare
from tools.mesa.scenes import SCENES, parts

FUSED = re.compile(r"\b(v?fn?m(?:add|sub|la|ls)\w*)")
"""Fused multiply-adds, in x86 and ARM."""
LIBM = re.compile(
    r"(?<![\w.])_?((?:a?(?:sin|cos|tan)h?|sincos|atan2|exp(?:2|10|m1)?|log(?:2|10|1p)?|pow|cbrt"
    r"|hypot|fma|fmod|remainder|ldexp|frexp)f?)\b"
)
"""Not `floor` and `ceil`, which are exact. They are calls on an x86 without SSE 4.1."""

_DIGESTS = """
import json, numba
from tools.mesa import compare
assert numba.config.CPU_NAME == "generic" and not numba.config.CPU_FEATURES
print(json.dumps(compare.our_digests()))
"""


def test_the_pixels_are_as_pinned():
    assert compare.our_digests() == compare.pinned_digests()


def test_they_are_the_same_on_a_cpu_without_extensions():
    """The first run compiles the kernels again. The cache keeps that code apart from the host's."""
    ran = subprocess.run(
        [sys.executable, "-c", _DIGESTS],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""},
        capture_output=True,
        text=True,
    )
    assert ran.returncode == 0, ran.stderr
    assert json.loads(ran.stdout) == compare.pinned_digests()


def instructions(kernel):
    """The assembly of a kernel and its callees, for a CPU that has fused multiply-add.

    numba's `inspect_asm` gives nothing for code from a cache, but the optimised IR is kept there.
    """
    cpu = "skylake" if platform.machine().lower() in ("x86_64", "amd64") else "generic"
    machine = llvm.Target.from_default_triple().create_target_machine(cpu=cpu)
    for compiled in kernel.overloads.values():
        module = llvm.parse_bitcode(compiled.library._get_module_for_linking().as_bitcode())
        lines = machine.emit_assembly(module).splitlines()
        yield from (line for line in lines if re.match(r"\s+[a-z]", line))


def suspects(kernel):
    text = "\n".join(instructions(kernel))
    assert "ret" in text
    return set(FUSED.findall(text)), set(LIBM.findall(text))


@pytest.mark.skipif(numba.config.DISABLE_JIT, reason="nothing is compiled")
class TestMachineCode:
    def test_no_kernel_fuses_or_calls_libm(self):
        for name in ("skinning", "morphing_arrays", "sprite_scaled"):
            compare.draw_ours(SCENES[name])
        assert pick(parts.group(parts.card(parts.RED)), -1, 0.1, 0.2, 1, 0, 0, -1, None)
        kernels = {
            value
            for name, module in list(sys.modules.items())
            if name.startswith("midp.m3g.")
            for value in vars(module).values()
            # The others are called only by kernels, and are part of those.
            if is_jitted(value) and not value.targetoptions.get("no_cpython_wrapper")
        }
        found = {kernel.__name__: suspects(kernel) for kernel in kernels if kernel.overloads}
        assert {"draw_triangles", "nearest_triangle", "blend"} <= set(found)
        assert found == dict.fromkeys(found, (set(), set()))

    def test_both_would_be_noticed(self):
        kernel = numba.njit(lambda x, y: math.sin(x) * y + x, fastmath={"contract"})
        kernel(1.0, 2.0)
        fused, calls = suspects(kernel)
        assert fused and calls == {"sin"}
