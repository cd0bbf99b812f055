"""The three walls, and what a brick does when the ball strikes it."""

from midp import Image, TiledLayer

# The game is played on a field of 220 x 264 units, which are pixels on the largest screens.
COLUMNS, ROWS, CELL_WIDTH, CELL_HEIGHT = 11, 22, 20, 12
WIDTH, HEIGHT = COLUMNS * CELL_WIDTH, ROWS * CELL_HEIGHT
SYMBOLS = ".roygbpT%S#+"  # a symbol's place here is its tile; the first six are plain colours
TOUGH, CRACKED, SHIELDED, STEEL, GIFT = range(7, 12)
WALLS = (
    """
    .rrrrrrrrr.
    .oooo+oooo.
    .yyyyyyyyy.
    .g+ggggg+g.
    .bbbbbbbbb.
    """,
    """
    ...ppppp...
    ..ppppppp..
    .ppTpppTpp.
    .pp+ppp+pp.
    .ppppppppp.
    ..SSS+SSS..
    ..b.b.b.b..
    .b..b.b..b.
    """,
    """
    ..rr...rr..
    .roor.roor.
    .ro+oTo+or.
    .royyyyyor.
    #.roy+yor.#
    ...royor...
    ....SoS....
    .#...T...#.
    """,
)


class Wall:
    """`solid` is what the ball sweeps against; `shown` is the same at the screen's scale."""

    def __init__(self, shown: TiledLayer) -> None:
        self.shown = shown
        # A frame of steel, just off the field, makes its sides and top one more kind of brick.
        tiles = Image.createImage("/bricks3.png")
        self.solid = TiledLayer(COLUMNS + 2, ROWS + 3, tiles, CELL_WIDTH, CELL_HEIGHT)
        self.solid.setPosition(-CELL_WIDTH, -CELL_HEIGHT)
        self.left = 0  # bricks still to break

    def build(self, number: int) -> None:
        self.solid.fillCells(0, 0, COLUMNS + 2, ROWS + 3, STEEL)
        self.solid.fillCells(1, 1, COLUMNS, ROWS + 2, 0)
        self.shown.fillCells(0, 0, COLUMNS, ROWS, 0)
        self.left = 0
        for row, line in enumerate(WALLS[number - 1].split(), 4):
            for column, symbol in enumerate(line, 1):
                self.put(column, row, SYMBOLS.index(symbol))
                self.left += symbol not in ".#"

    def put(self, column: int, row: int, tile: int) -> None:
        self.solid.setCell(column, row, tile)
        self.shown.setCell(column - 1, row - 1, tile)

    def strike(self, column: int, row: int, side: str) -> int:
        """Hit a cell of `solid` on one of its sides. Returns the tile that broke, or 0."""
        tile = self.solid.getCell(column, row)
        if tile == STEEL or (tile == SHIELDED and side == "bottom"):
            return 0
        if tile == TOUGH and side != "top":  # only a blow from above breaks it at once
            self.put(column, row, CRACKED)
            return 0
        self.put(column, row, 0)
        self.left -= 1
        return tile
