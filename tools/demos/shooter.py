"""Close on the nearest hive with the trigger held, and don't get hit."""

from math import dist, hypot

from games.shooter.game import Shooter
from games.shooter.ships import WAYS, Ship
from midp import Emulator

from .search import Keys, holding, search

RANGE = 75  # from which to shoot, in pixels


def centre(ship: Ship) -> tuple[int, int]:
    return ship.getRefPixelX(), ship.getRefPixelY()


def worth(game: Shooter) -> float:
    """Mostly shields and damage done; then how near the guns point to a hive, from afar."""
    fighter = game.fighter
    dx, dy = WAYS[fighter.heading]
    reach = RANGE / hypot(dx, dy)
    aim = fighter.getRefPixelX() + dx * reach, fighter.getRefPixelY() + dy * reach
    misses = [dist(aim, centre(hive)) for hive in game.hives]
    to_do = sum(500 + 10 * hive.health for hive in game.hives) + min(misses, default=0)
    to_do += sum(
        max(0, RANGE - 10 - dist(centre(fighter), centre(hive))) * 4 for hive in game.hives
    )
    return game.sector * 5000 + game.shields * 1500 + game.score / 10 - to_do


def play(emulator: Emulator) -> list[Keys]:
    moves = [
        holding("FIRE", *across, *down)
        for across in ((), ("LEFT",), ("RIGHT",))
        for down in ((), ("UP",), ("DOWN",))
    ]
    return search(
        emulator,
        moves,
        frames=6,
        width=4,
        worth=worth,
        niche=lambda game: (game.fighter.getX() // 12, game.fighter.getY() // 12),
        press_cost=3,
    )
