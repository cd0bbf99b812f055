"""Player, with its five states, and PlayerListener."""

from __future__ import annotations

from operator import index
from typing import Any

from midp.errors import IllegalArgumentException, IllegalStateException
from midp.media.clip import SILENCE, Clip
from midp.media.controls import Control, MIDIControl, ToneControl, VolumeControl
from midp.media.formats import tone_sequence
from midp.media.playback import FOREVER, Playback

_CONTROL_PACKAGE = "javax.microedition.media.control."


class PlayerListener:
    """Is told what happens to a Player. Any object with a `playerUpdate` method will do.

    The events are its constants STARTED, STOPPED, END_OF_MEDIA, VOLUME_CHANGED and CLOSED.
    """

    STARTED, STOPPED, END_OF_MEDIA, CLOSED = "started", "stopped", "endOfMedia", "closed"
    DURATION_UPDATED, VOLUME_CHANGED, ERROR = "durationUpdated", "volumeChanged", "error"
    DEVICE_UNAVAILABLE, DEVICE_AVAILABLE = "deviceUnavailable", "deviceAvailable"

    __slots__ = ()

    def playerUpdate(self, player: Player, event: str, eventData: Any) -> None:
        """Override this. It is called at the start of the first frame after the event.

        `eventData` is the media time, or for VOLUME_CHANGED the control, or for CLOSED None.
        """


