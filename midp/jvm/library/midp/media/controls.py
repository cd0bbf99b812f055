"""javax.microedition.media.control: the classes that give a jar `midp.media`'s controls."""

from array import array
from typing import NoReturn

from midp import media
from midp.errors import MediaException
from midp.jvm.library.java.members import constant_method
from midp.jvm.library.midp.media.interfaces import BANK_QUERIES, PACKAGE, VOLUME_METHODS
from midp.jvm.runtime import costs
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class
from midp.jvm.runtime.objects import Object
from midp.media.controls import Control
from midp.media.player import forbid_states

_MAX_MIDI_BYTES = 4096  # in one call. The rest are dropped.


def wrap_control(control: Control, player: media.Player) -> Object:
    if isinstance(control, media.VolumeControl):
        return Volume(control)
    return Tones(control, player) if isinstance(control, media.ToneControl) else Midi(control)


@java_class(f"{PACKAGE}/control/Volume", implements="VolumeControl", forwards=VOLUME_METHODS)
class Volume(Object):
    __slots__ = ("peer",)

    def __init__(self, peer: media.VolumeControl) -> None:
        self.peer = peer


@java_class(f"{PACKAGE}/control/Tones", implements="ToneControl")
class Tones(Object):
    __slots__ = ("peer", "player")

    def __init__(self, peer: media.ToneControl, player: media.Player) -> None:
        self.peer, self.player = peer, player

    @java("void setSequence(byte[]?)", work=costs.SET_TONE_SEQUENCE)
    def set_sequence(self, sequence: "array[int] | None") -> None:
        forbid_states(self.player, media.Player.PREFETCHED, media.Player.STARTED)
        data = bytes(sequence or b"")
        vm().scheduler.spend_native(costs.TONE_SEQUENCE_BYTE * len(data))
        vm().heap.charge_host(len(data))
        self.peer.setSequence(data)


@java_class(f"{PACKAGE}/control/Synthesiser", implements="MIDIControl")
class Midi(Object):
    """A jar's MIDIControl. It does not check arguments: one out of range keeps its low bits."""

    __slots__ = ("is_used", "peer")

    is_bank_query_supported = constant_method("boolean isBankQuerySupported()", result=False)

    def __init__(self, peer: media.MIDIControl) -> None:
        self.peer, self.is_used = peer, False

    def host_bytes(self) -> int:
        return costs.HOST_BYTES_PER_SEQUENCER if self.is_used else 0

    def _charge(self, messages: int) -> None:
        if not self.is_used:
            vm().heap.charge_host(costs.HOST_BYTES_PER_SEQUENCER)
            self.is_used = True
        vm().scheduler.meter(costs.HOST_WORK_PER_MIDI_MESSAGE * messages)

    @java(*BANK_QUERIES)
    def query_banks(self, *_: int) -> NoReturn:
        raise MediaException("the synthesiser's banks cannot be queried")

    @java("void shortMidiEvent(int, int, int)")
    def short_midi_event(self, status: int, first: int, second: int) -> None:
        if status & 0x80:
            self._charge(1)
            self.peer.shortMidiEvent(status & 255, first & 127, second & 127)

    @java("int longMidiEvent(byte[], int, int)")
    def long_midi_event(self, data: "array[int]", offset: int, count: int) -> int:
        sent = data[max(offset, 0) : max(offset + min(count, _MAX_MIDI_BYTES), 0)].tobytes()
        self._charge(len(sent))  # A message may be one byte.
        self.peer.longMidiEvent(sent, 0, len(sent))
        return count

    @java("void setProgram(int, int, int)")
    def set_program(self, channel: int, bank: int, program: int) -> None:
        self._charge(1)
        self.peer.setProgram(channel & 15, max(bank, 0) & 0x3FFF, program & 127)

    @java("void setChannelVolume(int, int)")
    def set_channel_volume(self, channel: int, volume: int) -> None:
        self._charge(1)
        self.peer.setChannelVolume(channel & 15, volume & 127)

    @java("int getChannelVolume(int)")
    def get_channel_volume(self, channel: int) -> int:
        return self.peer.getChannelVolume(channel & 15)
