"""Cards from folders, as bytes and in logs, and a game's changes laid over them."""

import base64
import os
import random
import zlib
from pathlib import Path

import pytest

from midp import Emulator, InputError, Log
from midp.card import CAPACITY, MAX_ENTRIES, Card, Entry, Snapshot
from midp.card.changes import changes_of, overlay
from midp.card.folder import read_folder
from midp.card.format import MAX_BYTES, StoredCard, decode, encode
from midp.phone.device import EPOCH_MS
from midp.replay.checks import first_events_hash

DATA = Path(__file__).parent / "data"


def folder_of(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(os.fsencode(name))
    return folder


def contents(snapshot):
    return {it.path: None if it.is_folder else it.read() for it in Card(snapshot).descendants("")}


def test_a_folder_is_copied_without_its_times_or_the_desktops_files(tmp_path):
    card = read_folder(folder_of(tmp_path, "b", "Roms/a.gb", ".ini", ".DS_Store", "Roms/._a.gb"))
    assert contents(card) == {".ini": b".ini", "b": b"b", "Roms": None, "Roms/a.gb": b"Roms/a.gb"}
    assert {entry.modified_ms for entry in card.entries.values()} == {EPOCH_MS}
    assert [entry.path for entry in card.entries.values() if entry.hidden] == [".ini"]


def test_untidy_names_are_renamed_with_a_notice(tmp_path, caplog):
    names = "a?b.txt", "a_b.txt", "X", "x", "e\u0301", os.fsdecode(b"caf\xe9")
    assert contents(read_folder(folder_of(tmp_path, *names))) == {
        **{"a_b.txt": b"a_b.txt", "a_b~2.txt": b"a?b.txt", "X": b"X", "x~2": b"x"},
        **{"\xe9": "e\u0301".encode(), "caf_": b"caf\xe9"},
    }
    assert "renamed on the card: 'x' is 'x~2', and 2 more" in caplog.text


def test_links_never_lead_out_of_the_folder(tmp_path, caplog):
    folder = folder_of(tmp_path, "card/file", "outside/secret") / "card"
    links = {
        "a": "../outside/secret",
        "b": "../outside",
        "c": ".",
        "d": "d",
        "e": "no",
        "f": "file",
    }
    for name, target in links.items():
        (folder / name).symlink_to(target)
    os.mkfifo(folder / "pipe")
    (tmp_path / "link").symlink_to("card")
    assert contents(read_folder(tmp_path / "link")) == {"f": b"card/file", "file": b"card/file"}
    assert "'a' (a link that leads out of the folder), and 5 more" in caplog.text


def test_folders_that_cannot_be_a_card(tmp_path):
    folder_of(tmp_path, "large/a", "large/b", "deep/" + "d/" * 16 + "f")
    folder_of(tmp_path / "many", *(f"{number % 2}/{number}" for number in range(MAX_ENTRIES - 1)))
    os.truncate(tmp_path / "large/b", CAPACITY)
    for name, message in {
        **{"none": "none does not exist", "large/a": "a is not one", "deep": "16 names deep"},
        **{"large": "more than a card's 32 MB", "many": "more than a card's 4,096 files"},
    }.items():
        with pytest.raises(InputError, match=message):
            read_folder(tmp_path / name)


def test_changes_win_over_a_folder_that_has_changed_too(tmp_path):
    card = Card(read_folder(folder_of(tmp_path / "1", "edited", "gone/a", "kept/a", "swap/a")))
    card.write("edited", 0, b"E", 1)
    for path in ("gone/a", "gone", "swap/a", "swap"):
        card.delete(path)
    for path in ("swap", "kept/new"):
        card.create(path, 1)
    changes = decode(encode(StoredCard(changes_of(card.snapshot()))), "it").files
    own = {"edited": b"Edited", "kept": None, "kept/new": b"", "swap": b""}
    assert contents(changes) == contents(overlay(Snapshot(), changes)) == own
    assert overlay(read_folder(tmp_path / "1"), changes).entries == card.snapshot().entries
    later = read_folder(folder_of(tmp_path / "2", "EDITED", "gone/a", "gone/b", "kept", "swap/b"))
    assert contents(overlay(later, changes)) == own | {"gone": None, "gone/b": b"gone/b"}


def test_changes_that_no_longer_fit_are_an_error(tmp_path):
    card = Card()
    card.create("all", 0)
    card.write("all", CAPACITY - 1, b"x", 0)
    with pytest.raises(InputError, match="take some out"):
        overlay(read_folder(folder_of(tmp_path, "a")), card.snapshot())


def test_the_samples_of_version_1_open():
    data = (DATA / "version-1.card").read_bytes()
    saved = decode(data, "it")
    assert contents(saved.files) == {"Roms": None, "Roms/é.sav": b"saved"}
    assert saved.files.replaced == {"old"} and encode(saved) == data
    assert saved.files.entries["roms/é.sav"] == Entry(
        "Roms/é.sav", False, 7, (b"saved",), hidden=True
    )
    log = Log.load(DATA / "version-2.log")
    logged = decode(log.header.card, "it")
    assert logged.given and contents(logged.files)["Roms/a.gb"] == b"rom"
    assert first_events_hash(log.header) == log.checks[0].events_hash


@pytest.mark.parametrize(
    "paths", [["../a"], ["/a"], [""], ["a", "A"], ["a/b"], ["a", "a/b"], range(MAX_ENTRIES + 1)]
)
def test_a_log_cannot_bring_a_card_that_no_game_could_make(paths):
    entries = {f"{at:05}": Entry(str(path), False, 0) for at, path in enumerate(paths)}
    line = base64.b64encode(zlib.compress(encode(StoredCard(Snapshot(entries))))).decode()
    with pytest.raises(InputError, match="log:2: the card is damaged"):
        Emulator("snake", input=Log.parse(f"seed: 1\ncard: {line}"))


def test_a_card_line_is_bounded():
    with pytest.raises(InputError, match="over the limit"):
        Log.parse("card: " + base64.b64encode(zlib.compress(bytes(MAX_BYTES + 9), 1)).decode())
    with pytest.raises(InputError, match="newer"):
        decode(b"midp-card 2\n", "it")


def test_damage_under_a_good_checksum_is_an_input_error_or_a_valid_card():
    data, chance, refused = (DATA / "version-1.card").read_bytes()[:-4], random.Random(0), 0
    for _ in range(500):
        body = bytearray(data[: chance.choice((len(data), chance.randrange(1, len(data))))])
        body[chance.randrange(len(body))] = chance.randrange(256)
        try:
            stored = decode(bytes(body) + zlib.crc32(body).to_bytes(4), "it")
        except InputError:
            refused += 1
        else:
            assert decode(encode(stored), "it").files.entries == stored.files.entries
    assert 250 < refused < 500
