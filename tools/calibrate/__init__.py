"""Holds the bundled phones to what Thibaut Regnier's TastePhone MIDlet measured on the handsets.

`handsets.tsv` has the results that owners sent in, from the archive in the GitHub repository
Nokia64/J2ME-phone-quirks at b47bfaa. `handset` is the name of the row there.
"""

import csv
from pathlib import Path
from typing import NamedTuple

import midp
from midp.util.files import StrPath

_FRAME_LIMIT = 20_000  # the long divisions take a Siemens M55 about nine minutes
_INPUT = "100 tap FIRE\n150 tap FIRE\n200 tap SOFT_LEFT\n"
_FIELDS = ("d", "j", "y", "aa")  # TastePhone's own names for the scores


class Scores(NamedTuple):
    """TastePhone's four measures of a virtual machine."""

    vm_mhz: float  # 0.006 times the turns a millisecond of a loop of 8 int bytecodes
    computation: float  # 0.8 times those of a loop of 18 bytecodes, one a long division
    read_kb_s: float  # from an int array, by a loop of 8 bytecodes
    copy_kb_s: float  # by System.arraycopy, of 255 ints at a time


def handset_scores() -> dict[str, Scores]:
    """What the real handsets scored, by the name of our phone."""
    text = Path(__file__).with_name("handsets.tsv").read_text("utf-8")
    rows = csv.DictReader(text.splitlines(), delimiter="\t")
    return {row["phone"]: Scores(*(float(row[name]) for name in Scores._fields)) for row in rows}


def run_tastephone(jar: StrPath, phone: str) -> Scores:
    """Run TastePhone until it has all four scores. Any that it never reaches is 0."""
    with midp.Emulator(jar, phone=phone, input=midp.Log.parse(_INPUT)) as emulator:
        while emulator.frame < _FRAME_LIMIT and not emulator.peek("ak"):  # which is set last
            emulator.step(5)
        tenths, *others = (emulator.peek(name) for name in _FIELDS)
    return Scores(tenths / 10, *others)
