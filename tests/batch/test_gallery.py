"""What a batch says of each game and log, in its rows and on its page."""

import io
import json
import shutil
from pathlib import Path

import PIL.Image
import pytest

import midp
from midp.batch import Limits, Options, run_batch
from midp.batch.paths import without_paths
from midp.catalog import find_game
from midp.jvm.formats.classfile import PUBLIC
from tests.comparison.test_html_report import browser, visit  # noqa: F401
from tests.jvm.assembly import midlet_class, saying
from tools.build_jar import pack

HOSTILE = '<img src=x onerror="alert(1)">$title'
PUYO = "ぷよ\u3000ぷよ"


def png(size):
    file = io.BytesIO()
    PIL.Image.new("RGBA", size, (255, 128, 0, 200)).save(file, "PNG")
    return file.getvalue()


def read_rows(folder):
    rows = map(json.loads, (folder / "results.jsonl").read_text().splitlines())
    return {Path(row["file"]).stem: row for row in rows}


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    """The output folder of a batch of jars."""
    folder, dead = tmp_path_factory.mktemp("a collection"), midlet_class()
    dead.method(PUBLIC, "startApp", "()V", b"\x01\xbf")  # throw null
    files = {"Main.class": saying("Main", "hello"), "big.png": png((200, 100))}
    files |= {"i.png": png((16, 16)) + b"<script>", "huge.png": png((2000, 2000))}
    jars = {
        "puyo": (f"Name: {PUYO}|Vendor: ｾｶﾞ|Version: 2.1|Icon: /i.png", "cp932", {}),
        "cafe": ("Name: Café Łódź|Vendor: STRAßE|Icon: gone.png|1: C, big.png, Main", "utf-8", {}),
        "dead": ("Name: Тетрис|Icon: /huge.png", "cp1251", {"Main.class": bytes(dead)}),
        "hostile": (f"Name: {HOSTILE}|Vendor: {HOSTILE}|Icon: Main.class", "utf-8", {}),
        "refused": ("Name: 테트리스|Icon: i.png", "euc_kr", {"Main.class": b"junk"}),
    }
    for name, (lines, encoding, changes) in jars.items():
        manifest = "".join(f"MIDlet-{line}\n" for line in lines.split("|")).encode(encoding)
        entries = {"META-INF/MANIFEST.MF": manifest} | files | changes
        (folder / f"{name}.jar").write_bytes(pack(entries))
    items = [folder, folder / "absent.jar", "mole"]
    summary = run_batch(items, folder / "out", options=Options(frames=12), workers=1)
    assert summary.statuses == {"ok": 4, "failed-start": 1, "refused": 2}
    assert "failed-start" in [failure["status"] for failure in summary.failures]
    assert run_batch(items, folder / "out", options=Options(frames=12), workers=1).resumed == 6
    return folder / "out"


def test_rows_have_the_title_vendor_and_version_even_if_the_jar_cannot_run(games):
    rows = read_rows(games)
    assert [rows["puyo"][key] for key in ("title", "vendor", "version")] == [PUYO, "ｾｶﾞ", "2.1"]
    assert [rows[name]["title"] for name in ("dead", "refused")] == ["Тетрис", "테트리스"]
    assert rows["absent"]["title"] is None
    assert rows["dead"]["reason"] == "startApp threw java.lang.NullPointerException"
    assert [rows[name]["blank"] for name in ("mole", "puyo", "refused")] == [False, True, None]


def test_icons_are_bounded_and_encoded_afresh(games):
    icons = {name: games / row["icon"] for name, row in read_rows(games).items() if row["icon"]}
    assert icons.keys() - {"mole"} == {"puyo", "cafe", "refused"}
    assert PIL.Image.open(icons["puyo"]).getpixel((15, 15)) == (255, 128, 0, 200)
    assert b"<script>" not in icons["puyo"].read_bytes()
    assert PIL.Image.open(icons["cafe"]).size == (64, 32)


def test_searching_the_games(games, visit):  # noqa: F811
    page = visit(games / "index.html", {"width": 360, "height": 700})

    def found(words):
        page.fill("#search", words)
        return page.locator("article:visible h2").all_text_contents()

    assert len(found("")) == 7 and HOSTILE in found("")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.evaluate("[...document.querySelectorAll('.icon')].every(it => it.naturalWidth)")
    for words in ("ぷよ ぷよ", "プヨ", "セガ", "２．１", "PUYO.jar"):
        assert found(words) == [PUYO]
    for words in ("cafe lodz", "ＣＡＦÉ", "strasse"):
        assert found(words) == ["Café Łódź"]
    assert (found("тЕТР"), found("테트"), found("<img")) == (["Тетрис"], ["테트리스"], [HOSTILE])
    assert found("cafe セガ") == [] and page.text_content("#found") == "Nothing found"
    page.check("#failed-start")
    assert found("") == ["Тетрис"]
    assert games.parent.name not in page.content() and page.locator("img[src=x]").count() == 0


