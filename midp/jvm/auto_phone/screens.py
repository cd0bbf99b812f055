"""Finding the size of screen that a jar was drawn for.

A screen that is too large leaves a margin, and one that is too small cuts the game off. So what is
only inferred, from pictures and code, must be clear before it gives a small screen.
"""

import re
from collections.abc import Iterable, Mapping

from midp.jvm.auto_phone.contents import Contents
from midp.phone import bundled_phones
from midp.phone.profile import MAX_SCREEN, Size

USUAL = 240, 320
KNOWN = (
    *((96, 65), (101, 64), (101, 80), (128, 128), (128, 160), (130, 130), (132, 176), (160, 128)),
    *((176, 208), (176, 220), (208, 208), (220, 176), (240, 320), (240, 400), (240, 432)),
    *((320, 240), (320, 480), (352, 416), (360, 640), (400, 240), (480, 320), (480, 640)),
    *((480, 800), (640, 360), (640, 480), (800, 480)),
)
"""The screens that phones had, by width and then by height."""
TOUCH = {size for size in KNOWN if max(size) >= 400 and size != (352, 416)}

_SIZE_ATTRIBUTE = re.compile(r"screen|display|resolution|lcd|canvas|application-range|lge-")
_OTHER_SIZE_ATTRIBUTE = re.compile(
    r"splash|icon|image|font|shot|url|banner|target-display|\b(ads?|min|max|supported)\b"
)
_PAIR = re.compile(r"(?<![0-9])(?=([0-9]{2,4})\s*([xх×*,_ -]?)\s*([0-9]{2,4})(?![0-9]))")
_USUAL_HEIGHTS = {128: 160, 176: 220}  # of the small screens, by width
_THICKEST_BARS = 72
_MOST_DECODED = 40


def size_in(text: str, any_separator: bool = False) -> Size | None:
    """A size that is written like 240x320: a known one first. With no x it must be known."""
    text = text[:300].lower()
    for width, height in KNOWN:
        text = re.sub(f"(?<![0-9]){width}{height}(?![0-9])", f"{width}x{height}", text)
    sizes = []
    for match in _PAIR.finditer(text):
        size = int(match[1]), int(match[3])
        is_marked = match[2] and (any_separator or match[2] in "xх×*")
        if size in KNOWN or (is_marked and _is_plausible(size)):
            sizes.append(size)
    sizes += [USUAL] if re.search("(?<!w)qvga", text) else []
    return min(sizes, key=lambda size: size not in KNOWN, default=None)


def _is_plausible(size: Size) -> bool:
    return 90 <= size[0] <= MAX_SCREEN and 54 <= size[1] <= MAX_SCREEN


def from_attributes(attributes: Mapping[str, str]) -> tuple[Size, str] | None:
    """A size that the jar states, and the attribute that has it. Each vendor had its own.

    Nokia's Target-Display-Size is what the picture was to be stretched to, so it comes last.
    """
    sized = {
        name: text for name, text in attributes.items() if _SIZE_ATTRIBUTE.search(name.lower())
    }
    by_name = {name.lower(): text for name, text in sized.items()}
    for name, text in sized.items():
        if name.lower().endswith("width"):
            text += "x" + by_name.get(name.lower().removesuffix("width") + "height", "")
        if not _OTHER_SIZE_ATTRIBUTE.search(name.lower()) and (
            size := size_in(text, any_separator=True)
        ):
            return size, name
    target = "Nokia-MIDlet-Target-Display-Size"
    size = size_in(by_name.get(target.lower(), ""), any_separator=True)
    return (size, target) if size else None


def _filled_by(area: Size) -> Size | None:
    """The known screen that an area fills, apart from the phone's own bars.

    An area that is not some phone's whole screen or canvas tells little more than the width.
    """
    for width, height in KNOWN:
        if width == area[0] and 0 <= height - area[1] <= min(height // 3, _THICKEST_BARS):
            canvases = (it.canvas for it in bundled_phones().values() if it.screen[1] == height)
            is_whole = area[1] == height or area in canvases
            return width, height if is_whole else max(height, _USUAL_HEIGHTS.get(width, 0))
    return None


def from_pictures(contents: Contents) -> Size | None:
    """The screen that the jar's backgrounds and title pictures fill."""
    fitting = [picture for picture in contents.pictures if _filled_by(picture.size)]
    fitting.sort(key=lambda picture: picture.size, reverse=True)
    opaque = {picture.size for picture in fitting[:_MOST_DECODED] if picture.is_opaque()}
    return _screen_for(opaque, contents)


def from_code(contents: Contents) -> Size | None:
    """The screen that the code clears, or else the largest that it does not refuse.

    A game that asks its canvas's size can use more than the area that it clears.
    """
    size, adapts = _screen_for(contents.cleared, contents), contents.asks_canvas_size
    if size and not (adapts and size[0] <= USUAL[0] and size[1] <= USUAL[1]):
        return size
    limit = max(contents.size_limits, default=USUAL[1])
    if limit >= USUAL[1] or limit == USUAL[0]:
        return None
    return max((size for size in _USUAL_HEIGHTS.items() if max(size) <= limit), default=None)


def _screen_for(areas: Iterable[Size], contents: Contents) -> Size | None:
    """The screen that these areas fill. Of several, it is the usual one, or else the largest.

    An area that is square, or is not a whole screen, may be a board, a texture or a logo. For a
    small screen it counts only if no picture is larger than that screen both ways. Under seven
    eighths of a screen does not count in a MIDP 2.0 game that asks its canvas's size.
    """
    adapts = contents.asks_canvas_size and not contents.is_midp_1

    def is_convincing(area: Size, screen: Size) -> bool:
        if screen[0] >= USUAL[0] or (area == screen and area[0] != area[1]):
            return True
        if adapts and area[1] * 8 < screen[1] * 7:
            return False
        return not any(w > screen[0] and h > screen[1] for (w, h), _, _ in contents.pictures)

    filled = {
        screen for area in areas if (screen := _filled_by(area)) and is_convincing(area, screen)
    }
    return max(filled, key=lambda it: (it == USUAL, it[0] * it[1], it), default=None)
