"""A map that is too large, or names files outside the game, is refused before it is decoded."""

import base64
import gzip
import json
import tracemalloc
import zlib

import pytest

import midp
from midp.phone import Device, find_phone
from midp.phone.device import folder_resources, using_device
from tests.maps.samples import CSV_DATA, TMX, changed


def with_layers(count, side):
    """The data is not base64, so decoding it would give another error."""
    layer = {"type": "tilelayer", "width": side, "height": side, "encoding": "base64", "data": "?"}
    size = dict.fromkeys(("width", "height", "tilewidth", "tileheight"), 2)
    return json.dumps(size | {"layers": [{"type": "group", "layers": [layer]}] * count})


@pytest.fixture
def phone():
    with using_device(device := Device(find_phone("nokia-6600"))):
        yield device


@pytest.mark.parametrize(
    ("count", "side", "cause"),
    [
        (1, 4097, "4097x4097, bring the map's layers to 16,785,409 cells"),
        (17, 1024, "layer #17, .* to 17,825,792 cells, which is over the limit of 16,777,216"),
        (16, 1024, "is not base64"),
    ],
)
def test_the_layers_together_are_measured_before_any_is_decoded(load, count, side, cause):
    with pytest.raises(midp.InputError, match=cause):
        load(with_layers(count, side))


def test_the_phone_s_heap_is_measured_before_any_layer_is_decoded(load, phone):
    phone.heap.capacity = 1 << 20
    with pytest.raises(midp.OutOfMemoryError, match=r"a\.tmj: its layers need 67,108,864 bytes"):
        load(with_layers(1, 4096))


@pytest.mark.parametrize("module", [zlib, gzip])
def test_compressed_data_is_unpacked_no_further_than_the_layer_s_size(load, module):
    data = base64.b64encode(module.compress(bytes(100 << 20))).decode()
    text = changed(
        CSV_DATA, f'<data encoding="base64" compression="{module.__name__}">{data}</data>'
    )
    load(TMX)  # so that imports are not counted
    tracemalloc.start()
    try:
        with pytest.raises(midp.InputError, match=r"does not have 3x2 cells.* more than the 24"):
            load(text)
        # Reading any file sets 64 MB aside, untouched.
        assert tracemalloc.get_traced_memory()[1] < 70 << 20
    finally:
        tracemalloc.stop()


def test_tile_numbers_that_need_too_large_an_image_are_refused_before_it_is_read(load):
    text = changed('firstgid="5"', 'firstgid="5000000"').replace("3,4,5", "3,4,5000000")
    with pytest.raises(midp.InputError, match="5,000,000 tiles of 2x2, which is over the limit"):
        load(text.replace("sets/art.png", "absent.png"))


@pytest.mark.parametrize(
    "declarations",
    [
        '<!ENTITY e0 "x">' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9)),
        '<!ENTITY e9 SYSTEM "sets/art.tsx">',
    ],
    ids=["nested", "external"],
)
def test_xml_entities_are_refused(load, declarations):
    with pytest.raises(midp.InputError, match="entities"):
        load(f"<!DOCTYPE map [{declarations}]><map>&e9;</map>")


@pytest.mark.parametrize(
    "text",
    [
        changed("</map>", "<group>" * 5000 + "</group>" * 5000 + "</map>"),
        '{"layers": ' + "[" * 200_000 + "]" * 200_000 + "}",
    ],
    ids=["xml", "json"],
)
def test_deep_nesting_is_refused(load, text):
    with pytest.raises(midp.InputError, match="nested"):
        load(text)


@pytest.mark.parametrize("name", ["art.tsx", "art.png"])
@pytest.mark.parametrize("way", ["../sets", "{folder}/sets"])
def test_a_game_s_map_cannot_leave_the_game_s_folder(folder, phone, name, way):
    (folder / "game/sets").mkdir(parents=True)
    for file in (folder / "sets").iterdir():
        (folder / "game/sets" / file.name).write_bytes(file.read_bytes())
    outside = f"{way.format(folder=folder.as_posix())}/{name}"
    (folder / "game/a.tmx").write_text(changed(f"sets/{name}", outside), "utf-8")
    phone.resources = folder_resources(folder / "game")
    with pytest.raises(midp.InputError, match=f"no resource named .*{name}"):
        midp.load_tiled("/a.tmx")
