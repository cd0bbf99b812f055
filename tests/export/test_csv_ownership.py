"""A CSV of watched values replaces midp's own earlier one, and nothing else."""

import errno
import os

import pytest

import midp
from midp.batch.items import list_items


@pytest.fixture(params=["extended attributes", "none"])
def out(request, tmp_path, monkeypatch):
    def unsupported(*_):
        raise OSError(errno.ENOTSUP, "Operation not supported")

    if request.param == "none":
        monkeypatch.setattr(os, "setxattr", unsupported, raising=False)
    return tmp_path / "values.csv"


def assert_refused(out, message="is not midp's output", **options):
    before = out.read_bytes()
    with pytest.raises(midp.InputError, match=message):
        midp.run("snake", frames=2, out=out, **options)
    assert out.read_bytes() == before


def test_a_later_run_replaces_it_even_with_other_values_or_through_a_link(out):
    link = out.with_name("link.csv")
    link.symlink_to(out)
    for frames, (game, path) in enumerate([("snake", link), ("platformer", out)] * 2, 1):
        midp.run(game, frames=frames, out=path)
        assert len(out.read_text().splitlines()) == frames + 1
    assert link.is_symlink()


@pytest.mark.parametrize(
    "text", ["frame,action,key\r\n0,tap,FIRE\r\n", "frame,score\r\n0,0\r\n", "Made by midp\n"]
)
@pytest.mark.parametrize("was_ours", [False, True])
def test_the_user_s_file_is_refused(out, text, was_ours):
    if was_ours:
        midp.run("snake", frames=2, out=out)
    out.write_text(text)
    assert_refused(out)


def test_one_changed_cell_makes_it_the_user_s(out):
    midp.run("snake", frames=2, out=out)
    out.write_bytes(out.read_bytes().replace(b"\n1,", b"\n9,"))
    assert_refused(out)


@pytest.mark.parametrize("text", ["", "frame,action,key\n0,tap,FIRE\n"])
def test_the_input_log_is_refused_even_if_it_is_empty(out, text):
    out.write_text(text)
    assert_refused(out, "is the input log", input=f"{out.parent}/./{out.name}")


def test_a_recording_is_not_replaced_by_its_own_replay(out):
    midp.run("snake", frames=2, record=out)
    with pytest.raises(midp.InputError, match="is the input log"):
        midp.verify(out, out=out)
    assert midp.verify(out).in_sync


def test_a_user_s_file_where_the_checksum_would_go_is_kept(out):
    hidden = out.with_name(".values.csv.midp")
    hidden.write_text("mine")
    midp.run("snake", frames=2, out=out)
    assert hidden.read_text() == "mine" and out.read_text().startswith("frame,")


@pytest.mark.parametrize("only_logs", [False, True])
def test_a_batch_does_not_take_it_for_a_log(out, only_logs):
    midp.run("snake", frames=2, out=out, record=out.with_name("run.log"))
    out.with_name("keys.csv").write_text("frame,action,key\n1,tap,FIRE\n")
    found = list_items([out.parent], only_logs, out.with_name("results"))
    assert [os.path.basename(item.name) for item in found] == ["keys.csv", "run.log"]
    assert list_items([out], only_logs, out.with_name("results"))[0].name == str(out)
