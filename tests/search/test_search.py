import json
import shlex

import pytest

import midp
from midp import Emulator, InputError
from midp.search import Search, candidates, search_log


class Box:
    def __init__(self, count):
        self.count = count


class Counter(midp.Game):
    def start(self):
        self.up, self.down, self.still, self.flag = 10, 10, 10, True
        self.shown, self.word, self.speed, self.nan = "0010", "ten", self.num("0.7"), float("nan")
        self.boxes, self.gone = [Box(10)], Box(10)

    def tick(self):
        self.up, self.down, self.flag = self.up + 2, self.down - 1, not self.flag
        self.boxes[0].count += 1
        self.first, self.gone = self.boxes[0], None  # so its shortest path changes


@pytest.mark.parametrize("few", [0, 2000])
@pytest.mark.parametrize(
    ("condition", "paths"),
    [
        ("rose", "up boxes[0].count"),
        ("Larger", "up boxes[0].count"),
        ("rose by 2", "up"),
        ("fell", "down"),
        ("down by 1", "down"),
        ("changed", "up down flag boxes[0].count"),
        ("unchanged", "random.seed still shown word speed nan boxes.length"),
        (10, "still shown"),
        ("equals 0x0c", "up"),
        ("1", "boxes.length"),
        ("0.7", "speed"),
        ("0.700001", ""),
        ("false", "flag"),
        ('"ten"', "word"),
        ("is ten", "word"),
        ("> 10", "up boxes[0].count"),
        ("larger than 11", "up"),
        ("under 1", "random.seed speed"),
        ("over 1,000", ""),
    ],
)
def test_conditions(monkeypatch, few, condition, paths):
    monkeypatch.setattr(candidates, "_FEW", few)
    emulator = Emulator(Counter)
    search = Search(emulator)
    everything = search.values
    emulator.step()
    search.narrow(emulator, condition)
    assert sorted(search.values) == sorted(paths.split())
    assert search.undo() and search.values == everything and not search.undo()


@pytest.mark.parametrize("condition", ["", "roze", "rose 5", "over", "rose by much", "equals"])
def test_nonsense_is_refused(condition):
    emulator = Emulator(Counter)
    with pytest.raises(InputError, match="is not a condition"):
        Search(emulator).narrow(emulator, condition)


@pytest.mark.parametrize(
    "clues",
    [
        "12 at frame 0, and larger at frame 4",
        "rose at 4; 12 at 0",
        "12@0 20@4",
        "12 at 0,20 at 4.",
        "=12 in frame 0 then rose by 8 at frame 4",
    ],
)
def test_clues_as_people_type_them(clues):
    assert search_log(Counter, clues).matches == {"up": [12, 20]}


@pytest.mark.parametrize(
    ("clues", "message"),
    [
        ("12", "names no frame"),
        ("12 at 3, rose", "names no frame"),
        ("rose at 40", "anything at 20"),
        ("12 at 99999999", "the frame must be"),
        ("twelve at 3", "not a condition"),
    ],
)
def test_bad_clues(clues, message):
    with pytest.raises(InputError, match=message):
        search_log(Counter, clues)


def test_a_score_may_be_typed_with_commas():
    assert search_log(Counter, "1,012 at 500, 1,212 at frame 600").matches == {"up": [1012, 1212]}


def test_the_command_ends_with_options_that_run_takes(cli):
    result = cli("search", "mole", "--demo", "0 at frame 40,", "130", "at", "400")
    assert result.status == 0 and "130 at frame 400: 1 left" in result.out
    options = shlex.split(result.out.splitlines()[-1].partition(": ")[2])
    ran = cli("run", "mole", "--demo", "--frames", "401", "--json", *options)
    assert json.loads(ran.out)["watch"] == {"game.score": 130}


def test_with_no_clue_it_lists_every_value(cli):
    listed = json.loads(cli("search", "snake", "--json").out)
    assert listed["steps"][0]["frame"] == 299 and listed["matches"]["score"] == [0]
    assert "more: add a clue" in cli("search", "snake", "--limit", "2").out


def test_finding_nothing_is_exit_status_1(cli):
    result = cli("search", "snake", "123456 at 3, rose at 9")
    assert result.status == 1 and "nothing fits" in result.out
