"""Print the table of docs/performance.md. Exits with 1 if a target is missed."""

import argparse
import platform
import sys
from importlib import import_module, metadata
from pathlib import Path

from midp import InputError
from tools.bench.timing import Row
from tools.corpus.games import find_games

GROUPS = ("collisions", "frames", "balls", "games", "processes")


def _figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def _amount(value: float, unit: str) -> str:
    scales = {"M": 1e6, "k": 1e3} if unit == "B" else {"": 1, "m": 1e-3, "µ": 1e-6, "n": 1e-9}
    prefix = next((name for name, scale in scales.items() if value >= scale), list(scales)[-1])
    return f"{_figure(value / scales[prefix])} {prefix}{unit}"


def _line(row: Row) -> str:
    target = "" if row.target is None else f"{'at most ' * row.at_most}{row.target:g}×"
    ratio = f"{_figure(row.ratio)}×{' the cost' * row.at_most}"
    cells = row.work, _amount(row.ours, row.unit), row.peer, _amount(row.theirs, row.unit)
    return f"| {' | '.join(cells)} | {ratio if row.met else f'**{ratio}, short**'} | {target} |"


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.bench", description=__doc__)
    parser.add_argument("groups", nargs="*", help=f"any of {', '.join(GROUPS)}; by default all")
    parser.add_argument("--jars", type=Path, help="a folder of jars, as for tools.compatibility")
    options = parser.parse_args()
    if unknown := set(options.groups) - set(GROUPS):
        parser.error(f"no group is called {unknown.pop()}")
    try:
        # The targets are for games in play, and some demanding jars never draw a picture.
        games = find_games(options.jars, ("light", "unlisted")) if options.jars else []
    except InputError as error:
        parser.error(str(error))

    peers = (f"{name} {metadata.version(name)}" for name in ("numba", "pygame-ce", "pymunk"))
    print(f"Python {platform.python_version()}, {', '.join(peers)}\n")
    print("| Work | midp | Peer | Peer's time | Ratio | Target |\n|---|--:|---|--:|--:|--:|")
    groups = [import_module(f"tools.bench.{name}").rows() for name in options.groups or GROUPS]
    if games:
        groups.append(import_module("tools.bench.games").jar_rows(games))
    missed = 0
    for row in (row for group in groups for row in group):
        print(_line(row), flush=True)
        missed += not row.met
    return 1 if missed else 0


sys.exit(main())
