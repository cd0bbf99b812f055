import base64
import json
import struct
import zlib
from fractions import Fraction

import numpy as np
import PIL.Image
import pytest

import midp

TSX = """<?xml version="1.0" encoding="UTF-8"?>
<tileset name="art" tilewidth="2" tileheight="2" spacing="1" margin="1">
 <image source="art.png" trans="030303"/>
 <tile id="1"><animation><frame tileid="1" duration="100"/><frame tileid="3" duration="50"/>
 </animation></tile>
</tileset>"""
TMX = """<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" width="3" height="2" tilewidth="2" tileheight="2">
 <tileset firstgid="1" source="sets/art.tsx"/>
 <tileset firstgid="5" name="more" tilewidth="2" tileheight="2">
  <image source="sets/art.png"/></tileset>
 <layer name="ground" width="3" height="2"><data encoding="csv">
1,2,0,
3,4,5
</data></layer>
 <group name="g" offsetx="4" visible="0">
  <layer name="ground" width="3" height="2" offsety="1">
   <data encoding="csv">0,0,0,0,0,1</data></layer>
 </group>
 <objectgroup name="things">
  <object id="1" name="Début" type="spawn" x="2.5" y="3" width="2" height="1">
  <properties><property name="speed" type="float" value="0.1"/></properties></object></objectgroup>
</map>"""
CSV_DATA = '<data encoding="csv">\n1,2,0,\n3,4,5\n</data>'
PACKED = base64.b64encode(zlib.compress(struct.pack("<6I", 1, 2, 0, 3, 4, 5))).decode()


@pytest.fixture
def folder(tmp_path):
    """Tiles 1 to 4 are greys of that value, with a margin and spacing of one black pixel."""
    art = np.zeros((7, 7), np.uint8)
    for tile in range(4):
        art[1 + tile // 2 * 3 :, 1 + tile % 2 * 3 :][:2, :2] = tile + 1
    (tmp_path / "sets").mkdir()
    PIL.Image.fromarray(art).save(tmp_path / "sets/art.png")
    (tmp_path / "sets/art.tsx").write_text(TSX)
    return tmp_path


def cells(layer):
    return [
        [layer.getCell(x, y) for x in range(layer.getColumns())] for y in range(layer.getRows())
    ]


def greys(level):
    image, found = midp.Image.createImage(6, 4), np.zeros(24, np.int32)
    level.layer_manager().paint(image.getGraphics(), 0, 0)
    image.getRGB(found, 0, 6, 0, 0, 6, 4)
    return (found.reshape(4, 6)[1::2, 1::2] & 255).tolist()


@pytest.mark.parametrize(
    ("data", "encoding"),
    [
        (CSV_DATA, "utf-8-sig"),
        (f'<data encoding="base64" compression="zlib">{PACKED}</data>', "utf-16"),
        ("<data>" + "".join(f'<tile gid="{n}"/>' for n in (1, 2, 0, 3, 4, 5)) + "</data>", "utf-8"),
    ],
)
def test_a_tiled_map(folder, data, encoding):
    (folder / "a.tmx").write_text(TMX.replace(CSV_DATA, data), encoding)
    level = midp.load_tiled(folder / "a.tmx")
    assert cells(level.layers["ground"]) == [[1, -1, 0], [3, 4, 5]]
    upper = level.layers["ground 2"]
    assert (upper.getX(), upper.getY(), upper.isVisible()) == (4, 1, False)
    assert level.objects == [("Début", "spawn", 2, 3, 2, 1, {"speed": Fraction(1, 10)})]
    assert greys(level) == [[1, 2, 255], [255, 4, 1]]
    level.animate(150 * 7 + 100)
    assert greys(level)[0] == [1, 4, 255]


def test_a_json_map_as_a_game_s_resource_survives_a_save(folder):
    tileset = {"tilewidth": 2, "tileheight": 2, "margin": 1, "spacing": 1, "image": "art.png"}
    (folder / "sets/art.tsj").write_text(json.dumps(tileset))
    layer = {"type": "tilelayer", "name": "a", "width": 2, "height": 1, "data": [4, 0]}
    size = {"width": 2, "height": 1, "tilewidth": 2, "tileheight": 2}
    tilesets = [{"firstgid": 1, "source": "sets/art.tsj"}]
    shown = {"opacity": 1, "visible": True}
    (folder / "a.tmj").write_text(
        json.dumps(size | {"tilesets": tilesets, "layers": [layer | shown]})
    )
    (folder / "game.py").write_text(
        "import midp\nclass G(midp.Game):\n"
        "    def start(self): self.map = midp.load_tiled('/a.tmj')\n"
        "    def paint(self, g): self.map.layers['a'].paint(g)\n"
    )
    emulator = midp.Emulator(folder)
    emulator.load_state(emulator.save_state())
    emulator.step()
    assert emulator.screen[0, :3, 0].tolist() == [4, 4, 255]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("3,4,5", "3,2147483652,5", "flipped or rotated tile at column 1, row 1"),
        ("3,4,5", "3,4,99", "tile 99 is in no tile set"),
        ("3,4,5", "3,4", "does not have 3x2 cells"),
        ("orthogonal", "isometric", "isometric"),
        ("<map ", '<map infinite="1" ', "infinite"),
        ('name="g"', 'name="g" opacity="0.5"', "opacity"),
        ('name="g"', 'name="g" parallaxx="0.5"', "parallax"),
        ('"more" tilewidth="2"', '"more" tilewidth="3"', "another size"),
        (
            "<group",
            '<imagelayer name="sky"><image source="s.png"/></imagelayer><group',
            "image layer",
        ),
        ('id="1"', 'template="a.tx"', "templates"),
        ("art.tsx", "absent.tsx", "absent.tsx"),
        ("</map>", "", "cannot be read"),
        (' tileheight="2">\n', ">", "tileheight"),
    ],
)
def test_what_cannot_be_shown_is_named(folder, old, new, cause):
    (folder / "a.tmx").write_text(TMX.replace(old, new))
    with pytest.raises(midp.InputError, match=rf"a\.tmx: .*{cause}"):
        midp.load_tiled(folder / "a.tmx")


def from_csv(folder, data, **options):
    (folder / "a.csv").write_bytes(data)
    return cells(midp.load_csv(folder / "a.csv", midp.Image.createImage(4, 1), 1, 1, **options))


@pytest.mark.parametrize(
    "data",
    [
        b"1,0,2\n0,0,4",
        b"1,0,2,\r\n0,0,4\r\n\r\n",
        b"0,-1,1\n-1,-1,3\n",
        "sep=;\n1;;2\n;;4,0\n".encode("utf-16"),
        b'# level one\n"1"\t"0"\t2.0\n\t\t4\n',
        b" 1 0  2\n 0 0  4\n",
    ],
)
def test_csv(tmp_path, data):
    assert from_csv(tmp_path, data) == [[1, 0, 2], [0, 0, 4]]


def test_a_full_layer_from_tiled_needs_saying(tmp_path):
    assert from_csv(tmp_path, b"0,1", empty=-1) == [[1, 2]]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"1,2\n3\n", ":2: this row has 1 cells"),
        (b"1,2\n3,x\n", ":2: 'x' is not"),
        (b"#N/A,2\n", ":1: '#N/A' is not"),
        (b"1,5\n", ":1: tile 5 in column 2 is not in the image"),
        (b"1,-2147483647\n", "flipped"),
        (b"\n", "no tiles"),
    ],
)
def test_bad_csv(tmp_path, data, cause):
    with pytest.raises(midp.InputError, match=cause):
        from_csv(tmp_path, data)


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
