import os

import numpy as np
import PIL.Image
import pytest

import midp
from midp.testing import check_log


def test_goldens_change_only_on_the_flag_and_failures_leave_pictures(drop, tmp_path, monkeypatch):
    monkeypatch.delenv("MIDP_UPDATE_GOLDENS", raising=False)
    log, golden = tmp_path / "r.log", tmp_path / "golden"
    midp.run(drop, frames=30, record=log)
    with pytest.raises(AssertionError, match="missing"):
        check_log(drop, log, golden, [9])
    assert not (golden / "9.png").exists()
    assert check_log(drop, log, golden, [9], update=True).frame == 30
    check_log(drop, log, golden)

    before = (golden / "9.png").read_bytes()
    drop.write_text(drop.read_text().replace("0x3366CC", "0x3366CD"))
    with pytest.raises(AssertionError, match=r"16 pixels differ(.|\n)*desyncs at frame 0"):
        check_log(drop, log, golden)
    assert (golden / "9.png").read_bytes() == before
    assert len(os.listdir(golden / "failures")) == 3
    difference = np.array(PIL.Image.open(golden / "failures/9-difference.png"))
    assert (difference == (255, 0, 255)).all(axis=2).sum() == 16


def test_a_call_that_would_check_nothing_is_refused(drop):
    with pytest.raises(ValueError, match="nothing would be checked"):
        check_log(drop, midp.Log.parse("0 tap UP"))
