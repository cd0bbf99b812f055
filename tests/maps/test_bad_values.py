"""Every field of two rich maps, and of their tile sets, is given every wrong kind of value."""

import json
import math
import shutil
from fractions import Fraction
from pathlib import Path
from xml.etree import ElementTree

import pytest

import midp
from tests.maps.samples import cells

DATA = Path(__file__).parent / "data"
MISSING = object()
# No field that holds a number, a flag, a colour or one of a few words can take these.
NONSENSE = ["oops", "two\nlines", "1_0", "inf", "nan", "1e999", "9" * 5000]
XML_VALUES = [*NONSENSE, MISSING, "", "-1", "0", "1.5", "true", "2147483647", "1e30", "9" * 400]
JSON_NONSENSE = [*NONSENSE, math.inf, math.nan, ["oops"], {"oops": None}]
JSON_VALUES = [*JSON_NONSENSE, MISSING, None, True, "", "\0", "\ud800", [], {}, [[]]]
JSON_VALUES += [-1, 0, 1.5, 2**31 - 1, 2**32, -1e300, 10**400]


@pytest.fixture
def rich(folder):
    for file in DATA.iterdir():
        shutil.copy(file, folder / "sets" if file.suffix in (".tsx", ".tsj") else folder)
    return folder


def summary(path):
    level = midp.load_tiled(path)
    level.animate(120)
    layers = {
        name: (cells(layer), layer.getX(), layer.getY(), layer.isVisible())
        for name, layer in level.layers.items()
    }
    return layers, level.objects, level.background_color


@pytest.mark.parametrize("name", ["rich.tmx", "rich.tmj"])
def test_the_rich_maps_load_unmodified(rich, caplog, name):
    layers, objects, background = summary(rich / name)
    assert layers == {
        "ground": ([[1, -1], [3, 4]], 0, 0, True),
        "packed": ([[0, 5], [0, 1]], 4, 2, True),
        "oldest": ([[1, 0], [0, 4]], 4, 2, True),
    }
    properties = {"speed": Fraction(1, 10), "lives": 3, "armed": True, "tint": (16, 32, 48, 128)}
    properties |= {"next": "b.tmx", "door": 2, "say": "hello", "legs.reach": 1.5, "loot": [7]}
    assert objects == [
        ("start", "spawn", 3, 3, 2, 1, properties),
        ("", "foe", 6, 6, 4, 4, {"hp": 3}),
        ("", "", 9, 5, 4, 5, {}),
        ("", "", 1, -1, 4, 5, {}),
    ]
    assert (background, caplog.text) == (0xFF102030, "")


def xml_mutants(text):
    """Each as (the field's name, its old value, its new value, the whole file)."""
    root = ElementTree.fromstring(text)
    for element in list(root.iter()):
        for key, old in list(element.attrib.items()):
            for new in XML_VALUES:
                element.set(key, new) if new is not MISSING else element.attrib.pop(key)
                yield key, old, new, ElementTree.tostring(root, "unicode")
            element.set(key, old)
        if element.tag == "data" and (old := element.text):
            for new in XML_VALUES:
                element.text = None if new is MISSING else new
                yield "data", old, new, ElementTree.tostring(root, "unicode")
            element.text = old
        for index, child in enumerate(list(element)):
            element.remove(child)
            yield child.tag, None, MISSING, ElementTree.tostring(root, "unicode")
            element.insert(index, child)


def json_mutants(text):
    def vary(holder, name):
        for key in list(holder) if isinstance(holder, dict) else range(len(holder)):
            old, whole = holder[key], holder.copy()
            field = key if isinstance(holder, dict) else name if name == "data" else ""
            for new in JSON_VALUES:
                holder[key] = new
                if new is MISSING:
                    del holder[key]
                yield field, old, new, json.dumps(root)
                holder.clear()
                holder.update(whole) if isinstance(holder, dict) else holder.extend(whole)
            if isinstance(old, dict | list):
                yield from vary(old, key)

    root = json.loads(text)
    return vary(root, "")


# The names, classes and texts in the rich maps, which any other text can replace.
FREE_TEXT = {"ground", "packed", "oldest", "start", "spawn", "foe", "hello", "b.tmx", "hp"}
FREE_TEXT |= {"speed", "lives", "armed", "tint", "next", "door", "say", "legs", "reach", "loot"}


@pytest.mark.parametrize("name", ["rich.tmx", "sets/rich.tsx", "rich.tmj", "sets/rich.tsj"])
def test_a_wrong_value_is_reported_in_one_line_or_has_no_effect(rich, name):
    is_xml = name.endswith("x")
    path, level = rich / name, rich / ("rich.tmx" if is_xml else "rich.tmj")
    before, refused = summary(level), 0
    for key, old, new, text in (xml_mutants if is_xml else json_mutants)(path.read_text()):
        path.write_text(text)
        case = f"{key}: {old!r:.40} became {new!r:.40}"
        # A list or an object in place of another may be a good one.
        nonsense = new in JSON_NONSENSE and (
            isinstance(new, str | float) or not isinstance(old, list | dict)
        )
        try:
            after = summary(level)
        except midp.InputError as error:
            message = str(error).replace(str(rich), "")
            refused += 1
            assert message.startswith(f"/{level.name}: ") and message.isprintable(), case
            assert len(message) < 500, case
            if nonsense:
                value = repr(new)[:9] if isinstance(new, str) else json.dumps(new)[2:6]
                assert value in message or "null" in message, (case, message)
                assert key in message or key in ("gid", "points"), (case, message)
                assert path.name in message, (case, message)
        else:
            # In JSON, a class's member and a list's bare item have no stated type.
            untyped = key == "reach" or old == {"type": "int", "value": 7}
            if nonsense and str(old) not in FREE_TEXT and not untyped:
                assert after == before, case
    assert refused > 200


def test_a_json_number_too_long_for_python_is_named(rich):
    path = rich / "rich.tmj"
    path.write_text(path.read_text().replace('"firstgid": 5', '"firstgid": ' + "9" * 5000))
    with pytest.raises(midp.InputError, match=r"tile set 'more': firstgid must be .* not '999"):
        midp.load_tiled(path)
