"""A jar cannot take much more of the host's memory or time than its phone could give it."""

import dataclasses
import shutil
import subprocess
import sys

import pytest

from midp import Emulator, Log
from midp.jvm.runtime import costs, host_limits
from midp.phone import find_phone
from tools.greedy.__main__ import measure
from tools.greedy.cases import SPINNERS, build_jar

# The other hoarders' objects are no larger on the host than plain ones, or hold only caches.
HEAVY = """Vectors Tables Threads Timers Readers Traces Faults Keys Images Copies Graphics
    Sprites Sequences Masks Layers Managers Canvases Items Forms Lists Measured Players
    Posts""".split()  # noqa: SIM905
METERED = """Yields Nested NestedTables Nulls Search Recount Rows Checked Flags Reveal Measure Fill
    Arc Triangle Translucent Blit Rotated Scroll Paint Tiles Collide Cells Sequence Tunes
    Listeners Pictures Form Lines Choices Crowd Menu Commands LongCompare""".split()  # noqa: SIM905


@pytest.fixture(scope="module")
def jar(tmp_path_factory):
    if not shutil.which("ecj"):
        pytest.skip("compiling Java needs ecj")
    return build_jar(tmp_path_factory.mktemp("greedy"))


def run_until(emulator, condition, frames):
    while emulator.frame < frames and not condition():
        emulator.step()
    return condition()


@pytest.mark.parametrize("name", HEAVY)
def test_objects_that_are_large_on_the_host_exhaust_its_allowance(jar, name, monkeypatch):
    monkeypatch.setattr(host_limits, "MEMORY_BYTES", -14 << 20)  # which leaves 2 MB
    emulator = Emulator(jar, midlet=f"{name}Greed")
    assert run_until(emulator, lambda: emulator.peek("full"), 300)
    assert emulator.peek("calls") < 10_000


def test_host_memory_runs_out_at_the_same_object_after_loads(jar, monkeypatch):
    monkeypatch.setattr(host_limits, "MEMORY_BYTES", -14 << 20)
    straight, reloaded = (Emulator(jar, midlet="ImagesGreed") for _ in range(2))
    for _ in range(6):
        straight.step()
        reloaded.step()
        state, reloaded = reloaded.save_state(), Emulator(jar, midlet="ImagesGreed")
        reloaded.load_state(state)
    assert straight.peek("full") and straight.peek("calls") == reloaded.peek("calls")


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak from /proc")
@pytest.mark.parametrize(
    ("name", "frames"),
    [("Stacks", 300), ("Lines", 3), ("Choices", 3), ("Sources", 500), ("Handlers", 900)],
)
def test_the_process_stays_under_400_megabytes_and_its_state_saves(jar, name, frames):
    costs = measure(jar, name, frames)
    assert costs["frames"] == frames and costs["megabytes"] < 400


def test_deep_threads_overflow_at_the_same_frame_after_a_load(jar):
    first, second = (Emulator(jar, midlet="StacksGreed") for _ in range(2))
    first.step(1)
    assert not first.errors
    second.load_state(first.save_state())
    for emulator in (first, second):
        emulator.step(30)
    (error,) = first.errors
    assert error["exception"] == "java.lang.StackOverflowError" and second.errors == [error]


def test_many_shallow_threads_leave_room_for_a_deep_one(midlet):
    source = """
    class Crowd extends App implements Runnable {
        int down(int n) { return n == 0 ? 0 : 1 + down(n - 1); }
        public void run() { nap(100000); }
        protected void startApp() {
            for (int i = 0; i < 400; i++) new Thread(this).start();
            nap(500);
            say("" + down(3900));
        }
    }"""
    emulator = Emulator(midlet(source))
    emulator.step(40)
    assert emulator.console == ["3900"]


def test_a_method_with_a_large_frame_overflows_sooner(midlet):
    variables = "".join(f"int v{n} = depth;" for n in range(320))
    total = " + ".join(f"v{n}" for n in range(320))
    source = f"""
    class Wide extends App {{
        int depth;
        void down() {{ {variables} depth++; down(); say("" + ({total})); }}
        protected void startApp() {{ try {{ down(); }} catch (Error e) {{ say("" + depth); }} }}
    }}"""
    jar = midlet(source)
    # Each call counts as 6, after the few that start the game. In the first engine it was 1.
    for settings, depth in (("", "665"), ("engine: 1", "3991")):
        emulator = Emulator(jar, input=Log.parse(settings))
        emulator.step(90)
        assert emulator.console == [depth]


@pytest.fixture
def small_allowance(monkeypatch):
    monkeypatch.setattr(host_limits, "_BURST_WORK", 400_000)


@pytest.mark.parametrize("name", METERED)
def test_work_beyond_the_allowance_takes_virtual_time(jar, name, small_allowance):
    assert name in SPINNERS
    emulator = Emulator(jar, midlet=f"{name}Greed")
    allowance = emulator._runner.backend._vm.scheduler.allowance
    assert run_until(emulator, lambda: allowance.overdrawn_until_ms > 0, 300)
    assert not emulator.peek("stopped")


def test_a_recording_of_the_first_engine_is_not_charged(jar, small_allowance):
    calls = []
    for settings in ("engine: 1", ""):
        emulator = Emulator(jar, midlet="FillGreed", input=Log.parse(settings))
        emulator.step(3)
        calls.append(emulator.peek("calls"))
    assert calls[0] > 100 * calls[1] > 0


def test_library_code_that_calls_only_itself_lets_frames_end_and_states_load(jar, small_allowance):
    phone = dataclasses.replace(find_phone("generic"), speed=200)
    first, second = (Emulator(jar, phone, midlet="NestedGreed") for _ in range(2))
    first.step(5)
    second.load_state(first.save_state())
    for emulator in (first, second):
        emulator.step(100)
    clocks = [emulator._runner.backend._vm.scheduler.now for emulator in (first, second)]
    assert clocks[0] == clocks[1] and not first.peek("stopped")


@pytest.mark.parametrize("ending", ["emulator.close()", "del emulator"])
def test_the_collector_may_run_while_deep_threads_are_unwound(jar, ending):
    """Python aborts if it has to call anything from far beyond its recursion limit."""
    program = f"""if True:
        import gc, midp
        emulator = midp.Emulator({str(jar)!r}, midlet="StacksGreed")
        emulator.step(2)
        gc.callbacks.append(lambda *_: (lambda: 0)())
        gc.set_threshold(50, 10**9)
        {ending}"""
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (ran.returncode, ran.stderr[:200]) == (0, "")


@pytest.mark.parametrize("name", ["Fill", "Checked", "Sequence"])
def test_the_allowance_buys_no_more_on_a_fast_phone(jar, name, small_allowance):
    calls = []
    for phone in ("generic", dataclasses.replace(find_phone("nokia-n73"), speed=1_000_000)):
        with Emulator(jar, phone, midlet=f"{name}Greed") as emulator:
            emulator.step(100)
            calls.append(emulator.peek("calls"))
    assert 0 < calls[1] <= 1.2 * calls[0] + 1


def test_an_endless_callback_overruns_by_bounded_work_on_a_fast_phone(midlet, monkeypatch):
    monkeypatch.setattr(costs, "CALLBACK_OVERRUN_WORK", 1_000_000)
    source = """
    class Endless extends App {
        static int turns;
        public String toString() { while (true) turns++; }
        protected void startApp() { say(this); }
    }"""
    with Emulator(midlet(source), "nokia-6300") as emulator:
        emulator.step()
        assert 0 < emulator.peek("turns") < 1_000_000
