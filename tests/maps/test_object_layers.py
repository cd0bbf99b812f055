"""Tiled's objects: their boxes, classes and properties."""

import json
from fractions import Fraction

import pytest

import midp
from tests.maps.samples import TMX

ART = '<image source="sets/art.png"/>'


def with_object(thing, tileset="", inside=ART, layer=""):
    """A map with one object, and a set of 2x3 tiles that no tile layer uses."""
    return f"""<map width="1" height="1" tilewidth="8" tileheight="8">
     <tileset firstgid="11" tilewidth="2" tileheight="3" {tileset}>{inside}</tileset>
     <objectgroup name="things" {layer}>{thing}</objectgroup></map>"""


def box_of(level):
    [thing] = level.objects
    return thing.x, thing.y, thing.width, thing.height


@pytest.mark.parametrize(
    ("alignment", "corner"),
    [
        ("unspecified", (100, 44)),
        ("topleft", (100, 50)),
        ("top", (95, 50)),
        ("topright", (90, 50)),
        ("left", (100, 47)),
        ("center", (95, 47)),
        ("right", (90, 47)),
        ("bottomleft", (100, 44)),
        ("bottom", (95, 44)),
        ("bottomright", (90, 44)),
    ],
)
def test_objectalignment_moves_only_a_tile_object_s_anchor(load, alignment, corner):
    place, tileset = 'x="100" y="50" width="10" height="6"', f'objectalignment="{alignment}"'
    assert box_of(load(with_object(f'<object gid="11" {place}/>', tileset))) == (*corner, 10, 6)
    assert box_of(load(with_object(f"<object {place}/>", tileset))) == (100, 50, 10, 6)


@pytest.mark.parametrize(
    ("size", "inside", "box"),
    [
        ("", ART, (100, 47, 2, 3)),
        ("", ART + '<tileoffset x="1" y="-2"/>', (101, 45, 2, 3)),
        ('width="8" height="6"', ART + '<tileoffset x="1" y="-2"/>', (104, 40, 8, 6)),
        ("", f'<tile id="0">{ART}</tile>', (100, 43, 7, 7)),
        (
            "",
            '<tile id="0"><image source="absent.png" width="9" height="5"/></tile>',
            (100, 45, 9, 5),
        ),
        ("", f'<tile id="0" width="4" height="1">{ART}</tile>', (100, 49, 4, 1)),
        ("", '<image source="absent.png"/>', (100, 47, 2, 3)),
    ],
)
def test_a_tile_object_has_its_tile_s_size_and_drawing_offset(load, size, inside, box):
    thing = f'<object gid="11" x="100" y="50" {size}/>'
    assert box_of(load(with_object(thing, inside=inside))) == box


@pytest.mark.parametrize("gid", [10, 17])
def test_a_tile_object_needs_its_tile(load, gid):
    with pytest.raises(midp.InputError, match=f"object id 4: .*tile {gid} is in no tile set"):
        load(with_object(f'<object id="4" gid="{gid}"/>'))


def test_a_polygon_is_its_bounding_box_moved_by_its_layer(load):
    thing = '<object x="10" y="20"><polygon points="0,0 -3.5,4 6.5,-1"/></object>'
    assert box_of(load(with_object(thing, layer='offsetx="0.5" offsety="-2"'))) == (7, 17, 10, 5)


FOE = {"hp": 3, "legs": {"count": 2, "speed": 0.5}}
FOE_LIST = [{"name": name, "value": value} for name, value in FOE.items()]
SET = {"tilewidth": 2, "tileheight": 2, "image": "art.png"}


@pytest.mark.parametrize(
    "tileset",
    [
        """<tileset tilewidth="2" tileheight="2"><image source="art.png"/>
         <tile id="1" class="foe"><properties><property name="hp" type="int" value="3"/>
          <property name="legs" type="class"><properties>
           <property name="count" type="int" value="2"/>
           <property name="speed" type="float" value="0.5"/>
          </properties></property></properties></tile></tileset>""",
        json.dumps(SET | {"tiles": [{"id": 1, "type": "foe", "properties": FOE_LIST}]}),
        json.dumps(SET | {"tiles": {"1": {"type": "foe"}}, "tileproperties": {"1": FOE}}),
    ],
    ids=["xml", "json", "json before Tiled 1.2"],
)
def test_a_tile_object_inherits_its_tile_s_class_and_properties(folder, load, tileset):
    (folder / "sets/foes").write_text(tileset)
    own = [{"name": "legs", "type": "class", "value": {"count": 4}}]
    things = [{"gid": 6}, {"gid": 6 | 1 << 31, "type": "boss", "properties": own}, {"gid": 5}]
    level = dict.fromkeys(("width", "height", "tilewidth", "tileheight"), 2)
    level["tilesets"] = [{"firstgid": 5, "source": "sets/foes"}]
    level["layers"] = [{"type": "objectgroup", "objects": things}]
    inherited = {"hp": 3, "legs.count": 2, "legs.speed": Fraction(1, 2)}
    assert [(it.kind, it.properties) for it in load(json.dumps(level)).objects] == [
        ("foe", inherited),
        ("boss", inherited | {"legs.count": 4}),
        ("", {}),
    ]


