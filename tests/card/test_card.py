import pickle
import random

import pytest

from midp.card import CAPACITY, MAX_ENTRIES, Card, paths
from midp.card.entry import BLOCK_BYTES
from midp.errors import IOException


def card_with(*names):
    card = Card()
    for name in names:
        card.create(name.rstrip("/"), 5, is_folder=name.endswith("/"))
    return card


def listing(card):
    return [entry.path for entry in card.descendants("")]


def test_case_is_kept_but_ignored_and_listings_are_sorted():
    card = card_with("Roms/", "ROMS/b.gb", "roms/A.gb", "Игры/", "roms/sub/", "roms/sub/x", "roms2")
    assert [entry.path for entry in card.children("rOMs")] == ["Roms/A.gb", "Roms/b.gb", "Roms/sub"]
    assert [entry.name for entry in card.children("")] == ["Roms", "roms2", "Игры"]
    assert card.find("иГРЫ").is_folder
    with pytest.raises(IOException, match="exists"):
        card.create("roms/a.GB", 0)


def test_writes_reads_and_cuts_agree_with_a_bytearray():
    card, model, chance = card_with("f"), bytearray(), random.Random(1)

    def near_a_boundary():
        return max(chance.randrange(4) * BLOCK_BYTES + chance.randint(-2, 2), 0)

    for now in range(400):
        at, count = near_a_boundary(), near_a_boundary()
        if now % 4:
            data = chance.randbytes(count + 1)
            card.write("f", at, data, now)
            model += bytes(max(at - len(model), 0))
            model[at : at + len(data)] = data
            assert card.file("f").modified_ms == now
        else:
            card.truncate("f", at, now)
            del model[at:]
        entry, at = card.file("f"), near_a_boundary()
        assert entry.read() == model and entry.read(at, count) == model[at : at + count]
        assert entry.size == card.used_bytes == len(model)


def test_a_small_write_copies_one_block_and_leaves_a_snapshot_as_it_was():
    card = card_with("rom")
    card.write("rom", 0, bytes(100 * BLOCK_BYTES + 1), 0)
    before = card.snapshot()
    assert card.snapshot() is before
    card.write("rom", 100 * BLOCK_BYTES + 1, b"x", 0)
    card.write("rom", 7, b"x", 0)
    card.move("rom", "moved")
    assert card.snapshot().new_bytes == BLOCK_BYTES + 2
    assert Card(before).file("rom").read() == bytes(100 * BLOCK_BYTES + 1)
    assert pickle.loads(pickle.dumps(card)).file("moved").read(6, 3) == b"\0x\0"


def test_it_is_bounded_in_bytes_and_entries():
    card = card_with(*map(str, range(MAX_ENTRIES)))
    with pytest.raises(IOException, match="full"):
        card.create("more", 0)
    with pytest.raises(IOException, match="full"):
        card.write("0", 2**62, b"x", 0)
    card.write("0", CAPACITY - 1, b"x", 0)
    card.write("0", 0, b"over", 0)
    with pytest.raises(IOException, match="full"):
        card.write("1", 0, b"x", 0)
    card.delete("0")
    assert card.free_bytes == CAPACITY


@pytest.mark.parametrize("path", ["", ".", "..", "a:b", "a\\b", "a\0", "x" * 256, "no/a", "f/a"])
def test_paths_that_cannot_be_made(path):
    with pytest.raises(IOException):
        card_with("f").create(path, 0)


def test_moving_cannot_break_the_tree_or_its_bounds():
    deep = ["d/" * depth for depth in range(1, paths.MAX_DEPTH + 1)]
    card = card_with(*deep, "e/", "e/f")
    before = listing(card)
    for old, new in ("d", "e/d"), ("e", "E/sub"), ("e", "D"), ("e", "e"), ("", "x"), ("e", ""):
        with pytest.raises(IOException):
            card.move(old, new)
    with pytest.raises(IOException, match="deep"):
        card.create(deep[-1] + "x", 0)
    with pytest.raises(IOException, match="not empty"):
        card.delete("e")
    assert listing(card) == before
    card.move("e", "E")
    card.move("e", "D/g")
    assert listing(card)[-2:] == ["d/g", "d/g/f"]


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        *((fits, True) for fits in ("*", "ABA.GB", "*.gb", "a*a*", "a**b", "*a*a*b")),
        *((misfits, False) for misfits in ("", "aba", "*.g", "b*", "*a*a*a*", "aba.g*.gb")),
    ],
)
def test_patterns(pattern, expected):
    assert paths.matches("aba.gb", pattern) == expected
