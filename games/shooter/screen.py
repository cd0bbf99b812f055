"""How Swarm looks: space scrolling behind the fighter, and the instruments over it."""

from midp import Font, Graphics, Image, Sprite

from .ships import ARENA, WAYS, Hive, Ship

TOP_LEFT, CENTRE = Graphics.TOP | Graphics.LEFT, Graphics.HCENTER | Graphics.VCENTER
SPACE, DIM, PINK, WHITE = 0x0A0A1E, 0x2A2C46, 0xFF92C8, 0xFFFFFF


class Screen:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.font = Font.getFont(Font.FACE_SYSTEM, Font.STYLE_BOLD, Font.SIZE_SMALL)
        self.logo = Image.createImage(f"/logo{max(2, min(4, min(width, height) // 50))}.png")
        self.nebula = Image.createImage("/nebula.png")
        self.planet = Image.createImage("/planet.png")
        self.shields = Image.createImage("/shields.png")
        self.blast = Sprite(Image.createImage("/blast.png"), 27, 27)
        self.pointer = Ship(Image.createImage("/pointer.png"), 0, 0)

    def paint_space(self, g: Graphics, x: int, y: int) -> None:
        """Draw the view centred on (x, y), and leave `g` translated to the arena's coordinates."""
        side = self.nebula.getWidth()
        for top in range(-(y // 3 % side), self.height, side):
            for left in range(-(x // 3 % side), self.width, side):
                g.drawImage(self.nebula, left, top, TOP_LEFT)
        g.drawImage(
            self.planet, self.width // 2 + 84 - x // 2, self.height // 2 + 12 - y // 2, CENTRE
        )
        g.translate(self.width // 2 - x, self.height // 2 - y)
        g.setColor(0x283A88)
        g.drawRect(-ARENA, -ARENA, 2 * ARENA, 2 * ARENA)

    def paint_blast(self, g: Graphics, x: int, y: int, age: int) -> None:
        if 0 <= age < self.blast.getRawFrameCount():
            self.blast.setFrame(age)
            self.blast.setPosition(x - 13, y - 13)
            self.blast.paint(g)

    def paint_hive(self, g: Graphics, hive: Hive, x: int, y: int) -> None:
        """Draw its health under it, or a pointer to it if it is off the screen."""
        dx, dy = hive.getRefPixelX() - x, hive.getRefPixelY() - y
        reach_x, reach_y = self.width // 2 - 7, self.height // 2 - self.font.getHeight() - 7
        if abs(dx) > self.width // 2 + 12 or abs(dy) > self.height // 2 + 12:
            near_x, near_y = max(-reach_x, min(dx, reach_x)), max(-reach_y, min(dy, reach_y))
            self.pointer.face(WAYS.index((sign(dx - near_x), sign(dy - near_y))))
            self.pointer.setRefPixelPosition(x + near_x, y + near_y)
            self.pointer.paint(g)
        elif hive.health < hive.full_health:
            left, top, width = hive.getX(), hive.getY() + hive.getHeight() + 2, hive.getWidth()
            g.setColor(DIM)
            g.fillRect(left, top, width, 2)
            g.setColor(PINK)
            g.fillRect(left, top, width * hive.health // hive.full_health, 2)

    def paint_instruments(self, g: Graphics, shields: int, most: int, score: int) -> None:
        # The picture is a row of whole shields and then of spent ones: slide along for fewer.
        y = self.font.getHeight() // 2 - 2
        g.drawRegion(self.shields, 8 * (most - shields), 0, 8 * most, 8, 0, 3, y, TOP_LEFT)
        g.setColor(WHITE)
        g.drawString(f"{score:05}", self.width - 4, 2, Graphics.TOP | Graphics.RIGHT)

    def paint_message(self, g: Graphics, text: str) -> None:
        height, y = self.font.getHeight(), self.height * 3 // 4
        g.setColor(SPACE)
        g.fillRect(0, y - 2, self.width, height + 4)
        g.setColor(PINK)
        g.drawRect(-1, y - 3, self.width + 1, height + 5)
        g.setColor(WHITE)
        g.drawString(text, self.width // 2, y, Graphics.TOP | Graphics.HCENTER)


def sign(value: int) -> int:
    return (value > 0) - (value < 0)
