"""Run the kernels' tests again, once with bounds checks and once without compiling."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

TESTS = Path(__file__).parent.parent
CORE = ["game/test_sprite.py", "lcdui/test_graphics.py"]
M3G = ["m3g/render", "m3g/loader/test_mutations.py", "m3g/picking", "m3g/skinning"]
M3G += ["jvm/library/m3g/test_random_calls.py::test_no_call_meets_a_python_error_or_works_unpaid"]


@pytest.mark.parametrize(
    ("variable", "selection"),
    [
        (
            "NUMBA_BOUNDSCHECK",
            [*CORE, "arithmetic", "collision/test_layers.py", "audio/test_smaf_sound.py"],
        ),
        ("NUMBA_BOUNDSCHECK", M3G),
        ("NUMBA_DISABLE_JIT", CORE),
    ],
)
def test_kernels(variable, selection):
    ran = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "-x", "-p", "no:cacheprovider", *selection],
        cwd=TESTS,
        env=os.environ | {variable: "1"},
        capture_output=True,
        text=True,
    )
    assert ran.returncode == 0, ran.stdout[-3000:]


def test_the_cache_does_not_supply_code_without_bounds_checks():
    code = "from midp.kernels import masks; import numpy as np\n"
    code += "masks._read_bits(np.zeros(1, np.uint64), 0, np.uint64(0))"
    env = os.environ | {"NUMBA_BOUNDSCHECK": "1"}
    ran = subprocess.run([sys.executable, "-c", code], env=env, capture_output=True, text=True)
    assert "IndexError" in ran.stderr
