import midp
from midp.player.session import Session
from tests.fonts.font_files import WRITER, install, pcf_font


def test_glyphs_follow_rewinding_and_slots(tmp_path, monkeypatch):
    game = tmp_path / "writer.py"
    game.write_text(WRITER, "utf-8")
    install(monkeypatch, tmp_path / "fonts", {"wenquanyi_9pt.pcf": pcf_font()})

    def play(session, key):
        session.input.press(key, key)
        for _ in range(25):
            session.advance()
        session.input.release(key)

    def on_disk(session):
        session.sync()
        assert midp.verify(session.log_writer.path, game).in_sync
        return "".join(line.char for line in midp.Log.load(session.log_writer.path).glyphs)

    with Session(game, font="auto") as session:
        play(session, "2")
        session.save_slot()
        digest = session.emulator.digest
        play(session, "3")
        assert on_disk(session) == "国二三"
        session.rewind(30)
        assert on_disk(session) == "国二"
        play(session, "4")
        assert on_disk(session) == "国二四"
        session.load_slot()
        play(session, "4")
        assert on_disk(session) == "国二四"

    monkeypatch.setenv("MIDP_FONT_PATH", "")
    with Session(game) as session:
        session.load_slot()
        while session.playback_end:
            session.advance()
        assert session.emulator.digest == digest and on_disk(session) == "国二"
