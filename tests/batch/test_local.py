import html.parser
import json
import os
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import psutil
import pytest
from PIL import Image

import midp
from midp.batch import Limits, Options, run_batch
from midp.batch.executors import local_executor
from midp.batch.job import Files, Job
from midp.catalog import bundled_games


def edit(path, old, new):
    text = Path(path).read_text()
    assert old in text
    Path(path).write_text(text.replace(old, new))


def test_logs_are_verified_with_their_outcomes_and_settings(cli, game, record, rows, contents):
    record("a.log", "FIRE", "FIRE", seed=7, phone="nokia-6600")
    record("b.log", "FIRE", screen="100x100")
    edit(record("cheat.log", "FIRE"), "0 tap FIRE", "0 tap FIRE\n3 tap FIRE")
    Path("typed.log").write_text("0 tap FIRE\n")
    names = ["a.log", "b.log", "cheat.log", "typed.log", "missing.log"]
    ran = cli("batch", *names, "--game", game, "--out", "out", "--workers", 1, "--watch", "colour")
    assert ran.status == 1 and "2 ok, 1 desync, 2 refused" in ran.out
    assert list(rows()) == names
    a, b, cheat, typed, missing = rows().values()
    assert a["outcome"] == {"score": 2, "colour": 0xFF0000}
    assert (a["seed"], a["phone"], a["stock_phone"], a["saves"]) == (7, "nokia-6600", True, None)
    assert a["in_sync"] and a["digest"] == midp.verify("a.log", game).digest
    assert b["in_sync"] and not b["stock_phone"]
    assert (cheat["in_sync"], cheat["first_desync"]) == (False, 3)
    assert "no check lines" in typed["reason"] and "No such file" in missing["reason"]

    cli("batch", *names, "--game", game, "--out", "two", "--workers", 2, "--watch", "colour")
    assert contents("two") == contents("out")


def test_starting_saves_are_reported(cli, rows):
    Path("keeper.py").write_text(
        "from midp import Game, RecordStore\n"
        "class Keeper(Game):\n"
        "    def start(self):\n"
        "        RecordStore.openRecordStore('lives', True).addRecord(b'9', 0, 1)\n"
    )
    for name in ("first.log", "second.log"):
        midp.run("keeper.py", frames=2, saves="saves", record=name)
    assert cli("batch", "first.log", "second.log", "--game", "keeper.py", "--out", "out")[0] == 0
    assert rows()["first.log"]["saves"] is None
    assert rows()["second.log"]["saves"]["bytes"] == len(midp.Log.load("second.log").header.saves)


def test_games_run_to_screenshots(cli, rows):
    Path("broken.jar").write_bytes(b"PK not really")
    names = [*bundled_games(), "broken.jar"]
    ran = cli("batch", *names, "--out", "out", "--demo", "--frames", 30, "--seed", 3, "--json")
    assert json.loads(ran.out)["statuses"] == {"ok": len(names) - 1, "refused": 1}
    for name, entry in bundled_games().items():
        emulator = midp.Emulator(name, seed=3, input=entry.with_name("demo.log"))
        emulator.step(30)
        picture = Image.open(Path("out", rows()[name]["screenshot"])).convert("RGB")
        assert np.array_equal(picture, emulator.screen)
        assert rows()[name]["digest"] == emulator.digest


def test_an_item_that_fails_does_not_affect_the_others(cli, game, record, rows, monkeypatch):
    keys = {"timeout": "1", "memory": "2", "died": "3", "desync": "4", "ok": "5"}
    names = [record(f"{status}.log", key) for status, key in keys.items()]
    monkeypatch.setenv("MISBEHAVE", "1")
    command = "batch", *names, "--game", game, "--out", "out", "--memory", 400, "--json"
    before = psutil.Process().children()
    cli(*command, "--timeout", 3, "--workers", 2)
    assert [row["status"] for row in rows().values()] == list(keys)
    assert "signal 9" in rows()["died.log"]["reason"]
    assert psutil.Process().children() == before

    monkeypatch.delenv("MISBEHAVE")  # a rerun repeats `died`, and `timeout` if the limit changed
    assert json.loads(cli(*command, "--timeout", 4).out)["resumed"] == 3
    assert [row["status"] for row in rows().values()] == ["ok", "memory", "ok", "desync", "ok"]


