"""The words over the picture, set in the phone's own font."""

import textwrap

from midp.lcdui import Font, Image
from midp.lcdui.raster.framebuffer import Rgb, to_rgb
from midp.player.keymap import Bindings
from midp.player.session import FAST, Session

PAPER, INK, KEY_INK = 0x14181F, 0xF0F0F0, 0xFFD050
_MARGIN, _LINE = 4, 12

Row = tuple[str, str]  # keys, and what they do

_HELP: tuple[tuple[str, str], ...] = (
    ("UP DOWN LEFT RIGHT", "Move"),
    ("FIRE", "Fire"),
    ("SOFT_LEFT SOFT_RIGHT", "Soft keys"),
    ("0 1 2 3 4 5 6 7 8 9", "Digits"),
    ("STAR POUND CLEAR", "*, # and clear"),
    ("", ""),
    ("pause", "Pause"),
    ("advance", "Next frame"),
    ("fast_forward", "Fast-forward (hold)"),
    ("rewind", "Rewind (hold)"),
    ("save load", "Save, load"),
    ("previous_slot next_slot", "Choose a slot"),
    ("screenshot", "Screenshot"),
    ("boxes", "Collision boxes"),
    ("take_over", "Take over from a log"),
    ("skip", "Skip to a log's end"),
    ("help", "This help"),
    ("quit", "Quit"),
)
_SHORT = {"Up Down Left Right": "Arrows", "0 1 2 3 4 5 6 7 8 9": "0-9"}


def key_of(action: str, names: Bindings) -> str:
    return (names.get(action) or ["(none)"])[0].capitalize()


def help_rows(names: Bindings) -> list[Row]:
    rows = []
    for actions, meaning in _HELP:
        keys = " ".join(key_of(action, names) for action in actions.split())
        rows.append((_SHORT.get(keys, keys), meaning))
    rows.insert(5, ("Mouse", "Touch"))
    return rows


def status(session: Session, names: Bindings) -> str:
    """Nothing during plain play."""
    frame = session.emulator.frame
    where = f"{frame} of {session.log_end}" if session.log_end else str(frame)
    if session.rewinding:
        return f"◀◀ {where}"
    if session.skipping or session.fast:
        return f"▶▶ {where}" if session.skipping else f"▶▶ ×{FAST}  {where}"
    if session.paused:
        return f"Paused at {where}"
    if session.exited and not session.log_end:
        return f"The game has exited. {key_of('rewind', names)} rewinds"
    return f"Log: {where}. {key_of('take_over', names)} takes over" if session.log_end else ""


def wrapped(text: str, width: int) -> list[Row]:
    """Rows that fit a panel of that many pixels."""
    font = Font.getDefaultFont()
    for columns in range(max(len(text), 1), 0, -1):
        lines = textwrap.wrap(text, columns)
        if all(font.stringWidth(line) <= width - 2 * _MARGIN for line in lines):
            break
    return [("", line) for line in lines]


def panel(rows: list[Row]) -> Rgb:
    font = Font.getDefaultFont()
    keys = max(font.stringWidth(row[0]) for row in rows)
    indent = _MARGIN + (keys + 10 if keys else 0)
    width = indent + max(font.stringWidth(row[1]) for row in rows) + _MARGIN
    height = _LINE * len(rows) + _MARGIN + 1
    image = Image.createImage(width, height)
    g = image.getGraphics()
    g.setColor(PAPER)
    g.fillRect(0, 0, width, height)
    for index, (key, meaning) in enumerate(rows):
        y = _MARGIN // 2 + 10 + index * _LINE
        for text, x, colour in ((key, _MARGIN, KEY_INK), (meaning, indent, INK)):
            g.setColor(colour)
            g.drawString(text, x, y, g.LEFT | g.BASELINE)
    return to_rgb(image._surface.pixels())
