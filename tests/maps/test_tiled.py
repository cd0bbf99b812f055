"""Tiled's tile layers and tile sets: what is drawn, and what is refused."""

import gzip
import json
import zlib
from fractions import Fraction

import numpy as np
import pytest

import midp
from tests.maps.samples import CSV_DATA, TMX, TSX, cells, changed, packed

GROUND = (1, 2, 0, 3, 4, 5)

# Without the time, which would give the test another name in each process.
GZIPPED = packed(GROUND, lambda data: gzip.compress(data, mtime=0))


def greys(level):
    image, found = midp.Image.createImage(6, 4), np.zeros(24, np.int32)
    level.layer_manager().paint(image.getGraphics(), 0, 0)
    image.getRGB(found, 0, 6, 0, 0, 6, 4)
    return (found.reshape(4, 6)[1::2, 1::2] & 255).tolist()


@pytest.mark.parametrize(
    ("data", "encoding"),
    [
        (CSV_DATA, "utf-8-sig"),
        (
            f'<data encoding="base64" compression="zlib">{packed(GROUND, zlib.compress)}</data>',
            "utf-16",
        ),
        (
            f'<data encoding="base64" compression="gzip">{GZIPPED}</data>',
            "utf-8",
        ),
        (f'<data encoding="base64">\n {packed(GROUND)}\n</data>', "utf-8"),
        ('<data encoding="csv">1.0, +2, 0, 3e0, 4, 5,</data>', "cp1252"),
        (f'<data encoding="csv">1,2,0,3,4,{5 | 1 << 28}</data>', "utf-8"),  # a hexagon's flag
        ("<data>" + "".join(f'<tile gid="{n}"/>' for n in GROUND) + "</data>", "utf-8"),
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
        (' id="1"', ' template="a.tx"', "templates"),
        ('name="g"', 'name="g" mode="multiply"', r"layer 'g' has a blend mode \(mode='multiply'\)"),
        ('offsety="1"', 'mode="add"', "layer 'g', layer 'ground' has a blend mode"),
        ('name="things"', 'name="things" mode="screen"', "layer 'things' has a blend mode"),
        ('name="things"', 'name="things" parallaxy="2"', "layer 'things' has a parallax factor"),
        ('name="things"', 'name="things" x="1"', "layer 'things' has a position in tiles"),
        ('name="g"', 'name="g" tintcolor="#80ffffff"', "a tint"),
        ('offsety="1"', 'offsety="1.5"', "a fractional offset"),
        ('x="2.5"', 'rotation="90"', r"object 'Début' \(id 1\) has a rotation"),
        ('x="2.5"', f'gid="{1 | 1 << 29}"', "a rotated tile"),
        ('png"/>', 'png"/><tileoffset x="1"/>', "tile set 'more' has a drawing offset"),
        (' source="sets/art.png"/>', "><data>AAAA</data></image>", "embedded"),
        (
            '<image source="sets/art.png"/>',
            '<tile id="0"><image source="a.png"/></tile>',
            "collection",
        ),
        (CSV_DATA, '<data encoding="base64" compression="zstd">AAAA</data>', "zstd"),
        (CSV_DATA, "<data><chunk/></data>", "chunks"),
        ("3,4,5", "3,x,5", "layer 'ground': the data at column 1, row 1 .* not 'x'"),
        (TMX, "\n", "the file is empty"),
        (TMX, TSX, "type must be 'map', not 'tileset'"),
        ("art.tsx", "absent.tsx", "absent.tsx"),
        ("</map>", "", "cannot be read"),
        (' tileheight="2">\n', ">", "tileheight"),
    ],
)
def test_an_unsupported_feature_is_named_in_the_error(folder, old, new, cause):
    (folder / "a.tmx").write_text(TMX.replace(old, new), "utf-8")
    with pytest.raises(midp.InputError, match=rf"a\.tmx: .*{cause}"):
        midp.load_tiled(folder / "a.tmx")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("<map ", '<!DOCTYPE map SYSTEM "map.dtd"><map xmlns="urn:tiled" '),
        ("<map ", '<map infinite="0" renderorder="left-up" parallaxoriginx="9" skewx="0" '),
        ('name="g"', 'name="g" mode="normal" opacity="1" tintcolor="#ffffff" x="0" parallaxx="1"'),
        ('name="things"', 'name="things" mode="normal" parallaxx="1.0" draworder="index" y="0"'),
        ('x="2.5"', 'x="2.5" rotation="0" opacity="1" gid="0" visible="0"'),
        ('"more"', '"more" tilerendersize="grid" fillmode="stretch" objectalignment="unspecified"'),
        ('png"/>', 'png"/><tileoffset x="0" y="0"/>'),
        (
            '<tileset firstgid="5"',
            '<tileset firstgid="5" tilewidth="1" tileheight="1"/><tileset firstgid="5"',
        ),
    ],
)
def test_defaults_and_settings_with_no_effect_change_nothing(load, caplog, old, new):
    level, plain = load(changed(old, new)), load(TMX)
    assert (greys(level), level.objects, caplog.text) == (greys(plain), plain.objects, "")


def test_a_layer_s_position_in_tiles_moves_it(load):
    upper = load(changed('offsety="1"', 'offsety="1" x="3" y="-2"')).layers["ground 2"]
    assert (upper.getX(), upper.getY()) == (4 + 3 * 2, 1 - 2 * 2)


@pytest.mark.parametrize(
    ("text", "color"), [("", None), ("#102030", 0xFF102030), ("#80102030", 0x80102030)]
)
def test_the_background_color(load, text, color):
    assert load(changed("<map ", f'<map backgroundcolor="{text}" ')).background_color == color


def test_layers_of_one_name_are_numbered(load):
    layers = [
        {"type": "tilelayer", "name": name, "data": [0]} for name in ("a", "a 2", "a", "a", "a 2")
    ]
    size = dict.fromkeys(("width", "height", "tilewidth", "tileheight"), 1)
    assert list(load(json.dumps(size | {"layers": layers})).layers) == [
        "a",
        "a 2",
        "a 3",
        "a 4",
        "a 2 2",
    ]


def test_a_json_map_with_plain_numbers_of_the_wrong_type_and_a_tile_set_in_xml(load):
    layer = {"type": "tilelayer", "name": 7, "visible": 1, "offsetx": None, "data": [1.0, "4"]}
    size = {"width": "2", "height": 1.0, "tilewidth": 2, "tileheight": 2}
    tilesets = [{"firstgid": "1", "source": "sets\\art.tsx"}]
    level = load(json.dumps(size | {"tilesets": tilesets, "layers": [layer]}))
    assert (cells(level.layers["7"]), greys(level)[0]) == ([[1, 4]], [1, 4, 255])


def test_an_image_that_has_changed_its_width_gets_a_notice(load, caplog):
    load(changed('"more"', '"more" columns="3"'))
    assert not caplog.text
    load(changed('"more"', '"more" columns="2"'))
    assert "tile set 'more' has columns='2', but its image has 3 columns" in caplog.text
