"""The audio device, through pygame."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from pygame import mixer
from pygame._sdl2 import audio, sdl2

from midp.phone.device import SAMPLE_RATE
from midp.player.sound_queue import BLOCK, SoundQueue
from midp.util.notices import without_stderr

_SWITCH_SECONDS = 0.001
"""The device's thread needs the GIL for each block, and by default would wait up to 5 ms."""
_MAX_DRAIN_SECONDS = 0.25


@contextmanager
def speaker() -> Iterator[SoundQueue | None]:
    """Play a queue on the default audio device for the block. Yields None if there is none."""
    queue = SoundQueue()
    device = _open_device(queue)
    if device is None:
        yield None
        return
    usual = sys.getswitchinterval()
    sys.setswitchinterval(_SWITCH_SECONDS)
    try:
        device.pause(0)
        yield queue
        queue.break_off()
        time.sleep(min((queue.queued + 2 * BLOCK) / SAMPLE_RATE, _MAX_DRAIN_SECONDS))
    finally:
        _close_device(device)
        sys.setswitchinterval(usual)


def _open_device(queue: SoundQueue) -> audio.AudioDevice | None:
    try:
        with without_stderr():  # ALSA prints a page about each sound card that it cannot find.
            sdl2.init_subsystem(sdl2.INIT_AUDIO)
            return audio.AudioDevice(
                devicename=None,
                iscapture=False,
                frequency=SAMPLE_RATE,
                audioformat=audio.AUDIO_S16,
                numchannels=2,
                chunksize=BLOCK,
                allowed_changes=0,  # SDL converts to what the hardware wants.
                callback=lambda _, block: queue.fill(memoryview(block)),
            )
    except sdl2.error:
        return None


def _close_device(device: audio.AudioDevice) -> None:
    """Stop the device's thread with `mixer.quit`, which releases the GIL, and only then close it.

    `close` and `pause` hold the GIL while they wait for the device's thread. That is a deadlock
    whenever the thread is in our callback, which needs the GIL.
    """
    mixer.quit()
    device.close()
