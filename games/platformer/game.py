"""Foxtrot: run, jump and gather gems through three levels on the way home.

LEFT and RIGHT run. FIRE or UP jumps, higher if held. Land on an enemy to squash it.
"""

from midp import Font, Game, Graphics, Image, Manager, Sprite, idiv

from .actors import Beetle, Enemy, Fox, Wasp
from .level import FLAG, GEM, MUSHROOM, RAISED_FLAG, SPIKES, TILE, TOP_LEFT, WAVE, Level

LEVELS = ("Clover Hills", "Ember Caves", "Frost Peak")
LIVES = 3
AWAKE = 224  # enemies further away than this are off every screen, and keep still
PAUSE = 24  # frames between the end of a life or a level and what follows
JINGLES = {"hurt": "/hurt.wav", "home": "/home.mid", "won": "/won.mid", "lost": "/lost.mid"}
INK, CREAM, GOLD = 0x1A1423, 0xFFE9C4, 0xFFDC4E
EFFECTS = ("jump", "gem", "flag", "spring", "squash")


class Platformer(Game):
    fps = 20
    outcome = ("state", "level", "lives", "score")

    def start(self) -> None:
        self.effects = {name: self.resource(f"/{name}.wav") for name in EFFECTS}
        self.music = Manager.createPlayer("/music.mid")
        self.music.realize()
        self.music.getControl("VolumeControl").setLevel(55)
        self.music.setLoopCount(-1)
        self.font = Font.getFont(Font.FACE_SYSTEM, Font.STYLE_BOLD, Font.SIZE_SMALL)
        self.logo = Image.createImage(f"/logo{max(2, min(4, self.getWidth() // 56))}.png")
        self.icons = Image.createImage("/icons.png")
        self.sparkle = Sprite(Image.createImage("/sparkle.png"), 11, 11)
        self.fox = Fox(self.num)
        self.lives, self.gems, self.score = LIVES, 0, 0
        self.load(1)
        self.enter("title")

    def enter(self, state: str) -> None:
        """Change to title, playing, hurt, home, won or lost."""
        self.state, self.since = state, self.frame
        if state in JINGLES:
            self.music.stop()
            self.music.setMediaTime(0)
            Manager.createPlayer(JINGLES[state]).start()
        else:
            self.music.start()

    def sound(self, effect: str) -> None:
        """Each gets a player of its own, so that effects can overlap."""
        Manager.createPlayer(self.effects[effect]).start()

    def load(self, number: int) -> None:
        self.number = number
        self.level = level = Level(number, self.resource(f"/level{number}.txt").decode())
        self.enemies: list[Enemy] = [Beetle(x, y) for x, y in level.places["b"]]
        self.enemies += [Wasp(x, y, self.num) for x, y in level.places["w"]]
        for sprite in (*self.enemies, self.fox, self.sparkle):
            level.layers.insert(sprite, 0)
        self.sparkle.setVisible(False)
        self.checkpoint = level.places["@"][0]
        self.spawn()

    def change_level(self, number: int) -> None:
        del self.level  # a 200 KB heap has no room for two levels' pictures at once
        self.load(number)

    def spawn(self) -> None:
        self.fox.place(*self.checkpoint)
        self.fox.setVisible(True)
        self.focus_y = self.checkpoint[1]
        self.enter("playing")

    def keyPressed(self, keyCode: int) -> None:
        if self.state == "title":
            self.enter("playing")
        elif self.state in ("won", "lost") and self.frame > self.since + PAUSE:
            self.lives, self.gems, self.score = LIVES, 0, 0
            self.change_level(1)

    def tick(self) -> None:
        keys, fox, waited = self.getKeyStates(), self.fox, self.frame - self.since
        self.level.animate(self.frame)
        if self.sparkle.isVisible():
            self.sparkle.nextFrame()
            self.sparkle.setVisible(self.sparkle.getFrame() > 0)
        if self.state == "playing":
            fox.steer(keys, self.sound)
            fox.travel(self.level)
            self.touch_props()
            self.meet_enemies()
            self.follow()
        elif self.state == "hurt":
            fox.move(0, waited - 8)  # up, then off the bottom of the screen
            if waited == PAUSE and self.lives:
                self.spawn()
            elif waited == PAUSE:
                fox.setVisible(False)
                self.enter("lost")
        elif self.state == "home" and waited == PAUSE:
            if self.number < len(LEVELS):
                self.change_level(self.number + 1)
            else:
                self.score += 500 * self.lives
                self.enter("won")
        elif self.state in ("won", "lost") and keys:
            self.since = self.frame  # the result stays up until the keys have had a rest
        fox.animate(self.frame)

    def follow(self) -> None:
        """Ease the camera up and down. It ignores ordinary jumps, to keep the ground in view."""
        y = self.fox.getRefPixelY()
        target = max(y, min(self.focus_y, y + 52)) if self.fox.airborne else y
        self.focus_y += idiv(target - self.focus_y, 2)

    def touch_props(self) -> None:
        fox, props = self.fox, self.level.props
        x, y = fox.getRefPixelX(), fox.getRefPixelY()
        column = x // TILE
        for row in range(max(0, (y - 14) // TILE), (y - 1) // TILE + 1):
            prop = props.getCell(column, row)
            low = y > row * TILE + 8  # spikes, water and mushrooms fill the lower half of a cell
            if prop == GEM:
                props.setCell(column, row, 0)
                self.gems += 1
                self.sound("gem")
                self.reward(10, column * TILE + 8, row * TILE + 8)
            elif prop == FLAG:
                props.setCell(column, row, RAISED_FLAG)
                self.checkpoint = column * TILE + 8, (row + 1) * TILE
                self.sound("flag")
                self.reward(50, column * TILE + 8, row * TILE)
            elif prop == MUSHROOM and low:
                fox.bounce(14)
                self.sound("spring")
            elif prop in (SPIKES, WAVE) and low:
                self.hurt()
        if fox.collidesWith(self.level.den, False):
            fox.place(*self.level.places["D"][0])
            self.reward(200, x, y - 20)
            self.enter("home")

    def meet_enemies(self) -> None:
        fox, x = self.fox, self.fox.getRefPixelX()
        for enemy in self.enemies:
            if enemy.squashed:
                enemy.squashed += 1
                enemy.setVisible(enemy.squashed < 8)
            elif abs(enemy.home_x - x) < AWAKE:
                enemy.act(self.level)
                if not fox.collidesWith(enemy, True):
                    continue
                if fox.vy > 0 and fox.y - fox.vy < enemy.getRefPixelY() - 3:  # from above
                    enemy.squashed = 1
                    enemy.setFrame(2)
                    fox.bounce(8)
                    self.sound("squash")
                    self.reward(100, enemy.getRefPixelX(), enemy.getY())
                else:
                    self.hurt()

    def reward(self, points: int, x: int, y: int) -> None:
        self.score += points
        self.sparkle.setPosition(x - 5, y - 5)
        self.sparkle.setFrame(0)
        self.sparkle.setVisible(True)

    def hurt(self) -> None:
        if self.state == "playing":
            self.lives -= 1
            self.enter("hurt")

    def paint(self, g: Graphics) -> None:
        width, height, level = self.getWidth(), self.getHeight(), self.level
        left = max(0, min(self.fox.getRefPixelX() - width * 2 // 5, level.width - width))
        top = min(max(0, self.focus_y - height * 2 // 3), level.height - height)
        level.paint(g, left, top, width, height)
        g.setFont(self.font)
        if self.state == "title":
            g.drawImage(self.logo, width // 2, height // 7 + 2, Graphics.HCENTER | Graphics.VCENTER)
            if self.frame % 20 < 14:
                self.banner(g, "Press any key")
            return

        self.status_bar(g)
        if self.state == "playing" and self.frame < self.since + PAUSE:
            self.banner(g, LEVELS[self.number - 1])
        elif self.state == "home":
            self.banner(g, "Well done!")
        elif self.state in ("won", "lost"):
            self.banner(g, "Home at last!" if self.lives else "Game over", f"Score {self.score}")

    def status_bar(self, g: Graphics) -> None:
        width, height = self.getWidth(), self.font.getHeight() + 4
        g.setColor(INK)
        g.fillRect(0, 0, width, height)
        # The icons are three hearts, three lost hearts and a gem: slide along for fewer lives.
        anchor = Graphics.LEFT | Graphics.VCENTER
        g.drawRegion(self.icons, 11 * (LIVES - self.lives), 0, 33, 11, 0, 3, height // 2, anchor)
        g.drawRegion(self.icons, 66, 0, 11, 11, 0, 42, height // 2, anchor)
        g.setColor(GOLD)
        g.drawString(str(self.gems), 55, 2, TOP_LEFT)
        g.setColor(CREAM)
        g.drawString(f"{self.score:05}", width - 4, 2, Graphics.TOP | Graphics.RIGHT)

    def banner(self, g: Graphics, *lines: str) -> None:
        middle, y, step = self.getWidth() // 2, self.getHeight() // 3, self.font.getHeight()
        half = max(self.font.stringWidth(line) for line in lines) // 2 + 8
        for edge, colour in ((2, INK), (1, CREAM), (0, 0x4E2B28)):
            g.setColor(colour)
            wide, tall = 2 * (half + edge), step * len(lines) + 4 + 2 * edge
            g.fillRoundRect(middle - half - edge, y - 2 - edge, wide, tall, 6 + edge, 6 + edge)
        for index, line in enumerate(lines):
            g.setColor(GOLD if index else CREAM)
            g.drawString(line, middle, y + index * step, Graphics.TOP | Graphics.HCENTER)

    def watch(self) -> dict[str, object]:
        fox = self.fox
        return {
            "state": self.state,
            "level": self.number,
            "lives": self.lives,
            "score": self.score,
            "x": fox.x,
            "y": fox.y,
            "vx": fox.vx,
            "vy": fox.vy,
        }
