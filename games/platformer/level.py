"""A level: layers of tiles built from a text map, in front of a scrolling backdrop."""

from midp import Graphics, Image, LayerManager, Sprite, TiledLayer

TILE = 16
# Tiles 1 to 16 are earth, with an edge on each open side: 1 + (1 above, 2 right, 4 below, 8 left).
STONY_EARTH, PLANK, FIRST_GEM, FIRST_WAVE, DEEP_WATER = 17, 18, 19, 23, 27
SPIKES, MUSHROOM, FLAG, RAISED_FLAG, GRASS, FLOWERS, BUSH = range(28, 35)
GEM, WAVE = -1, -2  # animated tiles
PROPS = {
    "*": GEM, "~": WAVE, "^": SPIKES, "m": MUSHROOM, "F": FLAG, '"': GRASS, "f": FLOWERS, "&": BUSH,
}  # fmt: skip
TOP_LEFT = Graphics.TOP | Graphics.LEFT


class Level:
    """In a map, # is earth, = a plank, @ the start, D the den, b a beetle and w a wasp."""

    def __init__(self, number: int, text: str) -> None:
        self.map = text.split()
        self.columns, self.rows = len(self.map[0]), len(self.map)
        self.width, self.height = self.columns * TILE, self.rows * TILE
        tiles = Image.createImage(f"/tiles{number}.png")
        self.ground = TiledLayer(self.columns, self.rows, tiles, TILE, TILE)
        self.props = TiledLayer(self.columns, self.rows, tiles, TILE, TILE)
        self.props.createAnimatedTile(FIRST_GEM)
        self.props.createAnimatedTile(FIRST_WAVE)
        self.places: dict[str, list[tuple[int, int]]] = {"@": [], "D": [], "b": [], "w": []}
        for row, line in enumerate(self.map):
            for column, symbol in enumerate(line):
                if symbol != ".":
                    self.build(column, row, symbol)

        self.den = Sprite(Image.createImage(f"/den{number}.png"))
        self.den.defineReferencePixel(self.den.getWidth() // 2, self.den.getHeight())
        self.den.defineCollisionRectangle(16, 10, 6, 15)  # the door
        self.den.setRefPixelPosition(*self.places["D"][0])
        self.layers = LayerManager()
        for layer in (self.ground, self.props, self.den):
            self.layers.append(layer)

        self.far = Image.createImage(f"/far{number}.png")
        self.near = Image.createImage(f"/near{number}.png")
        self.heavens = Image.createImage(f"/sky{number}.png")
        self.sky = (0x4C9CF0, 0x120E24, 0x241C54)[number - 1]
        self.haze = (0x387468, 0x1C1836, 0x30306C)[number - 1]

    def at(self, column: int, row: int) -> str:
        """The map's symbol in a cell. All round the map there is earth."""
        inside = 0 <= column < self.columns and 0 <= row < self.rows
        return self.map[row][column] if inside else "#"

    def build(self, column: int, row: int, symbol: str) -> None:
        at = self.at
        if symbol == "#":
            edges = (at(column, row - 1) != "#") + 2 * (at(column + 1, row) != "#")
            edges += 4 * (at(column, row + 1) != "#") + 8 * (at(column - 1, row) != "#")
            stony = not edges and (column * 3 + row * row) % 5 < 2
            self.ground.setCell(column, row, STONY_EARTH if stony else 1 + edges)
        elif symbol == "=":
            self.ground.setCell(column, row, PLANK)
        elif symbol == "~" == at(column, row - 1):
            self.props.setCell(column, row, DEEP_WATER)
        elif symbol in PROPS:
            self.props.setCell(column, row, PROPS[symbol])
        else:  # where something stands: the middle of the cell's floor
            self.places[symbol].append((column * TILE + TILE // 2, (row + 1) * TILE))

    def animate(self, frame: int) -> None:
        self.props.setAnimatedTile(GEM, FIRST_GEM + frame // 3 % 4)
        self.props.setAnimatedTile(WAVE, FIRST_WAVE + frame // 3 % 4)

    def paint(self, g: Graphics, left: int, top: int, width: int, height: int) -> None:
        """Draw the view at (left, top). The further away a strip is, the less it scrolls."""
        climbed = self.height - height - top
        horizon = height * 3 // 4 + 16 + climbed // 8
        sky_end = horizon - self.far.getHeight()
        g.setColor(self.sky)
        g.fillRect(0, 0, width, sky_end)
        g.drawImage(self.heavens, width // 2, sky_end, Graphics.HCENTER | Graphics.BOTTOM)
        g.setColor(self.haze)
        g.fillRect(0, horizon, width, height - horizon)
        treeline = horizon - self.near.getHeight() + 8
        for strip, scroll, y in ((self.far, left // 6, sky_end), (self.near, left // 3, treeline)):
            for x in range(-(scroll % strip.getWidth()), width, strip.getWidth()):
                g.drawImage(strip, x, y, TOP_LEFT)
        self.layers.setViewWindow(left, top, width, height)
        self.layers.paint(g, 0, 0)
