"""Player, with MIDP's five states, and its controls."""

from __future__ import annotations

from array import array
from typing import Any

from midp.errors import IllegalArgumentException, IllegalStateException
from midp.jvm.library.midp.media import durations
from midp.jvm.library.midp.media.playback import FOREVER, Mixer, Playback
from midp.jvm.runtime import costs
from midp.jvm.runtime.calls import step
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class, java_exceptions, java_interface
from midp.jvm.runtime.objects import LIBRARY, Object, String, java_error

PACKAGE = "javax/microedition/media"
FAILS = "throws MediaException"
UNREALIZED, REALIZED, PREFETCHED, STARTED, CLOSED = 100, 200, 300, 400, 0
TONES = "audio/x-tone-seq"

java_exceptions(PACKAGE, "Exception", "MediaException")
java_interface(f"{PACKAGE}/Control")
java_interface(f"{PACKAGE}/Controllable", "Control[] getControls()\nControl getControl(String)")
java_interface(
    f"{PACKAGE}/Player",
    f"""
    void realize() {FAILS}
    void prefetch() {FAILS}
    void start() {FAILS}
    void stop() {FAILS}
    void deallocate()
    void close()
    long setMediaTime(long) {FAILS}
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
class Player(Playback):
    __slots__ = ("content_type", "controls", "listeners", "loops", "state")

    instance_bytes, host_instance_bytes = costs.PLAYER_BYTES, costs.HOST_BYTES_PER_PLAYER

    def __init__(self, content_type: str, duration_us: int) -> None:
        super().__init__(duration_us)
        vm().allocate_instance(Player)
        self.content_type, self.state, self.loops = content_type, UNREALIZED, 1
        self.listeners: list[Object] = []
        self.controls: dict[str, Object] = {"VolumeControl": Volume(self)}
        if content_type == TONES:
            self.controls["ToneControl"] = Tones(self)
        elif "midi" in content_type:
            self.controls["MIDIControl"] = Synthesiser()

    def tell(self, event: str, value: Object | int | None = None) -> None:
        """Games compare the event with == as often as with equals, so it is the interned string."""
        if self.listeners:
            vm().scheduler.meter(costs.HOST_WORK_PER_LISTENER_TOLD * len(self.listeners))
            boxed: Any = LIBRARY["java/lang/Long"]
            name = vm().linker.intern(String(event))
            arguments = self, name, boxed(value) if isinstance(value, int) else value
            for listener in self.listeners:
                update = step(listener, "void playerUpdate(Player, String, Object)", *arguments)
                vm().singleton(Mixer).post(update)

    def pass_ended(self, again: bool) -> None:
        self.tell("endOfMedia", self.duration_us)
        if again:
            self.tell("started", 0)
        else:
            self.state, self.passes = PREFETCHED, self.loops

    def refuse(self, *states: int) -> None:
        if self.get_state() in (CLOSED, *states):
            names = {CLOSED: "closed", UNREALIZED: "not realized", STARTED: "started"}
            raise IllegalStateException(f"the player is {names.get(self.state, 'prefetched')}")

    @java("int getState()")
    def get_state(self) -> int:
        self.is_playing()
        return self.state

    @java("void realize()")
    def realize(self) -> None:
        self.refuse()
        self.state = max(self.state, REALIZED)

    @java("void prefetch()")
    def prefetch(self) -> None:
        self.refuse()
        self.state = max(self.state, PREFETCHED)

    @java("void start()")
    def start(self) -> None:
        self.refuse()
        if self.state != STARTED:
            self.state = STARTED
            self.play()
            self.tell("started", self.position_us)

    @java("void stop()")
    def stop(self) -> None:
        self.refuse()
        if self.state == STARTED:
            self.state = PREFETCHED
            self.pause()
            self.tell("stopped", self.position_us)

    @java("void deallocate()")
    def deallocate(self) -> None:
        self.stop()
        self.state = min(self.state, REALIZED)

    @java("void close()")
    def close(self) -> None:
        if self.get_state() != CLOSED:
            self.stop()
            self.state = CLOSED
            self.tell("closed")

    @java("long setMediaTime(long)")
    def seek(self, time_us: int) -> int:
        self.refuse(UNREALIZED)
        self.position_us = time_us = min(max(time_us, 0), self.duration_us)
        if self.state == STARTED:
            self.position_us = min(time_us, self.duration_us - 1)
            self.play()
        return time_us

    @java("long getMediaTime()")
    def get_time(self) -> int:
        self.refuse()
        return self.time_us()

    @java("long getDuration()")
    def get_duration(self) -> int:
        self.refuse()
        return self.duration_us

    @java("String getContentType()")
    def get_content_type(self) -> str:
        self.refuse(UNREALIZED)
        return self.content_type

    @java("void setLoopCount(int)")
    def set_loops(self, count: int) -> None:
        self.refuse(STARTED)
        if count < 1 and count != FOREVER:
            raise IllegalArgumentException(f"a loop count is positive or -1, not {count}")
        self.loops = self.passes = count

    @java("void addPlayerListener(PlayerListener?)")
    def add_listener(self, listener: Object | None) -> None:
        self.refuse()
        vm().scheduler.meter(costs.HOST_WORK_PER_ENTRY_SEARCHED * len(self.listeners))
        if listener and listener not in self.listeners:
            self.listeners.append(listener)

    @java("void removePlayerListener(PlayerListener?)")
    def remove_listener(self, listener: Object | None) -> None:
        self.refuse()
        if listener in self.listeners:
            self.listeners.remove(listener)

    @java("Control[] getControls()")
    def get_controls(self) -> list[Object]:
        self.refuse(UNREALIZED)
        return list(self.controls.values())

    @java("Control getControl(String?)")
    def get_control(self, name: str | None) -> Object | None:
        self.refuse(UNREALIZED)
        if name is None:
            raise IllegalArgumentException("the control's name is null")
        return self.controls.get(name.removeprefix("javax.microedition.media.control."))


@java_class(f"{PACKAGE}/control/Volume", implements="VolumeControl")
class Volume(Object):
    __slots__ = ("level", "muted", "player")

    def __init__(self, player: Player) -> None:
        self.player, self.level, self.muted = player, 100, False

    def _change(self, level: int, muted: bool) -> None:
        if (level, muted) != (self.level, self.muted):
            self.level, self.muted = level, muted
            self.player.tell("volumeChanged", self)

    @java("int setLevel(int)")
    def set_level(self, level: int) -> int:
        self._change(min(max(level, 0), 100), self.muted)
        return self.level

    @java("int getLevel()")
    def get_level(self) -> int:
        return self.level

    @java("void setMute(boolean)")
    def set_muted(self, muted: bool) -> None:
        self._change(self.level, bool(muted))

    @java("boolean isMuted()")
    def is_muted(self) -> bool:
        return self.muted


@java_class(f"{PACKAGE}/control/Tones", implements="ToneControl")
class Tones(Object):
    __slots__ = ("player",)

    def __init__(self, player: Player) -> None:
        self.player = player

    @java("void setSequence(byte[]?)", work=costs.SET_TONE_SEQUENCE)
    def set_sequence(self, sequence: array[int] | None) -> None:
        self.player.refuse(PREFETCHED, STARTED)
        data = bytes(sequence or b"")
        vm().scheduler.spend(costs.TONE_SEQUENCE_BYTE * len(data))
        try:
            self.player.duration_us, self.player.position_us = durations.tone_sequence(data), 0
        except ValueError as error:
            raise IllegalArgumentException(str(error)) from None


@java_class(f"{PACKAGE}/control/Synthesiser", implements="MIDIControl")
class Synthesiser(Object):
    __slots__ = ("volumes",)

    def __init__(self) -> None:
        self.volumes = [100] * 16

    @java("void shortMidiEvent(int, int, int)", "void setProgram(int, int, int)")
    def send(self, *_event: int) -> None:
        pass

    @java("int longMidiEvent(byte[], int, int)")
    def send_bytes(self, _data: array[int], _offset: int, count: int) -> int:
        return count

    @java("void setChannelVolume(int, int)")
    def set_volume(self, channel: int, volume: int) -> None:
        self.volumes[channel & 15] = volume & 127

    @java("int getChannelVolume(int)")
    def get_volume(self, channel: int) -> int:
        return self.volumes[channel & 15]

    @java("boolean isBankQuerySupported()")
    def has_banks(self) -> bool:
        return False
