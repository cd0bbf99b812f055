"""Print the table of docs/performance.md. Exits with 1 if a target is missed."""

import argparse
import platform
import sys
from collections.abc import Callable, Iterable, Sequence
from importlib import import_module, metadata
from pathlib import Path

from midp import InputError
from tools.bench import jars, release, tiles, workloads
from tools.bench.runners import NAMES
from tools.bench.timing import Row, Skipped
from tools.bench.trees import FIRST_RELEASE
from tools.corpus.games import find_games

Group = Callable[[argparse.Namespace], Iterable[Row]]


def _module(name: str) -> Group:
    """A group that takes no options, imported late because some of them start pygame."""
    return lambda _: import_module(f"tools.bench.{name}").rows()


GROUPS: dict[str, Group] = {
    **{name: _module(name) for name in ("collisions", "frames", "balls", "games", "processes")},
    "sound": _module("sound"),
    "3d": _module("rendering"),
    "training": _module("training"),
    "workloads": lambda it: workloads.rows(it.only),
    "tiles": lambda it: tiles.rows(it.first_release),
    "start-up": lambda it: release.start_up_rows(it.first_release),
    "mole": lambda it: release.mole_rows(it.first_release),
    "heavy": lambda it: jars.heavy_rows(jars.heavy_games(it.jars, it.only)),
    "light": lambda it: jars.light_rows(jars.light_games(it.jars, it.only)),
    "generic": lambda it: jars.generic_rows(jars.light_games(it.jars, it.only), it.first_release),
}


def _figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def _amount(value: float, unit: str) -> str:
    scales = {"M": 1e6, "k": 1e3} if unit == "B" else {"": 1, "m": 1e-3, "µ": 1e-6, "n": 1e-9}
    prefix = next((name for name, scale in scales.items() if value >= scale), list(scales)[-1])
    return f"{_figure(value / scales[prefix])} {prefix}{unit}"


def _line(row: Row) -> str:
    target = "" if row.target is None else f"{'at most ' * row.at_most}{row.target:g}×"
    if row.allowance:
        target += f", +{row.allowance:.0%} for noise"
    ratio = f"{_figure(row.ratio)}×{' the cost' * row.at_most}"
    cells = row.work, _amount(row.ours, row.unit), row.peer, _amount(row.theirs, row.unit)
    return f"| {' | '.join(cells)} | {ratio if row.met else f'**{ratio}, short**'} | {target} |"


def _options(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m tools.bench", description=__doc__)
    parser.add_argument("groups", nargs="*", help=f"any of {', '.join(GROUPS)}; by default all")
    parser.add_argument("--jars", type=Path, help="a folder of jars, as for tools.compatibility")
    parser.add_argument(
        "--only",
        type=lambda names: names.split(","),
        default=[],
        metavar="NAME,...",
        help="of the workloads and jars, run only these",
    )
    parser.add_argument(
        "--first-release",
        type=Path,
        metavar="FOLDER",
        help=f"a copy of the project at {FIRST_RELEASE}; by default git makes one in your cache",
    )
    options = parser.parse_args(argv)
    if unknown := set(options.groups) - set(GROUPS):
        parser.error(f"no group is called {unknown.pop()}")
    if options.first_release and not (options.first_release / "midp/__init__.py").is_file():
        parser.error(f"{options.first_release} is not a copy of the project: it has no midp/")
    try:
        games = find_games(options.jars, quiet=bool(options.groups)) if options.jars else []
    except InputError as error:
        parser.error(str(error))
    if unknown := set(options.only) - {*NAMES, *(game.name for game in games)}:
        parser.error(f"no workload or jar is called {unknown.pop()}")
    return options


def main(argv: Sequence[str] | None = None) -> int:
    options = _options(argv)
    packages = ("numba", "llvmlite", "pygame-ce", "pymunk")
    versions = ", ".join(f"{name} {metadata.version(name)}" for name in packages)
    print(f"Python {platform.python_version()}, {versions}\n")
    print("| Work | midp | Peer | Peer's time | Ratio | Target |\n|---|--:|---|--:|--:|--:|")
    missed, notes = 0, []
    for name in options.groups or GROUPS:
        try:
            for row in GROUPS[name](options):
                print(_line(row), flush=True)
                missed += not row.met
        except Skipped as reason:
            notes.append(f"Skipped in `{name}`: {reason}.")
    if notes:
        print("", *notes, sep="\n")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
