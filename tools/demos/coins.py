"""Try aims and strengths on a copy of the table, and take the throw that pays best.

Knocks magnify rounding, so a throw must also pay in a coarse format, played alongside.
"""

from copy import deepcopy
from math import floor
from typing import cast

from games.coins.game import LONGEST, SHORTEST, STRIDE, WIDEST_AIM, Coins, launch
from games.coins.layouts import STAR_PRIZE
from midp import Emulator

from .search import Keys, hold

LOOK: list[Keys] = [()] * 12  # a pause, as if to study the dots


def winnings(game: Coins, aim: int, reach: int) -> int:
    table = deepcopy(game.table)
    coin = table.balls[-1]
    launch(game.num, table, coin, aim, reach)
    table.step(1000)
    prizes = [game.layout.prize(floor(b.x), floor(b.y)) for b in table.balls if not b.pocketed]
    paid_before = sum(prize == STAR_PRIZE for *_, prize in game.coins)
    # The first unlucky throw goes for the star all the same, and shows the house at work.
    hopeful = game.may_win or (game.number, game.thrown) == (1, min({0, 1, 2} - set(game.lucky)))
    return sum(prizes) if hopeful or prizes.count(STAR_PRIZE) <= paid_before else 0


def best_throw(game: Coins, coarse: Coins) -> tuple[int, int]:
    """Judge each by the worst of itself and its neighbours in strength."""
    reaches = range(SHORTEST, LONGEST + 1, STRIDE)
    throws = []
    for aim in range(-WIDEST_AIM, WIDEST_AIM + 1, 3):
        paid = [min(winnings(each, aim, reach) for each in (game, coarse)) for reach in reaches]
        for k in range(1, len(paid) - 1):
            effort = max(abs(aim - game.aim), abs(reaches[k] - game.reach) // STRIDE)
            throws.append((min(paid[k - 1 : k + 2]), -effort, aim, reaches[k]))
    return max(throws)[2:]


def play(emulator: Emulator) -> list[Keys]:
    game, script = cast(Coins, emulator.game), list[Keys]([()])
    shadow = Emulator("coins", numbers="q24.8", input=emulator.log)
    shadow.step(emulator.frame)
    coarse = cast(Coins, shadow.game)

    def act(*steps: Keys) -> None:
        for keys in steps:
            hold(shadow, keys, script[-1])
            script.append(hold(emulator, keys, script[-1]))

    while game.state != "won":
        if "lost" in (game.state, coarse.state):
            raise RuntimeError(f"the bot fell short: {emulator.watch()}")
        if (game.state, coarse.state) != ("playing", "playing"):
            act(())
            continue
        aim, reach = best_throw(game, coarse)
        act(*LOOK)
        while (game.aim, game.reach) != (aim, reach):
            wanted = (aim < game.aim, aim > game.aim, reach > game.reach, reach < game.reach)
            keys = zip(("LEFT", "RIGHT", "UP", "DOWN"), wanted, strict=True)
            act(tuple(key for key, down in keys if down))
        act(*LOOK, ("FIRE",), ())
    return script[1:]
