"""The Player interface with its five states, our implementation of it, and its controls."""

from __future__ import annotations

from array import array
from typing import Any

from midp.errors import IllegalArgumentException, IllegalStateException
from midp.jvm.library.java.members import constant_method, java_getter
from midp.jvm.library.midp.media import durations
from midp.jvm.library.midp.media.playback import FOREVER, MediaThread, Playback
from midp.jvm.runtime import costs
from midp.jvm.runtime.calls import step
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class, java_exceptions, java_interface
from midp.jvm.runtime.objects import LIBRARY, Object, String, java_error

PACKAGE = "javax/microedition/media"
THROWS = "throws MediaException"
UNREALIZED, REALIZED, PREFETCHED, STARTED, CLOSED = 100, 200, 300, 400, 0
TONES = "audio/x-tone-seq"

java_exceptions(PACKAGE, "Exception", "MediaException")
java_interface(f"{PACKAGE}/Control")
java_interface(f"{PACKAGE}/Controllable", "Control[] getControls()\nControl getControl(String)")
java_interface(
    f"{PACKAGE}/Player",
    f"""
    void realize() {THROWS}
    void prefetch() {THROWS}
    void start() {THROWS}
    void stop() {THROWS}
    void deallocate()
    void close()
    long setMediaTime(long) {THROWS}
    long getMediaTime()
    int getState()
    long getDuration()
    String getContentType()
    void setLoopCount(int)
    void addPlayerListener(PlayerListener)
    void removePlayerListener(PlayerListener)
    """,
    "Controllable",
    **{"UNREALIZED": UNREALIZED, "REALIZED": REALIZED, "PREFETCHED": PREFETCHED},
    **{"STARTED": STARTED, "CLOSED": CLOSED},
)
java_interface(
    f"{PACKAGE}/PlayerListener",
    "void playerUpdate(Player, String, Object)",
    **{"STARTED": "started", "STOPPED": "stopped", "END_OF_MEDIA": "endOfMedia"},
    **{"DURATION_UPDATED": "durationUpdated", "VOLUME_CHANGED": "volumeChanged"},
    **{"DEVICE_UNAVAILABLE": "deviceUnavailable", "DEVICE_AVAILABLE": "deviceAvailable"},
    **{"ERROR": "error", "CLOSED": "closed"},
)
java_interface(
    f"{PACKAGE}/control/VolumeControl",
    "void setMute(boolean)\nboolean isMuted()\nint setLevel(int)\nint getLevel()",
    "Control",
)
java_interface(f"{PACKAGE}/control/ToneControl", "void setSequence(byte[])", "Control")
java_interface(
    f"{PACKAGE}/control/MIDIControl",
    """
    void shortMidiEvent(int, int, int)
    int longMidiEvent(byte[], int, int)
    void setProgram(int, int, int)
    void setChannelVolume(int, int)
    int getChannelVolume(int)
    boolean isBankQuerySupported()
    """,
    "Control",
)


def media_error(message: str) -> Exception:
    return java_error(f"{PACKAGE}/MediaException", message)


