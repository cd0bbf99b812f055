"""Parsing a Tiled map, in XML or JSON.

pytiled-parser opens files itself and insists on the attributes of recent versions of Tiled. So it
is given a copy that has the tile sets inside it and those attributes filled in.
"""

import json
import posixpath
import tempfile
import xml.etree.ElementTree as xml
from pathlib import Path
from typing import Any

from midp.errors import InputError
from midp.maps.source import Source

_MAP = {
    **dict.fromkeys(("infinite", "nextlayerid", "nextobjectid"), 0),
    **{"version": "1.0", "tiledversion": "", "renderorder": "right-down"},
    "orientation": "orthogonal",
}
_TILESET = {"name": "", "tilecount": 0, "columns": 0}


def parse(source: Source) -> Any:
    """pytiled-parser's TiledMap. The paths of images in it are relative to the map."""
    import pytiled_parser

    try:
        text = source.text().strip()
        whole = _whole_xml(text, source) if text.startswith("<") else _whole_json(text, source)
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "map").write_text(whole, "utf-8")
            return pytiled_parser.parse_map(Path(folder, "map"))
    except InputError:
        raise
    except KeyError as error:
        raise InputError(f"it is not a whole Tiled map: {error} is missing") from None
    except Exception as error:  # the parser raises whatever it meets
        raise InputError(f"it cannot be read as a Tiled map: {error}") from None


def _tileset(source: Source, name: str, is_xml: bool) -> str:
    text = source.beside(name).text().strip()
    if text.startswith("<") != is_xml:
        raise InputError(f"{name} is in another format than the map: embed it, or export it again")
    return text


def _no_templates() -> InputError:
    return InputError("object templates are not supported: detach the objects from them")


def _mend_property(fields: dict[str, Any]) -> None:
    """The parser fails on a colour that was never set, and takes an object's id for text."""
    if fields.get("type") == "color" and not fields.get("value"):
        fields["type"] = "string"
    elif fields.get("type") == "object" and "value" in fields:
        fields["type"] = "int"


def _members(found: xml.Element) -> list[xml.Element]:
    """The property; or if it is a class, which the parser would drop, its members as "a.b"."""
    _mend_property(found.attrib)
    if found.get("type") != "class":
        return [found]
    members = found.findall("properties/property")
    for member in members:
        member.set("name", f"{found.get('name')}.{member.get('name')}")
    return members


def _whole_xml(text: str, source: Source) -> str:
    root = xml.fromstring(text)
    root.attrib = {name: str(value) for name, value in _MAP.items()} | root.attrib
    for tileset in root.findall("tileset"):
        if name := tileset.attrib.pop("source", None):
            outside = xml.fromstring(_tileset(source, name, is_xml=True))
            tileset.attrib = outside.attrib | tileset.attrib
            tileset.extend(outside)
        tileset.attrib = {key: str(value) for key, value in _TILESET.items()} | tileset.attrib
        for image in tileset.iter("image"):
            path = posixpath.join(posixpath.dirname(name or ""), image.attrib["source"])
            image.attrib = {"width": "0", "height": "0"} | image.attrib | {"source": path}
    for data in root.iter("data"):
        if tiles := data.findall("tile"):  # the oldest encoding, an element for each cell
            data.clear()
            data.text = ",".join(tile.get("gid", "0") for tile in tiles)
    for properties in reversed(list(root.iter("properties"))):  # the innermost first
        properties[:] = [member for each in properties for member in _members(each)]
    for element in root.iter():
        if "template" in element.attrib:
            raise _no_templates()
        if element.tag == "object":
            element.attrib = {"id": "0"} | element.attrib
        if {"offsetx", "offsety"} & set(element.attrib):
            element.attrib = {"offsetx": "0", "offsety": "0"} | element.attrib
    return xml.tostring(root, "unicode")


def _whole_json(text: str, source: Source) -> str:
    def tidied(table: dict[str, Any]) -> dict[str, Any]:
        if "template" in table:
            raise _no_templates()
        _mend_property(table)
        return (
            {"offsetx": 0, "offsety": 0} | table if {"offsetx", "offsety"} & set(table) else table
        )

    root = _MAP | json.loads(text, object_hook=tidied)
    for tileset in root["tilesets"]:
        if name := tileset.pop("source", None):
            tileset |= json.loads(_tileset(source, name, is_xml=False))
            if "image" in tileset:
                tileset["image"] = posixpath.join(posixpath.dirname(name), tileset["image"])
        tileset |= _TILESET | {"spacing": 0, "margin": 0} | tileset
    return json.dumps(root)
