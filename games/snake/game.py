"""Snake: eat ten apples in each of three gardens. Whole numbers only; fits a 96x65 screen.

The arrows turn. A golden beetle is worth more the sooner it is caught.
"""

from midp import Font, Game, Graphics, Image, Manager, TiledLayer

from .garden import APPLE, BEETLE, DOWN, LAWN, LEFT, RIGHT, SIZE, UP, Cell, Garden, opposite

PACES = (4, 3, 2)  # frames per step, in each garden
APPLES = 10
APPLE_NOTES = (71, 74, 76, 78, 79, 81, 83, 86, 87, 88)  # each apple is a step up the music's scale
BEETLE_STEPS = 24
PAUSE = 20  # frames
TOP_LEFT, TOP_CENTRE = Graphics.TOP | Graphics.LEFT, Graphics.TOP | Graphics.HCENTER
DIRECTIONS = {Game.UP: UP, Game.RIGHT: RIGHT, Game.DOWN: DOWN, Game.LEFT: LEFT}
MESSAGES = {"cleared": "Yum!", "won": "You win!", "lost": "Ouch!"}


class Snake(Game):
    fps = 20
    outcome = ("state", "garden", "score")

    def start(self) -> None:
        self.music = Manager.createPlayer("/music.jts")
        self.music.realize()
        self.music.getControl("VolumeControl").setLevel(30)
        self.music.setLoopCount(-1)
        self.lay_out(self.getWidth(), self.getHeight())
        self.score = 0
        self.plant(1)
        self.enter("title")

    def lay_out(self, width: int, height: int) -> None:
        """Choose the largest tiles that fit. The smallest are black on white, for 1-bit screens."""
        self.font = Font.getFont(Font.FACE_SYSTEM, Font.STYLE_BOLD, Font.SIZE_SMALL)
        room = min(width - 4, height - self.font.getHeight() - 6)
        self.cell = cell = max(4, min(16, room // SIZE // 4 * 4))
        self.tiny, self.side = cell == 4, cell * SIZE
        self.ink, self.paper = (0x000000, 0xFFFFFF) if self.tiny else (0xFFE9C4, 0x14382C)
        self.logo = Image.createImage(f"/logo{cell // 4}.png")
        self.tiles = tiles = Image.createImage(f"/tiles{cell}.png")
        self.board = TiledLayer(SIZE, SIZE, tiles, cell, cell)
        self.lawn = TiledLayer(SIZE, SIZE, tiles, cell, cell)
        for row in range(SIZE):
            for column in range(SIZE):
                self.lawn.setCell(column, row, LAWN + (row + column) % 2)
        columns, rows = width // 32 + 1, height // 32 + 1
        self.hedge = TiledLayer(columns, rows, Image.createImage("/hedge.png"), 32, 32)
        self.hedge.fillCells(0, 0, columns, rows, 1)
        if self.tiny:  # the score goes beside the board
            self.left, self.top = 3, (height - self.side) // 2
        else:
            self.left = (width - self.side) // 2
            self.top = (height - self.side + self.font.getHeight() + 1) // 2
        self.board.setPosition(self.left, self.top)
        self.lawn.setPosition(self.left, self.top)

    def enter(self, state: str) -> None:
        """Change to title, playing, cleared, won or lost."""
        self.state, self.since = state, self.frame
        if state in MESSAGES:
            self.music.stop()
            self.music.setMediaTime(0)
            Manager.createPlayer(f"/{state}.jts").start()
        else:
            self.music.start()

    def plant(self, number: int) -> None:
        self.number, self.eaten = number, 0
        self.garden = Garden(number, self.board, self.random)
        self.turns: list[int] = []
        self.beetle: Cell = (0, 0)
        self.beetle_steps = 0
        self.enter("playing")

    def keyPressed(self, keyCode: int) -> None:
        if self.state == "title":
            self.enter("playing")
        elif self.state in ("won", "lost") and self.frame > self.since + PAUSE:
            self.score = 0
            self.plant(1)
        # Turns queue up, so that two quick presses make a U-turn and neither is lost.
        turn = DIRECTIONS.get(self.getGameAction(keyCode))
        last = self.turns[-1] if self.turns else self.garden.direction
        if turn is not None and turn not in (last, opposite(last)) and len(self.turns) < 2:
            self.turns.append(turn)

    def tick(self) -> None:
        waited = self.frame - self.since
        if self.state == "playing" and waited and waited % PACES[self.number - 1] == 0:
            self.step()
        elif self.state == "cleared" and waited == PAUSE:
            self.plant(self.number + 1)

    def step(self) -> None:
        garden = self.garden
        found = garden.advance(self.turns.pop(0) if self.turns else garden.direction)
        if found is None:
            self.enter("lost")
        elif found == BEETLE:
            Manager.playTone(95, 250, 80)  # the note, its milliseconds and its volume
            self.score += 5 * self.beetle_steps
            self.beetle_steps = 0
        elif found == APPLE:
            Manager.playTone(APPLE_NOTES[self.eaten], 90, 80)
            self.score += 10 * self.number
            self.eaten += 1
            if self.eaten == APPLES:
                self.enter("cleared" if self.number < len(PACES) else "won")
            elif self.eaten % 4 == 0 and not self.beetle_steps:
                self.beetle, self.beetle_steps = garden.drop(BEETLE), BEETLE_STEPS
        elif self.beetle_steps:
            self.beetle_steps -= 1
            Manager.playTone(100, 15, 45)  # it ticks while it lasts
            if not self.beetle_steps:
                self.board.setCell(*self.beetle, 0)

    def paint(self, g: Graphics) -> None:
        g.setFont(self.font)
        if self.tiny:
            self.paint_plain(g)
        else:
            self.paint_colour(g)
        if self.state in MESSAGES:
            self.message(g, MESSAGES[self.state], self.top + self.side // 3)

    def paint_plain(self, g: Graphics) -> None:
        width, height = self.getWidth(), self.getHeight()
        g.setColor(self.paper)
        g.fillRect(0, 0, width, height)
        g.setColor(self.ink)
        if self.state == "title":
            g.drawRoundRect(1, 1, width - 3, height - 3, 8, 8)
            g.drawImage(self.logo, width // 2, height // 5, TOP_CENTRE)
            g.drawString("Press a key", width // 2, height * 2 // 3, TOP_CENTRE)
            return
        self.board.paint(g)
        g.drawRect(self.left - 2, self.top - 2, self.side + 3, self.side + 3)
        middle = (self.left + self.side + 3 + width) // 2
        g.drawString(str(self.score), middle, self.top, TOP_CENTRE)
        for apple in range(APPLES):  # a box for each, filled once it is eaten
            x, y = middle - 14 + apple % 5 * 6, self.top + self.side - 10 + apple // 5 * 6
            g.drawRect(x, y, 3, 3)
            if apple < self.eaten:
                g.fillRect(x, y, 3, 3)
        g.fillRect(
            middle - 14, self.top + self.side - 16, 28 * self.beetle_steps // BEETLE_STEPS, 2
        )

    def paint_colour(self, g: Graphics) -> None:
        left, top, side, middle = self.left, self.top, self.side, self.getWidth() // 2
        self.hedge.paint(g)
        for edge, colour in ((1, 0x66A040), (2, 0x8A5234), (3, 0x1A1423)):
            g.setColor(colour)
            g.drawRect(left - edge, top - edge, side + 2 * edge - 1, side + 2 * edge - 1)
        self.lawn.paint(g)
        self.board.paint(g)
        if self.state == "title":
            g.drawImage(self.logo, middle, top + side // 6, TOP_CENTRE)
            if self.frame % 20 < 14:
                self.message(g, "Press any key", top + side * 2 // 3)
            return
        y = top - self.font.getHeight() - self.cell // 2 + 1
        g.setColor(self.ink)
        g.drawString(f"{self.score:04}", left + side, y, Graphics.TOP | Graphics.RIGHT)
        g.drawString(f"{self.eaten}/{APPLES}", left + self.cell * 5 // 4, y, TOP_LEFT)
        self.icon(g, APPLE, left, y)
        if self.beetle_steps:
            g.setColor(0xFFDC4E)
            g.fillRect(left, top + side + 1, side * self.beetle_steps // BEETLE_STEPS, 2)

    def icon(self, g: Graphics, tile: int, x: int, y: int) -> None:
        cell, y = self.cell, y + (self.font.getHeight() - self.cell) // 2
        g.drawRegion(self.tiles, (tile - 1) * cell, 0, cell, cell, 0, x, y, TOP_LEFT)

    def message(self, g: Graphics, text: str, y: int) -> None:
        middle, half = self.left + self.side // 2, self.font.stringWidth(text) // 2 + self.cell // 2
        box = middle - half - 1, y - 2, 2 * half + 2, self.font.getHeight() + 3
        g.setColor(self.paper)
        g.fillRoundRect(*box, 6, 6)
        g.setColor(self.ink)
        g.drawRoundRect(*box, 6, 6)
        g.drawString(text, middle, y, TOP_CENTRE)

    def watch(self) -> dict[str, object]:
        x, y = self.garden.body[-1]
        return {
            "state": self.state,
            "garden": self.number,
            "score": self.score,
            "length": len(self.garden.body),
            "x": x,
            "y": y,
        }
