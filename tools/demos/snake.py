"""Take the shortest way to the beetle or the apple, and turn as little as possible."""

from heapq import heappop, heappush
from typing import cast

from games.snake.game import Snake
from games.snake.garden import APPLE, BEETLE, SIZE, STEPS, Cell
from midp import Emulator

from .search import Keys, hold

KEYS = ("UP", "RIGHT", "DOWN", "LEFT")


def first_step(game: Snake, goal: Cell) -> int:
    """The direction in which the cheapest route to `goal` sets out."""
    garden = game.garden
    routes = [(0, garden.body[-1], garden.direction, -1)]  # cost, end, last and first direction
    seen, fallback = set(), garden.direction
    while routes:
        cost, cell, facing, first = heappop(routes)
        if cell == goal:
            return first
        if (cell, facing) in seen:
            continue
        seen.add((cell, facing))
        for direction, (dx, dy) in enumerate(STEPS):
            x, y = cell[0] + dx, cell[1] + dy
            if 0 <= x < SIZE and 0 <= y < SIZE and game.board.getCell(x, y) in (0, APPLE, BEETLE):
                fallback = direction if first < 0 else first
                heappush(routes, (cost + 2 + (direction != facing), (x, y), direction, fallback))
    return fallback


def chase(game: Snake) -> Keys:
    if game.state != "playing" or game.turns:
        return ()
    direction = first_step(game, game.beetle if game.beetle_steps else game.garden.apple)
    return () if direction == game.garden.direction else (KEYS[direction],)


def play(emulator: Emulator) -> list[Keys]:
    script: list[Keys] = [()]
    while emulator.watch()["state"] != "won":
        if emulator.watch()["state"] == "lost":
            raise RuntimeError(f"the bot crashed: {emulator.watch()}")
        script.append(hold(emulator, chase(cast(Snake, emulator.game)), script[-1]))
    return script[1:]
