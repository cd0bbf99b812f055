"""Time warm Java workloads under midp, `java -Xint` and HotSpot, and check midp's answers."""

import argparse
import math
import shutil
import statistics
import tempfile
from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack, closing
from pathlib import Path

from tools.bench.runners import NAMES, JavaRunner, MidpRunner, Runner, build_workloads, require_java
from tools.bench.timing import Row, Skipped, no_slower, require_equal

WARM_SECONDS, LEAST_SECONDS, REPEATS = 3, 0.1, 5
_JAVA_MODES = ("-Xint", "-Xmixed")


def warm_up(runner: Runner, name: str) -> int:
    """Run until compiling is over, and give the rounds that then take at least LEAST_SECONDS.

    That is for WARM_SECONDS at least. A run that compiles looks long enough when it is not, so
    three in a row must be.
    """
    rounds, long_runs, total = 4, 0, 0.0
    while long_runs < 3 or total < WARM_SECONDS:
        seconds = runner.run(name, rounds).seconds
        total += seconds
        if seconds >= LEAST_SECONDS:
            long_runs += 1
        else:
            rounds, long_runs = math.ceil(rounds * min(1.4 * LEAST_SECONDS / seconds, 16)), 0
    return rounds


def measure(jar: Path, name: str, peers: bool = True, repeats: int = REPEATS) -> list[float]:
    """The best seconds a round under midp, then with `peers` under `java -Xint` and HotSpot.

    Each has a new virtual machine, and they take turns, so that noise falls on all alike.
    """
    with ExitStack() as stack:
        runners: list[Runner] = [stack.enter_context(closing(MidpRunner(jar)))]
        if peers:
            runners += [stack.enter_context(closing(JavaRunner(jar, it))) for it in _JAVA_MODES]
        sizes = {runner: warm_up(runner, name) for runner in runners}
        turns = [[runner.run(name, sizes[runner]) for runner in runners] for _ in range(repeats)]
        answers = {turn[0].checksum for turn in turns}
        if peers:
            answers.add(runners[-1].run(name, sizes[runners[0]]).checksum)
        require_equal(len(answers), 1, name)
        return [
            min(result.seconds for result in results) / rounds
            for results, rounds in zip(zip(*turns, strict=True), sizes.values(), strict=True)
        ]


def rows(only: Collection[str] = ()) -> Iterator[Row]:
    """A row for each workload, or each that is in `only`, and one for their geometric mean."""
    require_java()
    names = [name for name in NAMES if not only or name in only]
    if not names:
        raise Skipped("--only names no workload")
    found = []
    with tempfile.TemporaryDirectory() as folder:
        jar = build_workloads(Path(folder))
        for name in names:
            ours, interpreted, compiled = measure(jar, name)
            found.append((ours, compiled))
            yield no_slower(f"A round of `{name}`, warm", "`java -Xint`", ours, interpreted)
    ours, compiled = map(statistics.geometric_mean, zip(*found, strict=True))
    yield Row("Their geometric mean", "HotSpot", ours, compiled, 10, at_most=True)


def _line(name: str, times: Sequence[float]) -> str:
    ours, *theirs = times
    return (
        f"{name:<10}"
        + "".join(f"{seconds * 1e6:>12,.1f}" for seconds in times)
        + "".join(f"{ours / seconds:>12.2f}" for seconds in theirs)
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.bench.workloads", description=__doc__)
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(NAMES)}; by default all")
    parser.add_argument("--alone", action="store_true", help="only midp, with no check of answers")
    parser.add_argument("--repeats", type=int, default=REPEATS, help="timings to take the best of")
    parser.add_argument("--jar", type=Path, help="use this jar, and build it if it is not there")
    options = parser.parse_args()
    if unknown := set(options.names) - set(NAMES):
        parser.error(f"no workload is called {unknown.pop()}")
    if options.repeats < 1:
        parser.error("need at least one repeat")
    try:
        require_java()
    except Skipped as reason:
        parser.error(str(reason))

    columns = ["midp"] if options.alone else ["midp", "-Xint", "HotSpot", "/ -Xint", "/ HotSpot"]
    print("µs a round" + "".join(f"{column:>12}" for column in columns))
    with tempfile.TemporaryDirectory() as folder:
        if options.jar and not options.jar.exists():
            shutil.copy(build_workloads(Path(folder)), options.jar)
        jar, found = options.jar or build_workloads(Path(folder)), []
        for name in options.names or NAMES:
            found.append(measure(jar, name, not options.alone, options.repeats))
            print(_line(name, found[-1]), flush=True)
    print(_line("geo. mean", [statistics.geometric_mean(it) for it in zip(*found, strict=True)]))


if __name__ == "__main__":
    main()
