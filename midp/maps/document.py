"""Parsing a Tiled map or tile set. Its content, not its name, says whether it is XML or JSON."""

import json
from contextlib import suppress
from typing import Any
from xml.etree import ElementTree
from xml.parsers import expat

from midp.errors import InputError, quoted
from midp.maps.node import Node, excerpt


def parse(text: str, kind: str, noun: str) -> Node:
    """The file's root node. `kind` is "map" or "tileset", and messages call the file `noun`."""
    if not text or text.isspace():
        raise InputError(f"{noun} cannot be read: the file is empty")
    try:
        if text.lstrip().startswith("<"):
            element = _parse_xml(text.strip())
            root, found = Node(element.attrib, element, noun), element.tag
        else:
            root = Node(_parse_json(text.rstrip()), None, noun)
            found = root.text("type", "") or kind
    except (ElementTree.ParseError, expat.ExpatError, json.JSONDecodeError) as error:
        raise InputError(f"{noun} cannot be read as Tiled's XML or JSON: {error}") from None
    except RecursionError:
        raise InputError(f"{noun} cannot be read: its brackets are nested too deeply") from None
    if found.lower() != kind:
        raise root.error(f"the file's type must be {kind!r}, not {quoted(found)}")
    return root


class _ReachedRoot(Exception):
    """Ends the scan of an XML file's preamble."""


def _refuse_declarations(text: str) -> None:
    """Refuse a DOCTYPE with declarations, which Tiled never writes.

    Entity declarations can make a small file expand to gigabytes.
    """

    def doctype(name: str, system: str | None, public: str | None, has_declarations: int) -> None:
        if has_declarations:
            raise InputError("a DOCTYPE with declarations, such as XML entities, cannot be read")

    def start(tag: str, attributes: object) -> None:
        raise _ReachedRoot

    parser = expat.ParserCreate()
    parser.StartDoctypeDeclHandler, parser.StartElementHandler = doctype, start
    with suppress(_ReachedRoot):
        parser.Parse(text, True)


def _parse_xml(text: str) -> ElementTree.Element:
    _refuse_declarations(text)
    root = ElementTree.fromstring(text)
    if root.tag.startswith("{"):  # a default namespace, which is put before every tag
        for element in root.iter():
            element.tag = element.tag.rpartition("}")[2]
    return root


def _parse_json(text: str) -> dict[str, Any]:
    try:
        content = json.loads(text)
    except json.JSONDecodeError:
        raise
    except ValueError:
        # A number has more digits than Python will convert. Keep it as text, so that the code
        # that reads the field can report where it is.
        content = json.loads(text, parse_int=lambda it: int(it) if len(it) < 100 else it)
    if not isinstance(content, dict):
        raise json.JSONDecodeError(f"expected an object, not {excerpt(content)}", text, 0)
    return content
