"""Choosing the decoder for a file."""

from collections.abc import Callable
from functools import cache

from midp.audio.beeper import Beeper
from midp.audio.sampled.compressed import CompressedSound
from midp.audio.sampled.resample import MAX_RATE
from midp.audio.sampled.wave import WaveSound, can_decode
from midp.audio.sound import Sound
from midp.errors import MissingExtra
from midp.media.formats import aac_file, amr_file, durations, mp3_file, mp4_file, wave_file
from midp.media.formats.packets import Stream
from midp.media.formats.wave_file import Wave
from midp.util import notices

_STREAMS: dict[str | None, Callable[[bytes], Stream | None]] = {
    durations.AMR: amr_file.NARROW.stream,
    durations.AMR_WB: amr_file.WIDE.stream,
    durations.MP3: mp3_file.stream,
    durations.AAC: aac_file.stream,
    durations.MP4: mp4_file.stream,
    durations.THREE_GP: mp4_file.stream,
}
_WAVE_CODECS = {
    wave_file.MS_ADPCM: "adpcm_ms",
    wave_file.YAMAHA_ADPCM: "adpcm_yamaha",
    wave_file.GSM: "gsm_ms",
}
_YAMAHA_PACKET_BYTES = 1024
_SILENCE = Beeper(())
_notice_once = cache(notices.notice)


def open_sampled(data: bytes) -> Sound:
    """The sound of a file. It is silent if the file is beyond repair, or needs a missing PyAV."""
    try:
        return _open(data)
    except MissingExtra as error:
        _notice_once(f"AMR, MP3, AAC and some WAV sounds are silent: {error}")
    except durations.DAMAGE:
        pass
    return _SILENCE


def _open(data: bytes) -> Sound:
    content_type = durations.content_type(data)
    if content_type == durations.WAVE:
        wave = wave_file.read(data)
        if wave.rate > MAX_RATE:
            return _SILENCE
        if can_decode(wave):
            return WaveSound(wave)
        stream = _wave_stream(wave)
    elif content_type in _STREAMS:
        stream = _STREAMS[content_type](data)
    else:
        return _SILENCE
    if stream is None:
        _notice_once("a sound is silent because its codec is not one that midp plays")
        return _SILENCE
    return CompressedSound(stream, len(data))


def _wave_stream(wave: Wave) -> Stream | None:
    if wave.codec in wave_file.MPEG:
        return mp3_file.stream(bytes(wave.body))
    if wave.codec not in _WAVE_CODECS or wave.channels > 2:
        return None
    # Yamaha's has no real blocks, and its header may say that they are single bytes.
    size = _YAMAHA_PACKET_BYTES if wave.codec == wave_file.YAMAHA_ADPCM else wave.block_bytes
    blocks = (bytes(wave.body[at : at + size]) for at in range(0, len(wave.body), size))
    packets = ((block, wave.frames_in(len(block))) for block in blocks)
    return Stream(_WAVE_CODECS[wave.codec], wave.rate, wave.channels, packets, block_bytes=size)
