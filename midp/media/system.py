"""A phone's media system: its timeline, its clock for sounds, and the events for listeners."""

from __future__ import annotations

from typing import TYPE_CHECKING

from midp.media.timeline import Timeline
from midp.phone import Device

if TYPE_CHECKING:
    from midp.media.playback import Playback
    from midp.media.player import Player, PlayerListener

QUEUE_LIMIT = 1000  # events that wait for their listeners. Any more are dropped.


class MediaSystem:
    """A Python game's media system, whose clock moves once a frame. A jar has a subclass."""

    def __init__(self, device: Device) -> None:
        self._device = device
        self.timeline = Timeline()
        self.playing: dict[Playback, None] = {}
        self._events: list[tuple[PlayerListener, Player, str, object]] = []

    @property
    def now_ms(self) -> int:
        """Milliseconds since the run began."""
        return self._device.run_ms

    def add(self, playback: Playback) -> None:
        """Watch for the end of a sound that has started."""
        self.playing[playback] = None

    def remove(self, playback: Playback) -> None:
        self.playing.pop(playback, None)

    def post(self, listener: PlayerListener, player: Player, event: str, data: object) -> None:
        if len(self._events) < QUEUE_LIMIT:
            self._events.append((listener, player, event, data))

    def deliver_events(self) -> None:
        """Call at the start of each frame. Events that a listener causes wait for the next."""
        for playback in list(self.playing):
            playback.is_playing()
        events, self._events = self._events, []
        for listener, player, event, data in events:
            listener.playerUpdate(player, event, data)


def media_system(device: Device) -> MediaSystem:
    """The device's media system, which is made when a game first needs it."""
    if device.media is None:
        device.media = MediaSystem(device)
    return device.media
