"""`midp games` and `midp phones`."""

from midp import catalog
from midp.cli.console import print_json, print_line
from midp.cli.options import JSON, takes
from midp.phone import bundled_phones


def _print_table(rows: list[list[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print_line("  ".join(map(str.ljust, row, widths)).rstrip())


@takes(JSON)
def games(as_json: bool) -> None:
    """List the bundled games.

    Example: midp games
    """
    found = {name: catalog.description(entry) for name, entry in catalog.bundled_games().items()}
    if as_json:
        print_json({"games": [{"name": name, "description": text} for name, text in found.items()]})
    else:
        _print_table([[name, text] for name, text in found.items()])


@takes(JSON)
def phones(as_json: bool) -> None:
    """List the bundled phones.

    Example: midp phones --json
    """
    tables = [
        phone.as_table() | {"model": phone.model, "chosen": phone.chosen}
        for phone in bundled_phones().values()
    ]
    if as_json:
        print_json({"phones": tables})
        return
    columns = ("name", "screen", "colour_bits", "heap_kb", "fonts", "cldc", "midp", "speed")
    rows = [[*columns, "model"]]
    for table in tables:
        table["fonts"] = "/".join(map(str, table["fonts"]))
        rows.append([f"{table[name]}{'*' * (name in table['chosen'])}" for name in rows[0]])
    _print_table(rows)
    print_line("* our choice, not a recorded fact. The other speeds fit the handsets' benchmarks.")
    print_line("--json also has key codes, canvas sizes and weights, with ours under `chosen`.")