def test_one_game_cannot_change_what_the_next_does(cli, rows):
    game = "import midp\nclass G(midp.Game):\n    def start(self): {}\n"
    Path("vandal.py").write_text(game.format("midp.Graphics.fillRect = None"))
    Path("crash.py").write_text(game.format("1 // 0"))
    Path("plain.py").write_text(game.format("pass") + "    def paint(s, g): g.fillRect(0,0,9,9)\n")
    cli("batch", "vandal.py", "plain.py", "crash.py", "--out", "out", "--workers", 1)
    assert [row["status"] for row in rows().values()] == ["ok", "ok", "crashed"]
    assert "ZeroDivisionError" in rows()["crash.py"]["reason"]


def test_a_game_s_stderr_is_discarded_and_its_notices_are_its_own(
    tmp_path, rows, capfd, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    game = "import midp, sys\nclass G(midp.Game):\n    marker = 1\n    def start(self): {}\n"
    Path("loud.py").write_text(game.format("print('noise', file=sys.stderr)"))
    summary = run_batch(["snake", "loud.py"], "out", options=Options(watch=("marker",)), workers=1)
    assert not summary.failures and "noise" not in capfd.readouterr().err
    assert [len(row["notices"]) for row in rows().values()] == [1, 0]


def test_a_job_that_a_worker_cannot_prepare_counts_as_died(tmp_path):
    job = Job("game.py", Files("game.py", tmp_path / "removed"), None, {}, (), None, Limits())
    with local_executor(1) as executor:
        row = executor.result(executor.submit(job)).row
    assert row["status"] == "died" and "FileNotFoundError" in row["reason"]


def test_a_rerun_does_only_what_has_changed(cli, game, record, rows, contents):
    names = [record(f"{count}.log", *["FIRE"] * count) for count in range(3)]

    def resumed():
        ran = cli("batch", *names, "--game", game, "--out", "out", "--workers", 1, "--json")
        return json.loads(ran.out)["resumed"]

    assert resumed() == 0
    first = contents("out")
    (game / "notes.txt").write_text("the game never reads this")
    assert resumed() == 3 and contents("out") == first

    results = Path("out/results.jsonl")
    results.write_bytes(results.read_bytes()[:-40])
    Path("out", json.loads(results.read_text().splitlines()[0])["screenshot"]).unlink()
    assert resumed() == 1 and contents("out") == first

    record("0.log", *["FIRE"] * 5)
    assert resumed() == 2 and rows()["0.log"]["outcome"] == {"score": 5}
    assert len(contents("out")) == len(first)

    (game / "art/colour.txt").write_text("00FF00")
    assert resumed() == 0 and {row["status"] for row in rows().values()} == {"desync"}


def test_a_killed_batch_resumes_and_leaves_no_worker(cli, game, record, rows):
    names = [record("good.log", "5"), record("hangs.log", "1")]
    command = ["batch", *names, "--game", str(game), "--out", "out", "--workers", "1", "--json"]
    environment = os.environ | {"MISBEHAVE": "1"}
    with subprocess.Popen([sys.executable, "-m", "midp", *command], env=environment) as batch:
        results, deadline = Path("out/results.jsonl"), time.monotonic() + 120
        while not (results.exists() and results.read_text()) and time.monotonic() < deadline:
            time.sleep(0.05)
        workers = psutil.Process(batch.pid).children()
        batch.kill()
    _, alive = psutil.wait_procs(workers, 3)
    assert workers and all(worker.status() == psutil.STATUS_ZOMBIE for worker in alive)
    ran = cli(*command)
    assert ran.status == 0 and json.loads(ran.out)["resumed"] == 1


@pytest.mark.skipif(os.name != "posix", reason="needs links and pipes")
def test_submissions_can_neither_run_code_nor_read_files(cli, game, record, rows, tmp_path):
    secret = tmp_path / "secret.toml"
    secret.write_text("hunter2 = 1")
    code = f"open({str(tmp_path / 'ran')!r}, 'w')\n"
    Path("numpy.py").write_text(code)
    for name in ("phone", "font", "watch", "game", "good"):
        record(f"in/{name}.log", "FIRE")
    edit("in/phone.log", "phone: generic", f"phone: {secret}")
    edit("in/font.log", "fps:", f"font: {secret} 00\nfps:")
    edit("in/watch.log", "fps:", "watch: start.__globals__\nfps:")
    edit("in/game.log", "game: counter/game.py", f"game: {tmp_path / 'numpy.py'}")
    Path("in/game.py").write_text(code)
    Path("in/link.log").symlink_to(secret)
    os.mkfifo("in/pipe.log")

    cli("batch", "in", "numpy.py", "--game", game, "--out", "out", "--workers", 1)
    verified = [name for name, row in rows().items() if row["status"] != "refused"]
    assert verified == ["in/game.log", "in/good.log"] and len(rows()) == 9
    assert "hunter2" not in Path("out/results.jsonl").read_text()

    cli("batch", "in/game.log", "--out", "out")
    assert "not a bundled one" in rows()["in/game.log"]["reason"]
    assert not Path("ran").exists()


@pytest.mark.skipif(os.name != "posix", reason="such names cannot exist")
def test_file_names_are_escaped_in_the_gallery(cli, record, game, rows):
    names = [record(name, "FIRE") for name in ('"><script>x.log', "a&amp;\u202e#?%41.log")]
    assert cli("batch", *names, "--game", game, "--out", "out", "--workers", 1).status == 0
    tags, texts = [], []

    class Page(html.parser.HTMLParser):
        def handle_starttag(self, tag, attributes):
            tags.append((tag, dict(attributes)))

        def handle_data(self, data):
            texts.append(data)

    Page().feed(Path("out/index.html").read_text("utf-8"))
    assert [tag for tag, _ in tags].count("script") == 1  # the page's own
    assert names[0] in texts and "a&amp;\\u202e#?%41.log" in texts
    sources = [attributes["src"] for tag, attributes in tags if tag == "img"]
    assert len(sources) == 2 and all(Path("out", source).is_file() for source in sources)


@pytest.mark.parametrize("name", ["index.html", "results.jsonl", "screenshots"])
def test_files_that_midp_did_not_write_are_not_replaced(cli, name):
    Path("out").mkdir()
    Path("out", name).write_text("mine")
    assert cli("batch", "snake", "--out", "out").status == 2
    assert os.listdir("out") == [name] and Path("out", name).read_text() == "mine"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["snake", "--workers", 0], "--workers"),
        (["snake", "--timeout", "nan"], "--timeout"),
        (["snake", "--memory", 1], "--memory"),
        (["snake", "--phone", "nokia-660"], "nokia-6600"),
        (["a.log", "--game", "snak"], "snake"),
        (["a.log", "--seed", 1], "verified as it was recorded"),
        (["."], "found no"),
    ],
)
def test_a_bad_argument_stops_the_batch_at_once(cli, arguments, cause):
    ran = cli("batch", *arguments, "--out", "out")
    assert ran.status == 2 and cause in ran.err and not Path("out").exists()


def test_the_memory_of_an_item_s_children_counts(cli, rows):
    """As under a Windows virtual environment, whose python.exe does the work in a child."""
    hog = "import time; kept = b'x' * 500_000_000; time.sleep(60)"
    start = f"def start(self): subprocess.run([sys.executable, '-c', {hog!r}])"
    Path("parent.py").write_text(f"import midp, subprocess, sys\nclass G(midp.Game):\n  {start}\n")
    before = psutil.Process().children(recursive=True)
    cli("batch", "parent.py", "--out", "out", "--memory", 450, "--timeout", 30)
    assert rows()["parent.py"]["status"] == "memory"
    assert psutil.Process().children(recursive=True) == before
