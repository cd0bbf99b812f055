"""The list of published jars, their logs, and the tool that runs them. Only `mole` is run."""

import hashlib
import re
import shutil
from pathlib import Path

import pytest

from midp import Emulator, InputError, Log
from tools.compatibility import main
from tools.corpus import games as corpus

ROOT = Path(__file__).parent.parent
MOLE = ROOT / "games/mole/mole.jar"
ENTRIES = corpus.entries()


@pytest.fixture
def jars(tmp_path):
    (tmp_path / "jars").mkdir()
    shutil.copy(MOLE, tmp_path / "jars/download.jar")
    return tmp_path / "jars"


@pytest.fixture
def listed(tmp_path, monkeypatch):
    """A list of two jars: `mole`, and one that nobody has."""
    digest = hashlib.sha256(MOLE.read_bytes()).hexdigest()
    rows = [
        corpus.Entry._fields,
        ENTRIES[0]._replace(name="mole", set="light", sha256=digest),
        ENTRIES[0]._replace(name="absent", set="demanding"),
    ]
    (tmp_path / "jars.tsv").write_text("".join("\t".join(row) + "\n" for row in rows))
    (tmp_path / "mole.log").write_text("frames: 40\n10 tap FIRE\n")
    monkeypatch.setattr(corpus, "LIST", tmp_path / "jars.tsv")
    monkeypatch.setattr(corpus, "LOGS", tmp_path)


@pytest.fixture
def recorded(jars, listed, tmp_path):
    assert main([str(jars), "--record", str(tmp_path / "recorded")]) == 0
    return tmp_path / "recorded"


def test_the_list_is_well_formed():
    for entry in ENTRIES:
        assert re.fullmatch(r"[a-z0-9_]+", entry.name)
        assert entry.set in ("light", "demanding")
        assert re.fullmatch(r"[\w-]+/[\w.-]+", entry.repository)
        assert re.fullmatch(r"[0-9a-f]{40}", entry.commit)
        assert re.fullmatch(r"[0-9a-f]{64}", entry.sha256)
        assert entry.path.endswith(".jar") and entry.licence
    assert len({entry.name for entry in ENTRIES}) == len(ENTRIES)
    assert len({entry.sha256 for entry in ENTRIES}) == len(ENTRIES)


def test_the_manual_has_a_row_for_each_game():
    page = (ROOT / "docs/compatibility.md").read_text("utf-8")
    rows = re.findall(r"^\| (\w+) \| \d+×\d+ \|", page, re.MULTILINE)
    assert {entry.name for entry in ENTRIES} == set(rows)


def test_no_log_is_unlisted():
    assert {log.stem for log in corpus.LOGS.glob("*.log")} == {entry.name for entry in ENTRIES}


@pytest.mark.parametrize("entry", ENTRIES, ids=lambda entry: entry.name)
def test_a_listed_game_has_a_log(entry):
    log = Log.load(corpus.LOGS / f"{entry.name}.log")
    assert log.header.screen and log.events[-1].frame < log.header.frames
    assert entry.set != "light" or log.header.frames == 3000
    Emulator(MOLE, input=log).close()  # This finds the phone that the log names.


def test_a_listed_jar_is_recognised_by_its_hash(jars, listed, capsys):
    (game,) = corpus.find_games(jars)
    assert (game.name, game.frames, len(game.log.events)) == ("mole", 40, 1)
    assert capsys.readouterr().err == f"Listed, but not in {jars}: absent\n"


def test_a_log_beside_the_jar_wins(jars, listed):
    (jars / "download.log").write_text("frames: 7\n")
    assert corpus.find_games(jars)[0].frames == 7


def test_an_unlisted_jar_gets_the_same_random_keys_each_time(jars):
    (game,) = corpus.find_games(jars)
    assert (game.name, game.frames) == ("download", 3000)
    assert game.log.events and corpus.find_games(jars) == [game]


def test_only_the_chosen_sets_are_found(jars, listed, capsys):
    assert corpus.find_games(jars, ["light"]) and not capsys.readouterr().err
    with pytest.raises(InputError, match="no demanding jars"):
        corpus.find_games(jars, ["demanding"])


def test_two_jars_cannot_share_a_name(jars, listed):
    (jars / "mole.jar").write_bytes(b"another jar")
    with pytest.raises(InputError, match="both called mole"):
        corpus.find_games(jars)


def test_the_table(jars, listed, capsys):
    assert main([str(jars)]) == 0
    assert re.search(r"\| mole \| 240×320 \| \d+ \| yes \| yes \|", capsys.readouterr().out)


def test_verify_notices_a_desync(jars, recorded, capsys):
    assert main([str(jars), "--verify", str(recorded)]) == 0
    log = recorded / "mole.log"
    log.write_text(re.sub(r"pictures=\w{6}", "pictures=000000", log.read_text(), count=1))
    assert main([str(jars), "--verify", str(recorded)]) == 1
    assert "mole: desync at frame 0: the picture differs" in capsys.readouterr().out


def test_verify_passes_over_nothing(jars, recorded, capsys):
    (recorded / "mole.log").rename(recorded / "absent.log")
    assert main([str(jars), "--verify", str(recorded)]) == 1
    printed = capsys.readouterr().out
    assert "absent: there is no jar" in printed and "mole: there is no recording" in printed


def test_verify_fails_without_recordings(jars, capsys):
    with pytest.raises(SystemExit, match="2"):
        main([str(jars), "--verify", str(jars)])
    assert "no recordings to verify" in capsys.readouterr().err
