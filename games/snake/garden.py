"""The rules of Snake, on a board of 14 x 14 cells whatever the screen."""

from collections import deque

from midp import Random, TiledLayer

SIZE = 14
UP, RIGHT, DOWN, LEFT = range(4)
STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))
# Tiles 1 to 15 are pieces of snake: bit d is set if the piece joins its neighbour in direction d.
HEAD, APPLE, BEETLE, ROCK, LAWN = 16, 20, 21, 22, 23
# The rocks in the top left quarter of each garden; the other quarters mirror it.
ROCKS = (
    (),
    ((3, 3), (4, 3), (3, 4)),
    ((2, 2), (3, 2), (2, 3), (6, 0), (6, 1), (5, 5)),
)
Cell = tuple[int, int]


def opposite(direction: int) -> int:
    return (direction + 2) % 4


class Garden:
    """The board is a TiledLayer: what is drawn is also what the snake runs into."""

    def __init__(self, number: int, board: TiledLayer, random: Random) -> None:
        self.board, self.random = board, random
        board.fillCells(0, 0, SIZE, SIZE, 0)
        for x, y in ROCKS[number - 1]:
            for column in (x, SIZE - 1 - x):
                board.setCell(column, y, ROCK)
                board.setCell(column, SIZE - 1 - y, ROCK)
        self.body = deque([(1, 7), (2, 7), (3, 7)])  # from tail to head
        for cell, tile in zip(self.body, (2, 10, HEAD + RIGHT), strict=True):
            board.setCell(*cell, tile)
        self.direction, self.growth = RIGHT, 0
        self.apple = self.drop(APPLE)

    def drop(self, tile: int) -> Cell:
        """Put something on a free cell."""
        while True:
            cell = self.random.nextInt(SIZE), self.random.nextInt(SIZE)
            if not self.board.getCell(*cell):
                self.board.setCell(*cell, tile)
                return cell

    def advance(self, direction: int) -> int | None:
        """Move one cell. Returns what was eaten (0 for nothing), or None on a crash."""
        board, neck = self.board, self.body[-1]
        head = neck[0] + STEPS[direction][0], neck[1] + STEPS[direction][1]
        if not (0 <= head[0] < SIZE and 0 <= head[1] < SIZE):
            return None
        tail_leaves = head == self.body[0] and not self.growth
        found = 0 if tail_leaves else board.getCell(*head)
        if found not in (0, APPLE, BEETLE):
            return None

        if self.growth:
            self.growth -= 1
        else:
            self.pull_tail()
        board.setCell(*neck, 1 << opposite(self.direction) | 1 << direction)
        board.setCell(*head, HEAD + direction)
        self.body.append(head)
        self.direction = direction
        if found == APPLE:
            self.growth += 2
            self.apple = self.drop(APPLE)
        return found

    def pull_tail(self) -> None:
        self.board.setCell(*self.body.popleft(), 0)
        (x, y), (next_x, next_y) = self.body[0], self.body[1]
        self.board.setCell(x, y, 1 << STEPS.index((next_x - x, next_y - y)))
