"""Pokes in logs, and what the commands say of them."""

import json
import math
from pathlib import Path

import pytest

import midp
from midp import Emulator, InputError, Log
from midp.replay.pokes import Poke

SAMPLE = Path(__file__).parent / "data/version-2-pokes.log"
VALUES = [
    *(0, -5, 2**63 - 1, 0.1, 1e300, -0.0, 3.0, math.inf, True, False, None),
    *("", "12", "-1", "true", "null", "nan", "a b, #1; 100%", "'q'", '"', "ｘ\n😀\ud800", "=1+1"),
]


@pytest.mark.parametrize("value", VALUES, ids=ascii)
def test_a_value_is_read_back_as_it_was_written(value):
    path = 'a:[Lb.table["x, #;"]'
    text = str(Log([Poke.of(3, path, value)]))
    saved_by_a_spreadsheet = text.replace('"', "").replace(" ", ",")
    for each in [text] + [saved_by_a_spreadsheet] * (value != ""):
        (poke,) = Log.parse(each).events
        assert (poke.frame, poke.path, repr(poke.value)) == (3, path, repr(value))
    assert text.isascii()


@pytest.mark.parametrize(
    ("line", "path", "value"),
    [
        ("3 POKE a.B 0xFF  # the most", "a.B", 255),
        ("3\tpoke\twon\tTRUE\t\t", "won", True),
        ('3 poke name "Bob, #1"  # a comment with "quotes"', "name", "Bob, #1"),
        ("3 poke name “12”", "name", "12"),
        ("3 poke name Bob Smith", "name", "Bob Smith"),
        ("3 poke grid[1,2] -1.5", "grid[1,2]", -1.5),
        ('3 poke a:Lb;.table["key"] 1', 'a:Lb;.table["key"]', 1),
        ("３ poke score １２", "score", 12),
        ("3 poke score １２", "score", 12),
        ('"3","poke","score","12",,', "score", 12),
        ("3, poke, score, 12", "score", 12),
        ("frame,action,key\n3,poke,score,12", "score", 12),
        ("3 poke name O'Brien", "name", "O'Brien"),
        ("3 poke x \N{MINUS SIGN}5", "x", -5),
        ('3,poke,name,"Bob, #1",,  # a comment', "name", "Bob, #1"),
        ("3;poke;name;O'Brien, Bob", "name", "O'Brien, Bob"),
        ('3,poke,name,"""12"""', "name", "12"),
        ('3,poke,"grid[1,2]",5', "grid[1,2]", 5),
        ('action,frame,path,value\npoke,3,"scores[""7""]","a; b"', 'scores["7"]', "a; b"),
        ("value;note;path;action;frame;key\n12;more;score;poke;3;", "score", 12),
    ],
)
def test_pokes_as_people_type_them(line, path, value):
    assert Log.parse(line).events == [Poke.of(3, path, value)]


def test_a_column_called_value_is_still_ignored_for_keys():
    assert str(Log.parse("frame,action,key,value\n3,tap,FIRE,9").events[0]) == "3 tap FIRE"


@pytest.mark.parametrize("line", ["3 poke", "3 poke score", "3 poke score # 5", "3 poke %FF 1"])
def test_an_incomplete_poke_names_its_line(line):
    with pytest.raises(InputError, match=r"^log:2: .*(a path and a value|percent)"):
        Log.parse(f"seed: 1\n{line}")


def test_the_sample_recording_stays_in_sync():
    result = midp.verify(SAMPLE)
    assert (result.in_sync, result.pokes) == (True, 3)
    assert str(Log.load(SAMPLE)) == SAMPLE.read_text()


def test_the_callers_poke_follows_the_logs():
    emulator = Emulator("snake", input=Log.parse("0 poke score 5"))
    emulator.poke("score", 7)
    emulator.step()
    assert emulator.peek("score") == 7 and midp.verify(emulator.log).in_sync


def test_the_callers_pokes_are_made_once():
    class Empty(midp.Game):
        def start(self):
            self.target = None

    emulator = Emulator(Empty)
    emulator.poke("target", None)
    emulator.poke("target", 3)  # after which it would refuse None
    emulator.step()
    assert emulator.peek("target") == 3 and midp.verify(emulator.log, Empty).in_sync


def test_a_path_is_text():
    emulator = Emulator("snake")
    with pytest.raises(TypeError, match="need a path"):
        emulator.poke(3, "score")
    with pytest.raises(TypeError, match="need a path"):
        emulator.peek(None)


def test_a_suspended_game_can_be_poked():
    assert midp.run("snake", input=Log.parse("0 suspend\n1 poke score 5")).watch["score"] == 5


def test_a_poke_that_fails_is_bad_input_and_no_crash(cli):
    Path("bad.log").write_text("5 poke __class__.fps 1\n")
    result = cli("run", "snake", "--input", "bad.log", "--record", "out.log")
    assert result.status == 2 and "Traceback" not in result.err
    assert "bad.log: frame 5: cannot poke '__class__.fps'" in result.err
    assert midp.verify("out.log").frames == 5


def test_run_replay_and_batch_say_that_a_run_was_poked(cli):
    Path("typed.log").write_text("5 poke score 900\n")
    assert "poked once" in cli("run", "snake", "--input", "typed.log", "--record", "cheat.log").out
    assert "poke" not in cli("run", "snake", "--frames", "9", "--record", "fair.log").out
    replay = cli("replay", "cheat.log")
    assert replay.status == 0 and "in sync" in replay.out and "poked once" in replay.out
    assert "poke" not in cli("replay", "fair.log").out
    assert json.loads(cli("replay", "cheat.log", "--json").out)["pokes"] == 1
    Path("hidden.log").write_text(Path("cheat.log").read_text().replace("5 poke score 900\n", ""))
    Path("wild.log").write_text(
        Path("cheat.log").read_text().replace("poke score", "poke num.name")
    )

    logs = "cheat.log", "fair.log", "hidden.log", "wild.log"
    out = cli("batch", *logs, "--game", "snake", "--out", "board", "--workers", "1").out
    assert "poked once: cheat.log" in out and "2 of them poked" in out
    rows = [json.loads(line) for line in Path("board/results.jsonl").read_text().splitlines()]
    found = [(row["status"], row["pokes"]) for row in rows]
    assert found == [("ok", 1), ("ok", 0), ("desync", 0), ("refused", 1)]
    page = Path("board/index.html").read_text()
    assert "in sync, poked once" in page and page.index("fair.log") < page.index("cheat.log")


def test_releasing_a_key_that_is_up_is_not_logged():
    emulator = Emulator("snake", input=Log.parse("2 press DOWN"))
    for frame in (
        *("release UP", "tap FIRE", "release FIRE, release DOWN, release DOWN"),
        "press 1, release 1, release 1, tap 2, release 2",
    ):
        for action, key in map(str.split, frame.split(",")):
            getattr(emulator, action)(key)
        emulator.step()
    assert [str(event) for event in emulator.log.events] == [
        *("1 tap FIRE", "2 press DOWN", "2 release DOWN"),
        *("3 press 1", "3 release 1", "3 tap 2", "3 release 2"),
    ]


def test_a_scripted_poke_after_another_runs_state_makes_a_version_2_log():
    emulator = Emulator("snake", input=Log.parse("2 poke score 5"))
    emulator.load_state(Emulator("snake").save_state())
    emulator.step(3)
    assert emulator.log.header.version == 2 and midp.verify(emulator.log).in_sync
