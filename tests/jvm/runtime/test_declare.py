"""A library class's constants of every type are seen by the compiler and by `getstatic`."""

import shutil
import subprocess
import sys

import pytest

from midp.jvm.runtime.declare import Constant

# A declaration cannot be undone, so this runs in a process of its own.
SCRIPT = '''
import sys
from pathlib import Path

import midp.jvm.library
from midp.jvm.runtime.declare import Constant, java_interface
from tests.jvm.assembly import RETURN, midlet_class, printing, run
from tools.build_jar import compile_java

java_interface(
    "x/Kinds", I=1, T="text", Z=Constant("boolean", True), C=Constant("char", 65),
    S=Constant("short", -300), J=Constant("long", 1 << 40), F=Constant("float", 0.1),
    D=Constant("double", 2), **Constant.all("byte", B=-2, OTHER=3),
)
folder = Path(sys.argv[1])
(folder / "Uses.java").write_text("""class Uses implements x.Kinds {
    static final byte[] BYTES = {B, OTHER};
    static final String ALL = "" + I + T + Z + C + S + J + F + D + B;
}""")
compiled = compile_java([folder / "Uses.java"], folder)["Uses.class"]
assert b"1texttrueA-30010995116277760.12.0-2" in compiled

writer, code = midlet_class(), b""
for name in "ITZCSJFDB":
    held = "Ljava/lang/String;" if name == "T" else name
    read = bytes([0xB2]) + writer.member("x/Kinds", name, held)
    code += printing(writer, read, "I" if held in "SB" else held)
print(*run(folder, writer, code + RETURN).console)
'''


@pytest.mark.skipif(not shutil.which("ecj"), reason="compiling Java needs ecj")
def test_constants_of_every_type_compile_and_are_read(tmp_path, pytestconfig):
    command = [sys.executable, "-c", SCRIPT, tmp_path]
    done = subprocess.run(command, cwd=pytestconfig.rootpath, capture_output=True, text=True)
    assert done.stdout == "1 text true A -300 1099511627776 0.1 2.0 -2\n", done.stderr


def test_a_constant_must_fit_its_type():
    with pytest.raises(ValueError, match="a byte is from -128 to 127, so it cannot be 200"):
        Constant("byte", 200).java_value()
