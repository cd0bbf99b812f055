"""The commonest methods of Graphics and Image. They queue the commands of `lcdui.raster.draw`."""

from midp import lcdui
from midp.jvm.library.midp.lcdui.graphics import Graphics, Image
from midp.jvm.native.cpython import BYTES_DATA, SIZE, TUPLE_ITEMS, WORD, slot_offset
from midp.jvm.native.library.intrinsic import MISS, intrinsic
from midp.jvm.native.routines import inline, routine
from midp.jvm.native.support.numbers import count_at, store_integer
from midp.jvm.native.support.objects import new_tuple, slot_of_type
from midp.jvm.native.support.primitives import (
    PyBytes_FromStringAndSize,
    PyErr_Clear,
    below,
    int32,
    load,
    load32,
    move_bytes,
    store,
)
from midp.jvm.native.support.references import (
    NULL,
    append_owned,
    decref,
    incref,
    store_reference,
    type_of,
)
from midp.lcdui.graphics import BASELINE, BOTTOM, HCENTER, LEFT, RIGHT, TOP, VCENTER
from midp.lcdui.graphics_state import STATE_SLOTS
from midp.lcdui.raster import draw
from midp.lcdui.raster.surface import (
    FLIP_X,
    FLIP_Y,
    IMAGE_SLOTS,
    QUEUE_LIMIT,
    TRANSPOSE,
    CommandPart,
    Surface,
)

_GRAPHICS_PEER, _IMAGE_PEER = slot_offset(Graphics, "peer"), slot_offset(Image, "peer")
_CLIP, _COLOUR, _HEADER, _TARGET, _STROKE, _SURFACE, _X, _Y = (
    slot_offset(lcdui.Graphics, STATE_SLOTS[name])
    for name in ("clip", "colour", "header", "image", "stroke", "surface", "x", "y")
)
_WIDTH, _HEIGHT, _PIXELS = (
    slot_offset(lcdui.Image, IMAGE_SLOTS[name]) for name in ("width", "height", "surface")
)
_QUEUE, _FULL_BLIT, _KEEP_ALIVE = (
    slot_offset(Surface, name) for name in ("queue", "full_blit", "keep_alive")
)
_ORIGIN_X, _ORIGIN_Y, _LEFT, _TOP, _RIGHT, _BOTTOM, _OPERATION, _ARGUMENTS = range(
    0, 8 * WORD, WORD
)
"""The words of a command. Those before the operation are its header."""
_ADDRESS, _SIZE, _FIRST, _ACROSS, _DOWN, _MODE, _BLIT_WIDTH, _BLIT_HEIGHT, _POSITION = range(
    _ARGUMENTS, _ARGUMENTS + 9 * WORD, WORD
)
_HORIZONTAL, _VERTICAL = LEFT | HCENTER | RIGHT, TOP | VCENTER | BOTTOM | BASELINE


@inline
def _peer(graphics: int) -> int:
    """The lcdui Graphics, or 0 if it is one that meters its draws."""
    return slot_of_type(graphics, _GRAPHICS_PEER, id(lcdui.Graphics))


@inline
def _header(g: int) -> int:
    return load(g + _HEADER) + BYTES_DATA


@inline
def _new_bytes(size: int) -> int:
    made = PyBytes_FromStringAndSize(0, size)
    if not made:
        PyErr_Clear()
    return made


@routine
def _writable_header(g: int) -> int:
    """The header's words, after copying them if a queue holds them too. Or 0."""
    old = load(g + _HEADER)
    if load32(old) != 1:
        made = _new_bytes(_OPERATION)
        if not made:
            return 0
        move_bytes(made + BYTES_DATA, old + BYTES_DATA, _OPERATION)
        store(g + _HEADER, made)
        decref(old)
    return _header(g)


@inline
def _clamped(value: int, low: int, high: int) -> int:
    return low if value < low else high if value > high else value


@inline
def _clip_axis(g: int, edge: int, start: int, length: int, low: int, high: int) -> None:
    """Set the clip's edges along x or y. `edge` is _LEFT or _TOP."""
    header, bounds = _header(g), load(g + _CLIP) + TUPLE_ITEMS - _LEFT
    start += load(header + edge - _LEFT)
    first = _clamped(start, low, high)
    last = _clamped(start + length, first, high)
    store(header + edge, first)
    store(header + edge + _RIGHT - _LEFT, last)
    store_integer(bounds + edge, first)
    store_integer(bounds + edge + _RIGHT - _LEFT, last)


