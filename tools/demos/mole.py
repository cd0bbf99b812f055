"""Dig towards the nearest gem, and load a state to take back any step that ends badly."""

from midp import Emulator

from .search import Keys, hold

EMPTY, EARTH, WALL, ROCK, GEM, DOOR = range(6)
MINES = 3


def peek(emulator: Emulator, field: str) -> int:
    return int(emulator.peek(f"mole.MoleMIDlet.game.{field}"))


def choices(emulator: Emulator) -> list[Keys]:
    """The first move of the shortest way to a goal; then waiting; then the other ways."""
    cells, width = emulator.peek("mole.MoleMIDlet.game.mine.cells"), peek(emulator, "mine.width")
    steps = {"UP": -width, "DOWN": width, "LEFT": -1, "RIGHT": 1}
    goal = GEM if peek(emulator, "mine.gemsLeft") else DOOR
    here = peek(emulator, "mine.mole.y") * width + peek(emulator, "mine.mole.x")
    ways, seen = [(here, "")], set()
    moves: list[Keys] = []
    for at, first in ways:
        if cells[at] == goal and (first,) not in moves:
            moves.append((first,))
        for key, by in steps.items():
            way = at + by, first or key
            pushes = cells[at + by] == ROCK and abs(by) == 1 and cells[at + 2 * by] == EMPTY
            if way not in seen and (cells[at + by] in (EMPTY, EARTH, goal) or pushes):
                seen.add(way)
                ways += [way] if at + by != here else []
    return [moves[0], (), *moves[1:]] if moves else []


def step(emulator: Emulator, keys: Keys) -> list[Keys]:
    """Tap the keys, and wait for the mine to take its next step."""
    before, script = peek(emulator, "mine.steps"), [hold(emulator, keys, ())]
    while len(script) < 2 or peek(emulator, "mine.steps") in (before, 0):
        script.append(hold(emulator, (), script[-1]))
    return script


def dig(emulator: Emulator) -> list[Keys] | None:
    if peek(emulator, "mine.dead") or peek(emulator, "mine.steps") > 300:
        return None
    if peek(emulator, "mine.escaped"):
        return []
    state = emulator.save_state()
    for keys in choices(emulator):
        script = step(emulator, keys)
        if (rest := dig(emulator)) is not None:
            return script + rest
        emulator.load_state(state)
    return None


def play(emulator: Emulator) -> list[Keys]:
    script = [hold(emulator, (), ()) for _ in range(10)]
    for _ in range(MINES):
        script += step(emulator, ())
        if (route := dig(emulator)) is None:
            raise RuntimeError("the bot found no way out")
        script += route
    script += [()] * 60
    for key in ("6", "", "6", "6", "6", "5", "5", "5", "3", "3", "", "SOFT_LEFT"):
        script += [(key,), (), (), (), ()] if key else [()] * 26
    return script
