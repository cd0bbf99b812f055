"""Flattening a Tiled map's tree of groups and layers, and checking each one's size and position."""

from collections.abc import Iterator
from typing import NamedTuple

from midp.maps.cells import MAX_CELLS, MapTooLarge
from midp.maps.node import INT_MAX, Node
from midp.maps.properties import read_properties
from midp.phone import current
from midp.phone.engine import Fix

_KINDS = ("tilelayer", "objectgroup", "imagelayer", "group")
_ORIENTATIONS = ("orthogonal", "isometric", "oblique", "staggered", "hexagonal")
_RENDER_ORDERS = ("right-down", "right-up", "left-down", "left-up")


class LayerInfo(NamedTuple):
    """A tile layer or an object layer. Its position and visibility include those of its groups."""

    node: Node
    name: str
    x: float  # in pixels
    y: float
    visible: bool
    size: tuple[int, int] | None  # columns and rows; None for an object layer


def read_layers(root: Node, tile_size: tuple[int, int]) -> list[LayerInfo]:
    """The map's layers, bottom first.

    No layer's data is decoded here, so a map that is too large is refused at once.
    """
    _check_map(root)
    layers = list(_flatten(root, root, tile_size, 0, 0, True))
    total = 0
    for layer in layers:
        columns, rows = layer.size or (0, 0)
        total += columns * rows
        if total > MAX_CELLS:
            raise MapTooLarge(
                f"{layer.node.location}: its width and height, {columns}x{rows}, bring the map's "
                f"layers to {total:,} cells, which is over the limit of {MAX_CELLS:,}"
            )
        if max(columns * tile_size[0], rows * tile_size[1]) > INT_MAX:
            raise layer.node.error(
                f"{columns}x{rows} cells of {tile_size[0]}x{tile_size[1]} pixels "
                f"reach beyond the limit of {INT_MAX:,} pixels"
            )
    return layers


def visual_effects(node: Node) -> Iterator[tuple[str, str]]:
    """The opacity and tint of a layer or object, if it has them, as (description, field name)."""
    if node.number("opacity", 1, low=0, high=1) != 1:
        yield "an opacity", "opacity"
    if node.color("tintcolor") not in (None, (255, 255, 255, 255)):
        yield "a tint", "tintcolor"


def _check_map(root: Node) -> None:
    if root.flag("infinite", False):
        root.refuse("an infinite size", "infinite")
    if (orientation := root.choice("orientation", _ORIENTATIONS, "orthogonal")) != "orthogonal":
        root.refuse(f"the {orientation} orientation")
    if root.element is None and not root.has("layers"):
        raise root.bad_value("layers", "a list")
    root.integer("width")
    root.integer("height")
    # These matter only for overlapping tiles and parallax, which are refused. Just check them.
    root.choice("renderorder", _RENDER_ORDERS, "right-down")
    root.number("parallaxoriginx", 0)
    root.number("parallaxoriginy", 0)
    read_properties(root)


def _flatten(
    group: Node, root: Node, tile_size: tuple[int, int], left: float, top: float, parent_shown: bool
) -> Iterator[LayerInfo]:
    for node in group.children("layers", "layer"):
        kind, name = _kind(node), node.text("name", "")
        _check_layer(node, kind)
        visible = node.flag("visible", True) and parent_shown
        x, y = left + node.number("offsetx", 0), top + node.number("offsety", 0)
        if current().has(Fix.TILED_DETAILS):
            x, y = x + node.number("x", 0) * tile_size[0], y + node.number("y", 0) * tile_size[1]
        if max(abs(x), abs(y)) > INT_MAX:
            offsets = node.quote("offsetx", "offsety", "x", "y")
            raise node.error(f"{offsets} put it beyond the limit of {INT_MAX:,} pixels")
        if kind == "objectgroup":
            yield LayerInfo(node, name, x, y, visible, None)
        elif x % 1 or y % 1:
            node.refuse("a fractional offset", "offsetx", "offsety", "x", "y")
        elif kind == "group":
            yield from _flatten(node, root, tile_size, x, y, visible)
        else:
            columns = node.integer("width", root.integer("width") or None, low=1)
            rows = node.integer("height", root.integer("height") or None, low=1)
            yield LayerInfo(node, name, x, y, visible, (columns, rows))


def _kind(node: Node) -> str:
    if node.element is None:
        return node.choice("type", _KINDS)
    return "tilelayer" if node.element.tag == "layer" else node.element.tag


def _check_layer(node: Node, kind: str) -> None:
    """Refuse a layer or group that uses a feature that midp lacks, or has a bad value."""
    node.forbid_null("visible", "opacity")
    if kind == "imagelayer":
        node.refuse("a picture of its own (an image layer)")
    if current().has(Fix.TILED_DETAILS):
        if node.text("mode", "") not in ("", "normal"):
            node.refuse("a blend mode", "mode")
        if (node.number("parallaxx", 1), node.number("parallaxy", 1)) != (1, 1):
            node.refuse("a parallax factor", "parallaxx", "parallaxy")
        if kind != "tilelayer" and (node.number("x", 0), node.number("y", 0)) != (0, 0):
            node.refuse("a position in tiles", "x", "y")
    for effect, key in visual_effects(node):
        if kind != "objectgroup":  # objects are not drawn, so their layers only get a notice
            node.refuse(effect, key)
    for item in node.children("objects", "object"):
        if item.has("template"):
            item.refuse("a link to one of the object templates (detach it in Tiled)", "template")
    node.choice("draworder", ("topdown", "index"), "topdown")
    read_properties(node)
