"""The help panel and the status line, drawn in the phone's own font to go over the picture."""

import textwrap

from midp.lcdui import Font, Image
from midp.lcdui.image import surface_of
from midp.lcdui.raster.framebuffer import Rgb, to_rgb
from midp.player.keymap import Bindings
from midp.player.session import FAST_FORWARD_SPEED, Session

BACKGROUND, TEXT_COLOUR, KEY_COLOUR = 0x14181F, 0xF0F0F0, 0xFFD050
MARGIN, LINE_HEIGHT = 4, 12

PanelRow = tuple[str, str]  # a line of a panel: the keys, if any, and the text beside them

_HELP: tuple[tuple[str, str], ...] = (
    ("UP DOWN LEFT RIGHT", "Move"),
    ("FIRE", "Fire"),
    ("SOFT_LEFT SOFT_RIGHT", "Soft keys"),
    ("0 1 2 3 4 5 6 7 8 9", "Digits"),
    ("STAR POUND CLEAR", "*, # and clear"),
    ("", ""),
    ("pause advance", "Pause, next frame"),
    ("fast_forward", "Fast-forward (hold)"),
    ("rewind", "Rewind (hold)"),
    ("save load", "Save, load"),
    ("previous_slot next_slot", "Choose a slot"),
    ("volume_down volume_up mute", "Quieter, louder, mute"),
    ("screenshot", "Screenshot"),
    ("boxes", "Collision boxes"),
    ("watch show_input", "Show values, input"),
    ("search", "Search for a value"),
    ("take_over", "Take over from a log"),
    ("skip", "Skip to a log's end"),
    ("help quit", "This help, quit"),
)
_ABBREVIATIONS = {"Up Down Left Right": "Arrows", "0 1 2 3 4 5 6 7 8 9": "0-9"}


def key_label(action: str, names: Bindings) -> str:
    """The name to show for the first key that is bound to `action`."""
    return (names.get(action) or ["(none)"])[0].capitalize()


def help_rows(names: Bindings) -> list[PanelRow]:
    rows = []
    for actions, meaning in _HELP:
        keys = " ".join(key_label(action, names) for action in actions.split())
        rows.append((_ABBREVIATIONS.get(keys, keys), meaning))
    rows.insert(5, ("Mouse", "Touch"))
    return rows


def status_line(session: Session, names: Bindings) -> str:
    """The status line. It is empty during normal play.

    It counts the frames completed, which is one more than the input display's frame number. So
    while that is shown, it gives no count.
    """
    frame, end = session.emulator.frame, session.playback_end
    if session.shows_input:
        position = f"{100 * frame // end}%" if end else ""
    else:
        position = f"{frame} of {end}" if end else str(frame)
    if session.rewinding:
        return f"◀◀ {position}"
    if session.skipping or session.fast_forwarding:
        return f"▶▶ {position}" if session.skipping else f"▶▶ ×{FAST_FORWARD_SPEED}  {position}"
    if session.paused:
        return f"Paused at {position}" if position else "Paused"
    if session.playback_end:
        return f"Log: {position}. {key_label('take_over', names)} takes over"
    if session.runner.backend.exited:
        return f"The game has exited. {key_label('rewind', names)} rewinds"
    return ""


def wrap(text: str, width: int) -> list[PanelRow]:
    """Wrap `text` to fit a panel that is `width` pixels wide."""
    font = Font.getDefaultFont()
    for columns in range(max(min(len(text), width // 2), 1), 0, -1):
        lines = textwrap.wrap(text, columns)
        if all(font.stringWidth(line) <= width - 2 * MARGIN for line in lines):
            break
    return [("", line) for line in lines]


def render(rows: list[PanelRow]) -> Rgb:
    """Draw the rows in two columns, on a background just large enough for them."""
    font = Font.getDefaultFont()
    keys_width = max(font.stringWidth(row[0]) for row in rows)
    indent = MARGIN + (keys_width + 10 if keys_width else 0)
    width = indent + max(font.stringWidth(row[1]) for row in rows) + MARGIN
    height = LINE_HEIGHT * len(rows) + MARGIN + 1
    image = Image.createImage(width, height)
    g = image.getGraphics()
    g.setColor(BACKGROUND)
    g.fillRect(0, 0, width, height)
    for index, (key, meaning) in enumerate(rows):
        y = MARGIN // 2 + 10 + index * LINE_HEIGHT
        for text, x, colour in ((key, MARGIN, KEY_COLOUR), (meaning, indent, TEXT_COLOUR)):
            g.setColor(colour)
            g.drawString(text, x, y, g.LEFT | g.BASELINE)
    return to_rgb(surface_of(image).pixels())