def test_an_inherited_file_is_relative_to_the_map_and_a_list_is_the_object_s_own(folder, load):
    (folder / "sets/foes.tsx").write_text(
        """<tileset tilewidth="2" tileheight="2"><image source="art.png"/><tile id="0"><properties>
        <property name="cry" type="file" value="cry.wav"/><property name="loot" type="list"/>
        </properties></tile></tileset>"""
    )
    level = load(with_object('<object gid="11"/>' * 2, 'source="sets/foes.tsx"'))
    level.objects[0].properties["loot"].append("coin")
    assert level.objects[1].properties == {"cry": "sets/cry.wav", "loot": []}


@pytest.mark.parametrize(
    ("thing", "tileset", "layer", "said"),
    [
        ("", "", 'opacity="0.5"', "an opacity on layer 'things'"),
        ('gid="11"', "", 'tintcolor="#ff0000"', "a tint on layer 'things'"),
        ('opacity="0.5"', "", "", "an opacity on layer 'things', object id 1"),
        (f'gid="{11 | 1 << 31}"', "", "", "a flip on layer 'things', object id 1"),
        ('gid="11"', "", 'visible="0"', "visible=0 on layer 'things', object id 1"),
        ('gid="11"', 'fillmode="preserve-aspect-fit"', "", "preserve-aspect-fit on layer"),
    ],
)
def test_an_object_s_visual_effects_are_listed_in_a_notice(
    load, caplog, thing, tileset, layer, said
):
    level = load(with_object(f'<object id="1" width="4" height="4" {thing}/>', tileset, ART, layer))
    [message] = caplog.messages
    assert said in message and box_of(level)[2:] == (4, 4)


def test_each_type_of_property(load):
    thing = """<object><properties>
     <property name="text">two\nlines</property>
     <property name="big" type="int" value="9007199254740993"/>
     <property name="unset" type="int"/>
     <property name="whole" type="float" value="2.0"/>
     <property name="on" type="bool" value="1"/>
     <property name="tint" type="color" value="#80102030"/>
     <property name="next" type="file" value="./b.tmx"/>
     <property name="loot" type="list"><item type="float" value="0.1"/><item value="key"/>
      <item type="list"><item type="bool" value="false"/></item></property>
    </properties></object>"""
    found = load(with_object(thing)).objects[0].properties
    assert found == {
        "text": "two\nlines",
        "big": 2**53 + 1,
        "unset": 0,
        "whole": 2,
        "on": True,
        "tint": (16, 32, 48, 128),
        "next": "b.tmx",
        "loot": [Fraction(1, 10), "key", [False]],
    }
    assert (type(found["whole"]), found["tint"].alpha) == (int, 128)


def test_properties_read_the_same_from_xml_and_json(folder):
    inner = '<property name="speed" type="float" value="0.1"/>'
    in_xml = f"""<property name="tint" type="color" value=""/>
    <property name="door" type="object" value="7"/>
    <property name="foe" type="class">
     <properties><property name="legs" type="class"><properties>{inner}</properties></property>
     </properties></property>
    <property name="plain" type="class"/>"""
    (folder / "a.tmx").write_text(TMX.replace(inner, in_xml), "utf-8")
    in_json = [
        {"name": "tint", "type": "color", "value": ""},
        {"name": "door", "type": "object", "value": 7},
        {"name": "foe", "type": "class", "value": {"legs": {"speed": 0.1}}},
        {"name": "plain", "type": "class", "value": {}},
    ]
    thing = {"id": 1, "name": "", "visible": True, "properties": in_json}
    thing |= dict.fromkeys(("x", "y", "width", "height", "rotation"), 0)
    layer = {"type": "objectgroup", "name": "", "opacity": 1, "visible": True, "objects": [thing]}
    size = dict.fromkeys(("width", "height", "tilewidth", "tileheight"), 2)
    layers = [layer | {"draworder": "topdown"}]
    (folder / "a.tmj").write_text(json.dumps(size | {"tilesets": [], "layers": layers}))
    for name in ("a.tmx", "a.tmj"):
        [found] = midp.load_tiled(folder / name).objects
        assert found.properties == {"tint": "", "door": 7, "foe.legs.speed": Fraction(1, 10)}
