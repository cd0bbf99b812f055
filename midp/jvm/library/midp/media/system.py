"""A jar's media system, with the thread that delivers events to listeners."""

from collections import deque

from midp.jvm.runtime import costs
from midp.jvm.runtime.calls import Step
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.threads import VmThread
from midp.media import Player, PlayerListener
from midp.media.clip import Clip, clip_of
from midp.media.formats import durations, ring_tone, smaf
from midp.media.playback import Playback
from midp.media.system import QUEUE_LIMIT, MediaSystem


def metered_clip(data: bytes) -> Clip:
    """Call `clip_of`, and charge the host for keeping the file and for any slow measuring."""
    vm().heap.charge_host(len(data))
    clip = clip_of(data)
    if clip.content_type in durations.READ_IN_FULL:
        vm().scheduler.meter(costs.HOST_WORK_PER_SCORE_BYTE * len(data))
    elif clip.content_type == durations.SMAF:
        vm().scheduler.meter(costs.HOST_WORK_PER_SCORE_BYTE * smaf.bytes_to_measure(data))
    elif clip.content_type == ring_tone.CONTENT_TYPE:
        vm().scheduler.meter(costs.HOST_WORK_PER_RING_TONE)
    return clip


def load_clip(data: bytes) -> Clip:
    """Call `metered_clip`, and first spend the virtual time that reading the file takes."""
    vm().scheduler.spend_native(len(data) // costs.SOUND_BYTES_PER_WORK)
    return metered_clip(data)


class JarMediaSystem(MediaSystem):
    """Uses the scheduler's clock, and has the media thread wait for sounds to end."""

    @property
    def now_ms(self) -> int:
        return vm().scheduler.now_ms

    def add(self, playback: Playback) -> None:
        vm().singleton(MediaThread).add(playback)

    def remove(self, playback: Playback) -> None:
        vm().singleton(MediaThread).playing.pop(playback, None)

    def post(self, listener: PlayerListener, player: Player, event: str, data: object) -> None:
        """The listener is the Java Player, which queues the calls to the jar's own."""
        listener.playerUpdate(player, event, data)


class MediaThread:
    """Runs the media thread, which waits for sounds to end and calls their listeners.

    The event thread cannot do this, because many games run an endless loop on it.
    """

    def __init__(self) -> None:
        self.playing: dict[Playback, None] = {}
        self._events: deque[Step] = deque()
        self._idle = False
        self._vm_thread = vm().scheduler.start(VmThread("media", self._run_next, repeats=True))

    def add(self, sound: Playback) -> None:
        self.playing[sound] = None
        self._wake()

    def post(self, event: Step) -> None:
        """Queue a call to a listener. It is dropped if the queue is full."""
        if len(self._events) < QUEUE_LIMIT:
            self._events.append(event)
            self._wake()

    def _wake(self) -> None:
        if self._idle:
            self._idle = False
            vm().scheduler.wake(self._vm_thread)

    def _run_next(self) -> None:
        """One iteration of the media thread: deliver an event, or sleep until a sound ends."""
        scheduler, self._idle = vm().scheduler, False
        if self._events:
            self._events.popleft()()
            return
        scheduler.spend_native(costs.PLAYING_SOUND_CHECKED * len(self.playing))
        ends = [sound.ends_ms or 0 for sound in list(self.playing) if sound.is_playing()]
        if not self._events:
            self._idle = True
            scheduler.block(min(ends) - scheduler.now_ms if ends else None)