@java_class(f"{PACKAGE}/SilentPlayer", implements="Player", work=costs.PLAYER_CALL)
class SilentPlayer(Playback):
    """A Player that keeps time and sends events, but makes no sound."""

    __slots__ = ("content_type", "controls", "listeners", "loop_count", "state")

    instance_bytes, host_instance_bytes = costs.PLAYER_BYTES, costs.HOST_BYTES_PER_PLAYER

    def __init__(self, content_type: str, duration_us: int) -> None:
        super().__init__(duration_us)
        vm().allocate_instance(SilentPlayer)
        self.content_type, self.state, self.loop_count = content_type, UNREALIZED, 1
        self.listeners: list[Object] = []
        self.controls: dict[str, Object] = {"VolumeControl": Volume(self)}
        if content_type == TONES:
            self.controls["ToneControl"] = Tones(self)
        elif "midi" in content_type:
            self.controls["MIDIControl"] = Synthesiser()

    def post_event(self, event: str, value: Object | int | None = None) -> None:
        """Queue `playerUpdate` for each listener. An int `value` is boxed as a Long.

        The event's name is interned, because games compare it with == as often as with `equals`.
        """
        if self.listeners:
            vm().scheduler.meter(costs.HOST_WORK_PER_LISTENER_TOLD * len(self.listeners))
            boxed: Any = LIBRARY["java/lang/Long"]
            name = vm().linker.intern(String(event))
            arguments = self, name, boxed(value) if isinstance(value, int) else value
            for listener in self.listeners:
                update = step(listener, "void playerUpdate(Player, String, Object)", *arguments)
                vm().singleton(MediaThread).post(update)

    def pass_ended(self, again: bool) -> None:
        self.post_event("endOfMedia", self.duration_us)
        if again:
            self.post_event("started", 0)
        else:
            self.state, self.passes = PREFETCHED, self.loop_count

    def forbid_states(self, *states: int) -> None:
        """Throw IllegalStateException if the player is closed or in one of `states`."""
        if self.get_state() in (CLOSED, *states):
            names = {CLOSED: "closed", UNREALIZED: "not realized", STARTED: "started"}
            raise IllegalStateException(f"the player is {names.get(self.state, 'prefetched')}")

    @java("int getState()")
    def get_state(self) -> int:
        self.is_playing()
        return self.state

    @java("void realize()")
    def realize(self) -> None:
        self.forbid_states()
        self.state = max(self.state, REALIZED)

    @java("void prefetch()")
    def prefetch(self) -> None:
        self.forbid_states()
        self.state = max(self.state, PREFETCHED)

    @java("void start()")
    def start(self) -> None:
        self.forbid_states()
        if self.state != STARTED:
            self.state = STARTED
            self.play()
            self.post_event("started", self.position_us)

    @java("void stop()")
    def stop(self) -> None:
        self.forbid_states()
        if self.state == STARTED:
            self.state = PREFETCHED
            self.pause()
            self.post_event("stopped", self.position_us)

    @java("void deallocate()")
    def deallocate(self) -> None:
        self.stop()
        self.state = min(self.state, REALIZED)

    @java("void close()")
    def close(self) -> None:
        if self.get_state() != CLOSED:
            self.stop()
            self.state = CLOSED
            self.post_event("closed")

    @java("long setMediaTime(long)")
    def set_media_time(self, time_us: int) -> int:
        self.forbid_states(UNREALIZED)
        self.position_us = time_us = min(max(time_us, 0), self.duration_us)
        if self.state == STARTED:
            self.position_us = min(time_us, self.duration_us - 1)
            self.play()
        return time_us

    @java("long getMediaTime()")
    def get_media_time(self) -> int:
        self.forbid_states()
        return self.time_us()

    @java("long getDuration()")
    def get_duration(self) -> int:
        self.forbid_states()
        return self.duration_us

    @java("String getContentType()")
    def get_content_type(self) -> str:
        self.forbid_states(UNREALIZED)
        return self.content_type

    @java("void setLoopCount(int)")
    def set_loop_count(self, count: int) -> None:
        self.forbid_states(STARTED)
        if count < 1 and count != FOREVER:
            raise IllegalArgumentException(f"a loop count is positive or -1, not {count}")
        self.loop_count = self.passes = count

    @java("void addPlayerListener(PlayerListener?)")
    def add_listener(self, listener: Object | None) -> None:
        self.forbid_states()
        vm().scheduler.meter(costs.HOST_WORK_PER_ENTRY_SEARCHED * len(self.listeners))
        if listener and listener not in self.listeners:
            self.listeners.append(listener)

    @java("void removePlayerListener(PlayerListener?)")
    def remove_listener(self, listener: Object | None) -> None:
        self.forbid_states()
        if listener in self.listeners:
            self.listeners.remove(listener)

    @java("Control[] getControls()")
    def get_controls(self) -> list[Object]:
        self.forbid_states(UNREALIZED)
        return list(self.controls.values())

    @java("Control getControl(String?)")
    def get_control(self, name: str | None) -> Object | None:
        self.forbid_states(UNREALIZED)
        if name is None:
            raise IllegalArgumentException("the control's name is null")
        return self.controls.get(name.removeprefix("javax.microedition.media.control."))


@java_class(f"{PACKAGE}/control/Volume", implements="VolumeControl")
class Volume(Object):
    """A player's VolumeControl."""

    __slots__ = ("level", "muted", "player")

    def __init__(self, player: SilentPlayer) -> None:
        self.player, self.level, self.muted = player, 100, False

    def _change(self, level: int, muted: bool) -> None:
        if (level, muted) != (self.level, self.muted):
            self.level, self.muted = level, muted
            self.player.post_event("volumeChanged", self)

    @java("int setLevel(int)")
    def set_level(self, level: int) -> int:
        self._change(min(max(level, 0), 100), self.muted)
        return self.level

    get_level = java_getter("int getLevel()", "level")

    @java("void setMute(boolean)")
    def set_muted(self, muted: bool) -> None:
        self._change(self.level, bool(muted))

    is_muted = java_getter("boolean isMuted()", "muted")


@java_class(f"{PACKAGE}/control/Tones", implements="ToneControl")
class Tones(Object):
    """The ToneControl of a player of tone sequences."""

    __slots__ = ("player",)

    def __init__(self, player: SilentPlayer) -> None:
        self.player = player

    @java("void setSequence(byte[]?)", work=costs.SET_TONE_SEQUENCE)
    def set_sequence(self, sequence: array[int] | None) -> None:
        self.player.forbid_states(PREFETCHED, STARTED)
        data = bytes(sequence or b"")
        vm().scheduler.spend_native(costs.TONE_SEQUENCE_BYTE * len(data))
        try:
            self.player.duration_us, self.player.position_us = durations.tone_sequence(data), 0
        except ValueError as error:
            raise IllegalArgumentException(str(error)) from None


@java_class(f"{PACKAGE}/control/Synthesiser", implements="MIDIControl")
class Synthesiser(Object):
    """A MIDI player's MIDIControl. It stores the channels' volumes and ignores all events."""

    __slots__ = ("volumes",)

    short_midi_event = constant_method("void shortMidiEvent(int, int, int)")
    set_program = constant_method("void setProgram(int, int, int)")
    is_bank_query_supported = constant_method("boolean isBankQuerySupported()", result=False)

    def __init__(self) -> None:
        self.volumes = [100] * 16

    @java("int longMidiEvent(byte[], int, int)")
    def long_midi_event(self, _data: array[int], _offset: int, count: int) -> int:
        return count

    @java("void setChannelVolume(int, int)")
    def set_channel_volume(self, channel: int, volume: int) -> None:
        self.volumes[channel & 15] = volume & 127

    @java("int getChannelVolume(int)")
    def get_channel_volume(self, channel: int) -> int:
        return self.volumes[channel & 15]