def test_the_table_of_logs(cli, game, record, rows, tmp_path, visit):  # noqa: F811
    record("in/two.log", "FIRE", "FIRE")
    record("in/ten.log", *["FIRE"] * 10)
    record("in/lucky.log", *["FIRE"] * 3, seed=7)
    midp.run(game, frames=400, record="in/long.log")
    midp.run(game, input=midp.Log.parse("fps: 5\n0 tap FIRE", "a"), frames=30, record="in/slow.log")
    cheat = Path(record("in/cheat.log", *["FIRE"] * 12))
    cheat.write_text(cheat.read_text().replace("22 tap FIRE", "22 tap FIRE\n30 tap FIRE"))
    midp.run("bricks", frames=3, record="in/other.log")
    Path("in/junk.log").write_text("junk")
    ran = cli("batch", tmp_path / "in", "--game", game, "--out", "out", "--workers", 1)
    assert "this is a log of bricks, not of counter" in ran.out
    assert [row["log_of"] for row in rows().values() if row["log_of"]] == ["bricks"]

    page = visit(tmp_path / "out/index.html")

    def logs(selector=""):
        names = page.locator(f"tbody tr{selector}:visible bdi").all_text_contents()
        return " ".join(name.removesuffix(".log") for name in names)

    assert logs() == "ten lucky two slow long cheat other junk"
    page.click("th:has-text('score')")
    assert logs() == "long slow two lucky ten other cheat junk"
    page.click("th:has-text('log')")
    assert logs() == "cheat junk long lucky other slow ten two"
    assert page.locator("mark").all_text_contents() == ["400", "7", "5"]
    assert logs(":has(mark)") == "long lucky slow"
    assert logs(":has-text('this is a log of bricks')") == "other"
    dimmed = "cells => cells.map(it => getComputedStyle(it).opacity < 1)"
    assert page.eval_on_selector_all("td.outcome", dimmed)[:3] == [True, True, False]
    page.fill("#search", "LUCKY")
    assert logs() == "lucky" and str(tmp_path) not in page.content()


def test_a_renamed_game_is_not_another_game(cli, game, record, rows):
    edited = Path(record("edited.log", "FIRE"))
    edited.write_text(edited.read_text().replace("0 tap FIRE", "1 tap FIRE"))
    renamed = shutil.copytree(game, "renamed")
    cli("batch", edited, "--game", renamed, "--out", "out", "--workers", 1)
    assert rows()["edited.log"]["log_of"] is None and "edited" in rows()["edited.log"]["reason"]


def test_messages_lose_the_host_s_folders_and_keep_a_jar_s(tmp_path):
    folder = tmp_path / "my games"
    messages = {
        f"cannot read {folder / 'sub' / 'a.jar'}: gone": f"cannot read {Path('sub/a.jar')}: gone",
        'File "/usr/lib/python3/os.py", line 3': 'File "os.py", line 3',
        r"no 'C:\\Users\\Ann Lee\\a.txt'": "no 'a.txt'",
        "file:///home/ann/a.txt": "a.txt",
    }
    messages |= {kept: kept for kept in ("no /img/ship.png", "/ by zero", "http://a.b/home/c/d")}
    row = dict.fromkeys(("reason", "outcome", "notices"))
    row |= {
        "file": str(folder / "b.jar"),
        "console": [*messages],
        "errors": [{"stack": [*messages]}],
    }
    (clean,) = without_paths([row], None)
    assert clean["console"] == clean["errors"][0]["stack"] == list(messages.values())
    assert clean["file"] == "b.jar"
    names = ["2005/ann/a.log", "2006/ann/a.log", "bob/b.log"]
    cleaned = without_paths([row | {"file": str(folder / name)} for name in names], None)
    assert [row["file"] for row in cleaned] == names


def test_the_automatic_phone_is_for_jars_only(tmp_path):
    shutil.copy(find_game("mole"), tmp_path / "mole_176x208.jar")
    games = [tmp_path / "mole_176x208.jar", "snake"]
    run_batch(games, tmp_path / "out", options=Options(phone="Auto", frames=5))
    rows = read_rows(tmp_path / "out")
    found = [(row["phone"], row["screen"], row["notices"]) for _, row in sorted(rows.items())]
    assert found == [("auto", "176x208", []), ("generic", "240x320", [])]


def test_a_japanese_space_is_printed_as_a_space(cli):
    Path("a.jar").write_bytes(pack({"Main.class": saying("Main", f"{PUYO}\u202e")}))
    assert f"| {PUYO}\\u202e\n" in cli("run", "a.jar", "--frames", 1).out


def test_a_jar_that_runs_out_of_time_keeps_its_title(tmp_path):
    busy = midlet_class()
    busy.method(PUBLIC, "startApp", "()V", b"\x00\xa7\xff\xff")  # for (;;);
    entries = {"META-INF/MANIFEST.MF": b"MIDlet-Name: Busy", "Main.class": bytes(busy)}
    (tmp_path / "busy.jar").write_bytes(pack(entries))
    run_batch([tmp_path], tmp_path / "out", options=Options(frames=10**6), limits=Limits(0.2))
    row = read_rows(tmp_path / "out")["busy"]
    assert (row["status"], row["title"]) == ("timeout", "Busy")