class Player:
    """A sound that can be started, stopped and looped. Get one from `Manager.createPlayer`.

    It keeps the run's time, whether or not anyone listens. Its own times are in microseconds.
    """

    UNREALIZED, REALIZED, PREFETCHED, STARTED, CLOSED = 100, 200, 300, 400, 0
    TIME_UNKNOWN = -1

    __slots__ = ("_content_type", "_controls", "_listeners", "_loop_count", "_playback", "_state")

    def __init__(self, clip: Clip, content_type: str) -> None:
        self._playback = Playback(clip)
        self._content_type, self._state, self._loop_count = content_type, self.UNREALIZED, 1
        self._listeners: list[PlayerListener] = []
        self._controls: dict[str, Control] = {}  # made when they are first asked for

    def _all_controls(self) -> dict[str, Control]:
        controls, playback = self._controls, self._playback
        if not controls:
            controls["VolumeControl"] = VolumeControl(playback.track, self._volume_changed)
            if self._content_type == tone_sequence.CONTENT_TYPE:
                controls["ToneControl"] = ToneControl(playback, self._forbid_prefetched)
            elif "midi" in self._content_type:
                controls["MIDIControl"] = MIDIControl(playback.track)
        return controls

    def _post(self, event: str, data: object = None) -> None:
        for listener in self._listeners:
            self._playback.track.media.post(listener, self, event, data)

    def _forbid_prefetched(self) -> None:
        forbid_states(self, self.PREFETCHED, self.STARTED)

    def _volume_changed(self) -> None:
        self._post(PlayerListener.VOLUME_CHANGED, self._controls["VolumeControl"])

    def _pass_ended(self, again: bool) -> None:
        self._post(PlayerListener.END_OF_MEDIA, self._playback.duration_us)
        if again:
            self._post(PlayerListener.STARTED, 0)

    def getState(self) -> int:
        """UNREALIZED, REALIZED, PREFETCHED, STARTED or CLOSED."""
        if self._state == self.STARTED and not self._playback.is_playing():
            self._state, self._playback.passes = self.PREFETCHED, self._loop_count
        return self._state

    def realize(self) -> None:
        """Make the controls and the media time available."""
        forbid_states(self)
        self._state = max(self._state, self.REALIZED)

    def prefetch(self) -> None:
        """Get ready to start. That takes no time here."""
        forbid_states(self)
        self._state = max(self._state, self.PREFETCHED)

    def start(self) -> None:
        """Play from the media time, or from the beginning if that is the end.

        A player that is already playing just goes on: to play it again, first `setMediaTime(0)`.
        """
        forbid_states(self)
        if self._state != self.STARTED:
            self._state = self.STARTED
            self._playback.play()
            self._post(PlayerListener.STARTED, self._playback.position_us)

    def stop(self) -> None:
        """Pause. `start` goes on from here."""
        forbid_states(self)
        if self._state == self.STARTED:
            self._state = self.PREFETCHED
            self._playback.pause()
            self._post(PlayerListener.STOPPED, self._playback.position_us)
        else:
            self._playback.track.stop()  # A MIDI file's last notes may be ringing on.

    def deallocate(self) -> None:
        """Stop, end any notes from its MIDIControl, and go back to REALIZED."""
        self.stop()
        self._playback.track.stop_live_notes()
        self._state = min(self._state, self.REALIZED)

    def close(self) -> None:
        """Stop for good. After this, every method but `getState` and `close` raises."""
        if self.getState() != self.CLOSED:
            self.deallocate()
            self._state = self.CLOSED
            self._playback.load(SILENCE)
            self._post(PlayerListener.CLOSED)

    def setMediaTime(self, now: int) -> int:
        """Go to a time in the sound, or to the nearer end of it. Returns the time that was set."""
        forbid_states(self, self.UNREALIZED)
        playback = self._playback
        playback.position_us = now = min(max(index(now), 0), playback.duration_us)
        if self._state == self.STARTED:
            playback.position_us = min(now, playback.duration_us - 1)
            playback.play()
        return now

    def getMediaTime(self) -> int:
        """How far into the sound it is."""
        forbid_states(self)
        return self._playback.time_us()

    def getDuration(self) -> int:
        """The length of the sound."""
        forbid_states(self)
        return self._playback.duration_us

    def getContentType(self) -> str:
        """Such as "audio/midi" or "audio/x-wav"."""
        forbid_states(self, self.UNREALIZED)
        return self._content_type

    def setLoopCount(self, count: int) -> None:
        """How many times `start` plays the sound; -1 is for ever. It must not be playing."""
        forbid_states(self, self.STARTED)
        if (count := index(count)) < 1 and count != FOREVER:
            raise IllegalArgumentException(f"a loop count is positive or -1, not {count}")
        self._loop_count = self._playback.passes = count

    def addPlayerListener(self, playerListener: PlayerListener | None) -> None:
        """Have its `playerUpdate` called for each event. None is ignored."""
        forbid_states(self)
        if playerListener is None or playerListener in self._listeners:
            return
        if not callable(getattr(playerListener, "playerUpdate", None)):
            kind = type(playerListener).__name__
            raise TypeError(f"a listener needs a playerUpdate method, and a {kind} has none")
        self._listeners.append(playerListener)
        self._playback.watch(self._pass_ended)

    def removePlayerListener(self, playerListener: PlayerListener | None) -> None:
        """Stop telling a listener. One that was not added is ignored."""
        forbid_states(self)
        if playerListener in self._listeners:
            self._listeners.remove(playerListener)

    def getControls(self) -> list[Control]:
        """All its controls."""
        forbid_states(self, self.UNREALIZED)
        return list(self._all_controls().values())

    def getControl(self, controlType: str) -> Any:
        """Its "VolumeControl", "ToneControl" or "MIDIControl", or None if it has no such one."""
        forbid_states(self, self.UNREALIZED)
        if controlType is None:
            raise IllegalArgumentException("the control's name is null")
        return self._all_controls().get(controlType.removeprefix(_CONTROL_PACKAGE))


_STATE_NAMES = {
    **{Player.CLOSED: "closed", Player.UNREALIZED: "not realized"},
    **{Player.PREFETCHED: "prefetched", Player.STARTED: "started"},
}


def forbid_states(player: Player, *states: int) -> None:
    """Raise IllegalStateException if the player is closed or in one of `states`."""
    if (state := player.getState()) == Player.CLOSED or state in states:
        raise IllegalStateException(f"the player is {_STATE_NAMES[state]}")


def controls_of(player: Player) -> dict[str, Control]:
    """For the JVM, which wraps them before the player is realized."""
    return player._all_controls()
