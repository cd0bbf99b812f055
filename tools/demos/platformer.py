"""Run home without losing a life, by way of as many gems and enemies as will fit."""

from games.platformer.game import Platformer
from midp import Emulator

from .search import Keys, holding, search


def worth(game: Platformer) -> float:
    progress = game.number * 4000 + game.fox.getRefPixelX()
    return progress + game.gems * 30 + game.score * 0.5 + game.lives * 10_000


def niche(game: Platformer) -> tuple[int, int, bool]:
    fox = game.fox
    return fox.getRefPixelX() // 12, fox.getRefPixelY() // 14, fox.vy < 0


def play(emulator: Emulator) -> list[Keys]:
    moves = [holding("RIGHT"), holding("RIGHT", "FIRE"), holding(), holding("FIRE")]
    return search(emulator, moves, frames=4, width=16, worth=worth, niche=niche, press_cost=5)
