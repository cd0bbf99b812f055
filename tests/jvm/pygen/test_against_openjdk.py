"""Programs print the same under midp as under OpenJDK."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from midp import Emulator
from tests.jvm.pygen.programs import generated, straining
from tools.build_jar import compile_java, pack

pytestmark = pytest.mark.skipif(
    not (shutil.which("ecj") and shutil.which("java")), reason="needs ecj and a JDK"
)

WRITTEN = ["Numbers", "Language", "Texts", "Containers", "Streams", "Threads"]
SEEDS = range(int(os.environ.get("MIDP_JAVA_SEEDS", 8)))
GENERATED = {f"Seed{seed}": generated(f"Seed{seed}", seed) for seed in SEEDS}
NAMES = [*WRITTEN, *GENERATED, "Straining"]
LAUNCHER = """
class Run{0} extends javax.microedition.midlet.MIDlet {{
    protected void pauseApp() {{}}
    protected void destroyApp(boolean unconditional) {{}}
    protected void startApp() {{
        try {{ {0}.main(); }} catch (Exception e) {{ e.printStackTrace(); }}
        System.out.println("ended at " + System.currentTimeMillis());
    }}
}}"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """The jar, and what OpenJDK prints for each program."""
    folder = tmp_path_factory.mktemp("java")
    calls = "".join(f'{name}.main(); System.out.println("=====");' for name in NAMES)
    main = (
        f"public class All {{ public static void main(String[] a) throws Exception {{{calls}}} }}"
    )
    sources = {**GENERATED, "Straining": straining("Straining")}
    sources["All"] = main + "".join(map(LAUNCHER.format, NAMES))
    for name, source in sources.items():
        (folder / f"{name}.java").write_text(source)
    files = [*folder.glob("*.java"), *Path(__file__).with_name("java").glob("*.java")]
    (folder / "all.jar").write_bytes(pack(compile_java(files, folder / "out")))
    command = ["java", "-Duser.timezone=GMT", "-Xint", "-cp", folder / "out", "All"]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    parts = [part.splitlines() for part in printed.split("=====\n")]
    return folder / "all.jar", dict(zip(NAMES, parts, strict=False))


def finish(emulator, each_frame=lambda: None):
    while not any(line.startswith("ended") for line in emulator.console[-1:]):
        assert emulator.errors == []
        assert emulator.frame < 5000
        emulator.step()
        each_frame()
    return emulator.console


@pytest.mark.parametrize("name", NAMES)
def test_prints_the_same(built, name):
    jar, expected = built
    assert len(expected[name]) > 10
    assert finish(Emulator(jar, midlet=f"Run{name}"))[:-1] == expected[name]


@pytest.mark.parametrize("name", ["Language", "Containers", "Streams", "Threads", *GENERATED])
def test_saving_and_loading_at_every_frame_changes_nothing(built, name, tmp_path):
    """On a phone so slow that frames end all over the code. The last line holds the time."""
    jar, expected = built
    phone = tmp_path / "slow.toml"
    phone.write_text(f"screen = '8x8'\nspeed = {100 if name == 'Language' else 10}")
    straight = finish(Emulator(jar, phone, midlet=f"Run{name}"))
    emulator = Emulator(jar, phone, midlet=f"Run{name}")
    assert finish(emulator, lambda: emulator.load_state(emulator.save_state())) == straight
    assert straight[:-1] == expected[name]
