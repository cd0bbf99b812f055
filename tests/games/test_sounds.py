"""The music and effects of the bundled Python games."""

import pytest

from midp import Log
from midp.media.sequencer import NEVER
from tests.games.sounds import sounds_played
from tools.sounds.__main__ import SOUNDS


def taps(frames):
    return "\n".join(f"{frame} tap FIRE" for frame in frames)


# For each game: keys that lose it, and the effects that its demo is too good to meet.
LOSING = {
    "platformer": ("1 press RIGHT\n" + taps(range(5, 1000, 12)), {"hurt.wav"}),
    "snake": ("1 tap FIRE", set()),
    "bricks": ("1 press LEFT", {"miss.wav"}),
    "coins": (taps(range(1, 400, 50)), {"drop.wav"}),
    "shooter": ("1 press UP\n25 release UP", set()),
}


def stem(sound):
    return sound.file and sound.file.partition(".")[0]


def split(sounds):
    """The stretches of music, and all the other sounds."""
    music = [sound.segment for sound in sounds if stem(sound) == "music"]
    return music, [sound for sound in sounds if stem(sound) != "music"]


@pytest.mark.parametrize("game", LOSING)
def test_the_demo_plays_its_effects_over_quieter_music_that_stops_for_each_jingle(game):
    folder, files = SOUNDS[game]
    sounds = sounds_played(folder, Log.load(folder / "demo.log"))
    unheard = files().keys() - {sound.file for sound in sounds}
    assert {name for name in unheard if not name.startswith("lost.")} == LOSING[game][1]

    music, others = split(sounds)
    jingles = [sound for sound in others if stem(sound) in ("home", "cleared", "won")]
    assert stem(jingles[-1]) == "won"
    assert [each.end_ms for each in music] == [each.segment.start_ms for each in jingles[:3]]
    assert all(each.passes == NEVER and each.origin_ms == each.start_ms for each in music)
    assert max(each.gain for each in music) < min(each.segment.gain for each in others)


@pytest.mark.parametrize("game", LOSING)
def test_losing_stops_the_music_and_a_new_game_starts_it_again(game):
    log = Log.parse(f"frames: 1500\n{LOSING[game][0]}\n1400 release RIGHT\n1490 tap FIRE")
    (*_, stopped, again), others = split(sounds_played(SOUNDS[game][0], log))
    [lost] = [sound.segment for sound in others if stem(sound) == "lost"]
    assert stopped.end_ms <= lost.start_ms < again.start_ms == again.origin_ms == 1490 * 50


def test_each_of_the_snake_s_apples_is_a_higher_note():
    folder, _ = SOUNDS["snake"]
    sounds = sounds_played(folder, Log.load(folder / "demo.log"))
    tones = [sound.segment.source for sound in sounds if sound.file is None]
    apples = [tone.millihertz for tone in tones if tone.duration_us == 90_000]
    assert len(apples) == 30 and apples == sorted(set(apples)) * 3