@inline
def _may_change_clip(run: int, g: int) -> bool:
    """Make the header and the clip unshared. The clip's four items must then be set."""
    if not g or not _writable_header(g):
        return False
    if load32(load(g + _CLIP)) != 1 or type_of(load(g + _CLIP)) != id(tuple):
        made = new_tuple(4)
        if not made:
            return False
        store_reference(run, g + _CLIP, made)
        decref(made)
    return True


@intrinsic(Graphics, "void setClip(int, int, int, int)")
def _set_clip(run: int, graphics: int, x: int, y: int, width: int, height: int) -> int:
    g = _peer(graphics)
    if not _may_change_clip(run, g):
        return MISS
    _clip_axis(g, _LEFT, x, width, 0, count_at(load(g + _TARGET) + _WIDTH))
    _clip_axis(g, _TOP, y, height, 0, count_at(load(g + _TARGET) + _HEIGHT))
    return 0


@intrinsic(Graphics, "void clipRect(int, int, int, int)")
def _clip_rect(run: int, graphics: int, x: int, y: int, width: int, height: int) -> int:
    g = _peer(graphics)
    if not _may_change_clip(run, g):
        return MISS
    _clip_axis(g, _LEFT, x, width, load(_header(g) + _LEFT), load(_header(g) + _RIGHT))
    _clip_axis(g, _TOP, y, height, load(_header(g) + _TOP), load(_header(g) + _BOTTOM))
    return 0


@intrinsic(Graphics, "void translate(int, int)")
def _translate(run: int, graphics: int, x: int, y: int) -> int:
    g = _peer(graphics)
    header = _writable_header(g) if g else 0
    if not header:
        return MISS
    store(header + _ORIGIN_X, int32(load(header + _ORIGIN_X) + x))
    store(header + _ORIGIN_Y, int32(load(header + _ORIGIN_Y) + y))
    store_integer(g + _X, load(header + _ORIGIN_X))
    store_integer(g + _Y, load(header + _ORIGIN_Y))
    return 0


@inline
def _distance(graphics: int, start: int, end: int) -> int:
    """The difference of two of the header's words."""
    g = _peer(graphics)
    return load(_header(g) + end) - load(_header(g) + start) if g else MISS


@intrinsic(Graphics, "int getClipX()")
def _get_clip_x(run: int, graphics: int) -> int:
    return _distance(graphics, _ORIGIN_X, _LEFT)


@intrinsic(Graphics, "int getClipY()")
def _get_clip_y(run: int, graphics: int) -> int:
    return _distance(graphics, _ORIGIN_Y, _TOP)


@intrinsic(Graphics, "int getClipWidth()")
def _get_clip_width(run: int, graphics: int) -> int:
    return _distance(graphics, _LEFT, _RIGHT)


@intrinsic(Graphics, "int getClipHeight()")
def _get_clip_height(run: int, graphics: int) -> int:
    return _distance(graphics, _TOP, _BOTTOM)


@intrinsic(Graphics, "void setColor(int)")
def _set_colour(run: int, graphics: int, rgb: int) -> int:
    if not _peer(graphics):
        return MISS
    store_integer(_peer(graphics) + _COLOUR, rgb & 0xFF_FFFF | 0xFF00_0000)
    return 0


@intrinsic(Graphics, "void setColor(int, int, int)")
def _set_components(run: int, graphics: int, red: int, green: int, blue: int) -> int:
    is_valid = below(red | green | blue, 256)
    return _set_colour(run, graphics, red << 16 | green << 8 | blue) if is_valid else MISS


@routine
def _queue_command(g: int, operation: int, count: int) -> int:
    """Queue a command, and return its words for `count` arguments to be written. Or 0."""
    queue = load(load(g + _SURFACE) + _QUEUE) if g else 0
    command = _new_bytes(_ARGUMENTS + WORD * count) if g and load(queue + SIZE) < QUEUE_LIMIT else 0
    if not command:
        return 0
    move_bytes(command + BYTES_DATA, _header(g), _OPERATION)
    store(command + BYTES_DATA + _OPERATION, operation)
    append_owned(queue, command)
    return command + BYTES_DATA


