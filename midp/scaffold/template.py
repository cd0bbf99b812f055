"""Catch ten falling stars before you miss three."""

from math import floor

from midp import Font, Game, Graphics, Image, Manager, Sprite

TITLE = "Starfall"
STAR = ("...#...", "..###..", "#######", ".#####.", "..###..", ".##.##.", "##...##")
BASKET = ("##..............##", "###............###", ".################.", "..##############..")


def picture(rows: tuple[str, ...], colour: int) -> Image:
    """Text art at twice its size. A PNG in this folder loads with Image.createImage("/x.png")."""
    wide = [[0xFF000000 | colour if c == "#" else 0 for c in row for _ in "12"] for row in rows]
    pixels = [pixel for row in wide for pixel in row + row]
    return Image.createRGBImage(pixels, 2 * len(rows[0]), 2 * len(rows), True)


class Starfall(Game):
    fps = 20
    outcome = ("score", "lives")  # the watched values that say how the game went

    def start(self) -> None:
        self.star = Sprite(picture(STAR, 0xFFD84A))
        self.basket = Sprite(picture(BASKET, 0x7AD0F0))
        self.basket.setPosition(self.getWidth() // 2 - 18, self.getHeight() - 16)
        self.gravity = self.num("0.25")  # fractions come from self.num, never from floats
        self.score, self.lives = 0, 3
        self.music = Manager.createPlayer("/music.mid")  # a file in this folder
        self.music.realize()
        self.music.getControl("VolumeControl").setLevel(55)  # below the effects
        self.music.setLoopCount(-1)  # for ever
        self.music.start()
        self.drop()

    def drop(self) -> None:
        self.x = self.random.nextInt(max(self.getWidth() - self.star.getWidth(), 1))
        self.y, self.speed = self.num(-14), self.num(0)

    def is_over(self) -> bool:
        return self.lives == 0 or self.score == 10

    def tick(self) -> None:
        keys = self.getKeyStates()
        if self.is_over():
            if keys & self.FIRE_PRESSED:
                self.start()
            return
        if keys & self.LEFT_PRESSED and self.basket.getX() > 0:
            self.basket.move(-5, 0)
        if keys & self.RIGHT_PRESSED and self.basket.getX() < self.getWidth() - 36:
            self.basket.move(5, 0)
        self.speed += self.gravity
        self.y += self.speed
        self.star.setPosition(self.x, floor(self.y))
        if self.star.collidesWith(self.basket, True):
            self.score += 1
            Manager.createPlayer("/catch.wav").start()
            self.drop()
        elif self.y > self.getHeight():
            self.lives -= 1
            Manager.createPlayer("/miss.wav").start()
            self.drop()
        if self.is_over():
            self.music.close()
            Manager.createPlayer("/won.mid" if self.lives else "/lost.mid").start()

    def paint(self, g: Graphics) -> None:
        width, height = self.getWidth(), self.getHeight()
        g.setColor(0x141838)
        g.fillRect(0, 0, width, height)
        self.star.paint(g)
        self.basket.paint(g)
        g.setColor(0xFFFFFF)
        g.drawString(TITLE, 3, 2, g.TOP | g.LEFT)
        g.drawString(f"{self.score}/10  lives {self.lives}", width - 3, 2, g.TOP | g.RIGHT)
        if self.is_over():
            g.setFont(Font.getFont(Font.FACE_SYSTEM, Font.STYLE_BOLD, Font.SIZE_LARGE))
            words = "You win!" if self.lives else "Game over"
            g.drawString(words, width // 2, height // 2, g.BASELINE | g.HCENTER)

    def watch(self) -> dict[str, object]:
        return {"score": self.score, "lives": self.lives, "y": self.y}
