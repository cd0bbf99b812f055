"""How Bricks looks: the field scaled to the screen, the score above it and messages over it."""

from math import floor

from midp import Fixed, Font, Graphics, Image, Sprite, TiledLayer

from .walls import COLUMNS, HEIGHT, ROWS, WIDTH

CELLS = ((11, 5), (11, 7), (15, 8), (20, 12))  # the sizes that the art comes in
TOP_LEFT, CENTRE = Graphics.TOP | Graphics.LEFT, Graphics.HCENTER | Graphics.VCENTER
CHIPS = (0xE8404E, 0xF58A2E, 0xFFD23E, 0x5CC84C, 0x38A8F0, 0xAC62E0)
NIGHT, CYAN, WHITE = 0x0C0A20, 0x66EEE0, 0xFFFFFF


class Screen:
    def __init__(self, width: int, height: int) -> None:
        self.font = Font.getFont(Font.FACE_SYSTEM, Font.STYLE_BOLD, Font.SIZE_SMALL)
        self.bar = self.font.getHeight() + 4
        room = height - self.bar
        fitting = [n for n, (w, h) in enumerate(CELLS) if w * COLUMNS <= width and h * ROWS <= room]
        size = max(fitting, default=0)
        cell_width, cell_height = CELLS[size]
        self.width, self.height = cell_width * COLUMNS, cell_height * ROWS
        self.left = (width - self.width) // 2
        self.top = self.bar + (room - self.height + 1) * 2 // 3

        self.logo = Image.createImage(f"/logo{max(2, size + 1)}.png")
        self.backdrop = Image.createImage(f"/backdrop{size}.png")
        self.ball = Image.createImage(f"/ball{size}.png")
        self.prize = Sprite(Image.createImage("/prizes.png"), 13, 9)
        paddles = Image.createImage(f"/paddle{size}.png")
        self.paddle = Sprite(paddles, paddles.getWidth(), paddles.getHeight() // 2)
        tiles = Image.createImage(f"/bricks{size}.png")
        self.bricks = TiledLayer(COLUMNS, ROWS, tiles, cell_width, cell_height)
        self.bricks.setPosition(self.left, self.top)
        columns, rows = width // 16 + 1, height // 16 + 1
        self.casing = TiledLayer(columns, rows, Image.createImage("/wall.png"), 16, 16)
        self.casing.fillCells(0, 0, columns, rows, 1)

    def pixel(self, x: Fixed | int, y: Fixed | int) -> tuple[int, int]:
        """Where a point of the field is on the screen."""
        return (
            self.left + floor(x) * self.width // WIDTH,
            self.top + floor(y) * self.height // HEIGHT,
        )

    def paint_field(self, g: Graphics, lives: int, score: int) -> None:
        """Draw all that stands still, and leave `g` clipped to the field."""
        self.casing.paint(g)
        y = (self.top - self.bar) // 2
        g.setColor(NIGHT)
        g.fillRect(self.left, y, self.width, self.bar - 1)
        g.setColor(CYAN)
        g.drawRect(self.left - 1, self.top - 1, self.width + 1, self.height + 1)
        g.setFont(self.font)
        right = self.left + self.width - 4
        g.drawString(f"{score:05}", right, y + 2, Graphics.TOP | Graphics.RIGHT)
        for life in range(lives):
            g.drawImage(self.ball, self.left + 8 + 10 * life, y + self.bar // 2, CENTRE)
        g.setClip(self.left, self.top, self.width, self.height)
        g.drawImage(self.backdrop, self.left, self.top, TOP_LEFT)
        self.bricks.paint(g)

    def paint_sprite(self, g: Graphics, sprite: Sprite, frame: int, x: int, y: int) -> None:
        """Draw a frame with the middle of its top edge at a point of the field."""
        x, y = self.pixel(x, y)
        sprite.setFrame(frame)
        sprite.setPosition(x - sprite.getWidth() // 2, y)
        sprite.paint(g)

    def paint_ball(self, g: Graphics, x: int, y: int, vx: int, vy: int) -> None:
        """Draw a ball centred on (x, y), with a fading tail."""
        for behind, side, colour in ((4, 2, 0x285888), (2, 3, 0x24A0C0)):
            left, top = self.pixel(x - vx * behind // 3, y - vy * behind // 3)
            g.setColor(colour)
            g.fillRect(left - 1, top - 1, side, side)
        g.drawImage(self.ball, *self.pixel(x, y), CENTRE)

    def paint_chips(self, g: Graphics, tile: int, x: int, y: int, age: int) -> None:
        """Draw the pieces of a brick that broke `age` frames ago."""
        g.setColor(CHIPS[tile - 1] if tile <= len(CHIPS) else WHITE)
        for vx, vy in ((-3, -2), (-1, -4), (2, -3), (3, 0)):
            g.fillRect(*self.pixel(x + vx * age, y + vy * age + age * age * 2 // 3), 2, 2)

    def paint_message(self, g: Graphics, text: str, logo: bool = False) -> None:
        x, y = self.pixel(WIDTH // 2, 204 if logo else 160)
        if logo:
            g.drawImage(self.logo, *self.pixel(WIDTH // 2, 140), CENTRE)
        for drop, colour in ((1, NIGHT), (0, WHITE)):
            g.setColor(colour)
            g.drawString(text, x + drop, y + drop, Graphics.TOP | Graphics.HCENTER)