@inline
def _queue_shape(g: int, operation: int, x: int, y: int, third: int, fourth: int) -> int:
    words = _queue_command(g, operation, 6 if operation == draw.LINE else 5)
    if not words:
        return MISS
    words += _ARGUMENTS
    store(words, count_at(g + _COLOUR))
    store(words + WORD, x)
    store(words + 2 * WORD, y)
    store(words + 3 * WORD, third)
    store(words + 4 * WORD, fourth)
    if operation == draw.LINE:
        store(words + 5 * WORD, count_at(g + _STROKE))
    return 0


@intrinsic(Graphics, "void fillRect(int, int, int, int)")
def _fill_rect(run: int, graphics: int, x: int, y: int, width: int, height: int) -> int:
    return _queue_shape(_peer(graphics), draw.FILL, x, y, width, height)


@intrinsic(Graphics, "void drawLine(int, int, int, int)")
def _draw_line(run: int, graphics: int, x1: int, y1: int, x2: int, y2: int) -> int:
    return _queue_shape(_peer(graphics), draw.LINE, x1, y1, x2, y2)


@inline
def _image_peer(image: int) -> int:
    return slot_of_type(image, _IMAGE_PEER, id(lcdui.Image)) if type_of(image) == id(Image) else 0


@intrinsic(Image, "int getWidth()")
def _get_width(run: int, image: int) -> int:
    return count_at(_image_peer(image) + _WIDTH) if _image_peer(image) else MISS


@intrinsic(Image, "int getHeight()")
def _get_height(run: int, image: int) -> int:
    return count_at(_image_peer(image) + _HEIGHT) if _image_peer(image) else MISS


@inline
def _anchored(position: int, length: int, flags: int, start: int, middle: int, end: int) -> int:
    """Where an image starts along one axis, or MISS. The last three are the axis's flags."""
    halves = 0 if flags == 0 or flags == start else 1 if flags == middle else 2
    position -= length * halves // 2
    return position if (halves < 2 or flags == end) and position == int32(position) else MISS


@intrinsic(Graphics, "void drawRegion(Image, int, int, int, int, int, int, int, int)")
def _draw_region(
    run: int,
    graphics: int,
    image: int,
    left: int,
    top: int,
    width: int,
    height: int,
    transform: int,
    x: int,
    y: int,
    anchor: int,
) -> int:
    """As `Surface.blit_command` does. A mutable image is left to Python, which draws it at once."""
    source = load(_image_peer(image) + _PIXELS) if _image_peer(image) else NULL
    whole = slot_of_type(source, _FULL_BLIT, id(CommandPart)) if source != NULL else 0
    if not whole or not below(transform, 8) or anchor & ~(_HORIZONTAL | _VERTICAL):
        return MISS
    whole += BYTES_DATA - _OPERATION
    stride, rows = load(whole + _BLIT_WIDTH), load(whole + _BLIT_HEIGHT)
    if left | top | width | height < 0 or left + width > stride or top + height > rows:
        return MISS
    first, across, down = top * stride + left, 1, stride
    if transform & FLIP_X:
        first, across = first + width - 1, -1
    if transform & FLIP_Y:
        first, down = first + (height - 1) * stride, -stride
    if transform & TRANSPOSE:
        across, down, width, height = down, across, height, width
    x = _anchored(x, width, anchor & _HORIZONTAL, LEFT, HCENTER, RIGHT)
    y = _anchored(y, height, anchor & _VERTICAL, TOP, VCENTER, BOTTOM)
    words = _queue_command(_peer(graphics), draw.BLIT, 9) if x != MISS and y != MISS else 0
    if not words:
        return MISS
    move_bytes(words + _ADDRESS, whole + _ADDRESS, _POSITION - _ADDRESS)
    store(words + _FIRST, first)
    store(words + _ACROSS, across)
    store(words + _DOWN, down)
    store(words + _BLIT_WIDTH, width)
    store(words + _BLIT_HEIGHT, height)
    store(words + _POSITION, y << 32 | x & 0xFFFF_FFFF)
    queue = load(load(_peer(graphics) + _SURFACE) + _QUEUE)
    append_owned(queue, incref(load(source + _KEEP_ALIVE)))
    return 0


@intrinsic(Graphics, "void drawImage(Image, int, int, int)")
def _draw_image(run: int, graphics: int, image: int, x: int, y: int, anchor: int) -> int:
    width, height = _get_width(run, image), _get_height(run, image)
    return _draw_region(run, graphics, image, 0, 0, width, height, 0, x, y, anchor)
