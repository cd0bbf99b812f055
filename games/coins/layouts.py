"""The three tables, in a square field that the screen scales to fit."""

from typing import NamedTuple

SIDE = 216
RADIUS = 10
START = (SIDE // 2, SIDE - 18)
STAR_PRIZE = 100
THROWS, LUCKY_THROWS = 6, 2

Box = tuple[int, int, int, int]
Circle = tuple[int, int, int]


def lamps(side: int) -> list[tuple[int, int]]:
    """Places for lamps, clockwise round a square of this many pixels."""
    steps = [side * lamp // 6 for lamp in range(6)]
    half = [(step, 0) for step in steps] + [(side, step) for step in steps]
    return half + [(side - x, side - y) for x, y in half]


class Layout(NamedTuple):
    target: int
    star: Box  # the square that only a lucky throw may win
    squares: tuple[tuple[Box, int], ...]  # and what each pays
    silver: tuple[tuple[int, int], ...]  # the house's coins, which pay too if knocked in
    pegs: tuple[Circle, ...] = ()
    blocks: tuple[Box, ...] = ()
    holes: tuple[Circle, ...] = ()

    def prize(self, x: int, y: int) -> int:
        """What a coin with its centre here is worth."""
        for (left, top, width, height), prize in ((self.star, STAR_PRIZE), *self.squares):
            if left <= x < left + width and top <= y < top + height:
                return prize
        return 0


LAYOUTS = (
    Layout(
        target=200,
        star=(88, 24, 40, 40),
        squares=(((20, 40, 40, 40), 20), ((156, 40, 40, 40), 20), ((88, 92, 40, 32), 10)),
        silver=((66, 112), (150, 112)),
    ),
    Layout(
        target=250,
        star=(92, 16, 32, 32),
        squares=(((16, 16, 36, 36), 30), ((164, 16, 36, 36), 30), ((88, 124, 40, 28), 10)),
        silver=((108, 72), (40, 84), (176, 84)),
        pegs=((72, 64, 6), (144, 64, 6), (108, 104, 6)),
    ),
    Layout(
        target=300,
        star=(92, 48, 32, 32),
        squares=(((12, 56, 32, 32), 50), ((172, 56, 32, 32), 50), ((88, 8, 40, 28), 30)),
        silver=((64, 64), (152, 64), (40, 128), (176, 128)),
        blocks=((80, 104, 56, 8),),
        holes=((24, 22, 13), (192, 22, 13)),
    ),
)
