"""Meet the ball that will land first, with the part of the paddle that breaks most bricks."""

from functools import partial

from games.bricks.ball import PADDLE_TOP, SIZE
from games.bricks.game import Bricks
from games.bricks.walls import WIDTH
from midp import Emulator

from .search import Keys, search


def landing(game: Bricks) -> tuple[float, float] | None:
    """How soon and where the next ball comes down, allowing for the side walls."""
    landings, span = [], WIDTH - SIZE
    for ball in game.balls:
        if ball.vy > 0 and ball.y < PADDLE_TOP:
            time = (PADDLE_TOP - SIZE - float(ball.y)) / float(ball.vy)
            x = (float(ball.x) + float(ball.vx) * time) % (2 * span)
            landings.append((time, min(x, 2 * span - x) + SIZE / 2))
    return min(landings, default=None)


def meet(offset: int, game: Bricks) -> Keys:
    ball, goal = landing(game), float(game.paddle_x)
    if game.prizes and (ball is None or (PADDLE_TOP - game.prizes[0][2]) / 4 + 4 < ball[0]):
        goal = game.prizes[0][1]
    elif ball:
        goal = ball[1] + offset
    gap = goal - game.paddle_x
    if abs(gap) <= max(3, abs(game.push)):
        return ()
    return ("RIGHT",) if gap > 0 else ("LEFT",)


def worth(game: Bricks) -> float:
    return game.number * 200 - game.wall.left + game.lives * 100 + len(game.balls) * 3


def play(emulator: Emulator) -> list[Keys]:
    return search(
        emulator,
        [partial(meet, offset) for offset in (0, -7, 7, -14, 14)],
        frames=30,
        width=6,
        worth=worth,
        niche=lambda game: tuple(int(ball.x) // 8 for ball in game.balls),
    )
