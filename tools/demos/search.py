"""Play a game well by trying several futures from save states, and keeping the best."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple

from midp import Emulator

Keys = tuple[str, ...]
Move = Callable[[Any], Keys]  # from the game, to the keys that are down in its next frame


class Future(NamedTuple):
    worth: float
    presses: int
    state: Any
    script: list[Keys]


def hold(emulator: Emulator, keys: Keys, held: Keys) -> Keys:
    """Play one frame with `keys` down, where `held` were down before."""
    for key in held:
        if key not in keys:
            emulator.release(key)
    for key in keys:
        if key not in held:
            emulator.press(key)
    emulator.step()
    return keys


def holding(*keys: str) -> Move:
    return lambda game: keys


def search(
    emulator: Emulator,
    moves: Sequence[Move],
    *,
    frames: int,
    width: int,
    worth: Callable[[Any], float],
    niche: Callable[[Any], Hashable],
    press_cost: float = 0,
) -> list[Keys]:
    """The keys for each frame up to a win, by beam search.

    Each of the `width` best futures tries each move for `frames` frames. Only the best in
    each niche survives, which keeps the futures varied, and every key press costs a little,
    which keeps the play calm.
    """
    futures = [Future(0, 0, emulator.save_state(), [()])]
    while futures and emulator.frame < 4000:
        best: dict[Hashable, Future] = {}
        for future in futures:
            for move in moves:
                emulator.load_state(future.state)
                script, presses = future.script[:], future.presses
                for _ in range(frames):
                    keys = move(emulator.game)
                    presses += len(set(keys) - set(script[-1]))
                    script.append(hold(emulator, keys, script[-1]))
                    if emulator.watch()["state"] == "won":
                        return script[1:]
                value, place = worth(emulator.game) - presses * press_cost, niche(emulator.game)
                if emulator.watch()["state"] != "lost" and (
                    place not in best or value > best[place].worth
                ):
                    best[place] = Future(value, presses, emulator.save_state(), script)
        futures = sorted(best.values(), key=lambda future: -future.worth)[:width]
    raise RuntimeError(f"the bot did not win: {emulator.watch()}")
