"""How Coins looks: a booth, with the table scaled to the screen and the score along its front."""

from math import floor

from midp import Fixed, Font, Graphics, Image, TiledLayer

from .layouts import SIDE, THROWS, lamps

# Frames of the coin picture: three metals, the same with a halo, and two rings to aim with.
GOLD, SILVER, LUCKY, HALO, THROWN_RING, KNOCKED_RING = 0, 1, 2, 3, 6, 7
TOP_LEFT, CENTRE = Graphics.TOP | Graphics.LEFT, Graphics.HCENTER | Graphics.VCENTER
NIGHT, CREAM, YELLOW, PALE, GREEN = 0x1A1423, 0xFFE9C4, 0xFFDC4E, 0x9CD8C0, 0xBCEB6C
DOT_GAP, TILE = 11, 24

Path = list[tuple[Fixed, Fixed]]


class Screen:
    def __init__(self, width: int, height: int) -> None:
        self.font = Font.getFont(Font.FACE_SYSTEM, Font.STYLE_BOLD, Font.SIZE_SMALL)
        self.width, self.height, self.bar = width, height, self.font.getHeight() + 1
        # The art comes at 2, 3 and 4 quarters of the field's size, with a rim of 2 units a quarter.
        self.quarters = max(2, min(4, min(width, height - self.bar) // (SIDE // 4 + 4)))
        self.side, self.rim = SIDE * self.quarters // 4, 2 * self.quarters
        spare = max(0, height - self.side - 2 * self.rim - self.bar)
        self.left, self.top = (width - self.side) // 2, self.rim + spare * 3 // 4
        self.bar_top = height - self.bar - spare // 8

        self.logo = Image.createImage(f"/logo{self.quarters}.png")
        self.has_sign = spare >= 64
        sheet = Image.createImage(f"/coins{self.quarters}.png")
        size = sheet.getHeight()
        self.looks = [Image.createImage(sheet, n * size, 0, size, size, 0) for n in range(8)]
        self.purse = Image.createImage(f"/purse{self.quarters}.png")
        self.pitch = self.purse.getWidth() // THROWS
        left, top = (edge - self.rim + self.quarters // 2 for edge in (self.left, self.top))
        self.lamps = [(left + x, top + y) for x, y in lamps(self.side + self.rim)]
        self.dots: list[tuple[int, list[tuple[int, int]]]] = []  # a colour, and its dots

    def show_table(self, number: int) -> None:
        """Draw all that stands still into one picture, which each frame then starts from."""
        canvas = Image.createImage(self.width, self.height)
        g, left, top = canvas.getGraphics(), self.left - self.rim, self.top - self.rim
        columns, rows = self.width // TILE + 1, self.height // TILE + 2
        booth = TiledLayer(columns, rows, Image.createImage("/booth.png"), TILE, TILE)
        booth.fillCells(0, 0, columns, rows, 1)
        booth.fillCells(0, 0, columns, 1, 2)
        booth.setPosition(0, min(0, top - TILE))
        booth.paint(g)
        g.drawImage(Image.createImage(f"/table{number}-{self.quarters}.png"), left, top, TOP_LEFT)
        if self.has_sign:
            g.drawImage(Image.createImage("/logo2.png"), self.width // 2, (top + TILE) // 2, CENTRE)
        g.setColor(NIGHT)
        g.fillRect(left, self.bar_top, self.side + 2 * self.rim, self.bar)
        self.backdrop = Image.createImage(canvas)

    def pixel(self, x: int, y: int) -> tuple[int, int]:
        """Where a point of the field is on the screen."""
        return self.left + x * self.quarters // 4, self.top + y * self.quarters // 4

    def trace(self, knocked: list[Path], thrown: Path) -> None:
        """Turn predicted paths into dots, from the end back, leaving out those that crowd."""
        self.dots = []
        for path in (*knocked, thrown):
            points: list[tuple[int, int]] = []
            last_x = last_y = -SIDE
            for exact_x, exact_y in reversed(path):
                x, y = floor(exact_x), floor(exact_y)
                if abs(x - last_x) + abs(y - last_y) >= DOT_GAP:
                    points.append(self.pixel(x, y))
                    last_x, last_y = x, y
            self.dots.append((CREAM if path is thrown else PALE, points))

    def paint_booth(self, g: Graphics, lit: bool, frame: int) -> None:
        """Draw all that lies under the coins. Lit lamps chase each other round the table."""
        g.drawImage(self.backdrop, 0, 0, TOP_LEFT)
        if lit:
            g.setColor(YELLOW)
            for x, y in self.lamps[frame // 4 % 2 :: 2]:
                g.fillRect(x, y, self.quarters, self.quarters)
        g.setFont(self.font)

    def paint_coins(self, g: Graphics, coins: list[tuple[int, int, int, int]]) -> None:
        for x, y, look, prize in coins:
            g.drawImage(self.looks[look + HALO if prize else look], *self.pixel(x, y), CENTRE)

    def paint_paths(self, g: Graphics) -> None:
        size = 1 + self.quarters // 3
        for colour, points in self.dots:
            g.setColor(colour)
            for x, y in points:
                g.fillRect(x, y, size, size)
            ring = self.looks[THROWN_RING if colour == CREAM else KNOCKED_RING]
            g.drawImage(ring, *points[0], CENTRE)

    def paint_spark(self, g: Graphics, x: int, y: int, age: int) -> None:
        if age < 4:
            x, y = self.pixel(x, y)
            near = (age + 1) * self.quarters // 2 + 1
            g.setColor(0xFFFFFF)
            for dx, dy in ((-1, -1), (1, -1), (-1, 1), (1, 1)):
                g.drawLine(x + dx * near, y + dy * near, x + dx * (near + 1), y + dy * (near + 1))

    def paint_counter(
        self, g: Graphics, coins_left: int, winnings: int, target: int, score: int
    ) -> None:
        left, y = self.left - self.rim + 2, self.bar_top + 1
        width, middle = coins_left * self.pitch, y + self.bar // 2 - 1
        g.drawRegion(self.purse, 0, 0, width, 8, 0, left, middle, Graphics.LEFT | Graphics.VCENTER)
        g.setColor(GREEN if winnings >= target else YELLOW)
        g.drawString(f"{winnings}/{target}", self.width // 2, y, Graphics.TOP | Graphics.HCENTER)
        g.setColor(CREAM)
        g.drawString(f"{score:04}", self.left + self.side, y, Graphics.TOP | Graphics.RIGHT)

    def paint_title(self, g: Graphics, prompt: bool) -> None:
        g.drawImage(self.logo, *self.pixel(SIDE // 2, SIDE * 2 // 3 - 4), CENTRE)
        if prompt:
            self.paint_message(g, "Press any key", SIDE * 5 // 6 - 3)

    def paint_message(self, g: Graphics, text: str, y: int) -> None:
        x, y = self.pixel(SIDE // 2, y)
        half, height = self.font.stringWidth(text) // 2 + 2 * self.quarters, self.bar + 2
        box = x - half, y - height // 2, 2 * half, height
        g.setColor(NIGHT)
        g.fillRoundRect(*box, 6, 6)
        g.setColor(YELLOW)
        g.drawRoundRect(*box, 6, 6)
        g.drawString(text, x, box[1] + 2, Graphics.TOP | Graphics.HCENTER)
