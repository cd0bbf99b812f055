"""The class that gives a jar `midp.media`'s Player, and the time base that players keep to."""

from typing import Any

from midp import media
from midp.errors import MediaException
from midp.jvm.library.midp.media.controls import wrap_control
from midp.jvm.library.midp.media.interfaces import PACKAGE, forwarded_methods, player_update
from midp.jvm.library.midp.media.system import MediaThread
from midp.jvm.runtime import costs
from midp.jvm.runtime.calls import step
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class
from midp.jvm.runtime.objects import LIBRARY, Object, String
from midp.media.player import controls_of, forbid_states


@java_class(f"{PACKAGE}/SystemTimeBase", implements="TimeBase")
class SystemTimeBase(Object):
    """The phone's clock, in microseconds."""

    __slots__ = ()

    @java("long getTime()", work=costs.CLOCK_READ)
    def get_time(self) -> int:
        return vm().clock_ms * 1000


# A jar can see the class's name, and may draw it, so it keeps the one that recordings have.
@java_class(
    f"{PACKAGE}/SilentPlayer",
    implements="Player",
    forwards=forwarded_methods(PACKAGE),
    work=costs.PLAYER_CALL,
)
class Player(Object, media.PlayerListener):
    __slots__ = ("controls", "listeners", "peer")

    instance_bytes, host_instance_bytes = costs.PLAYER_BYTES, costs.HOST_BYTES_PER_PLAYER
    update_signature, time_base_class = player_update(PACKAGE), SystemTimeBase

    def __init__(self, peer: media.Player) -> None:
        vm().allocate_instance(Player)
        self.peer = peer
        self.listeners: list[Object] = []
        self.controls = {each: wrap_control(each, peer) for each in controls_of(peer).values()}
        peer.addPlayerListener(self)

    def playerUpdate(self, player: media.Player, event: str, eventData: Any) -> None:
        """Queue `playerUpdate` for each of the jar's listeners.

        The event's name is interned, because games compare it with == as often as with `equals`.
        """
        if event == self.VOLUME_CHANGED:
            vm().scheduler.meter(costs.HOST_WORK_PER_SOUND_CHANGE)
        if self.listeners:
            vm().scheduler.meter(costs.HOST_WORK_PER_LISTENER_TOLD * len(self.listeners))
            boxed: Any = LIBRARY["java/lang/Long"]
            name = vm().linker.intern(String(event))
            value = boxed(eventData) if isinstance(eventData, int) else self.controls.get(eventData)
            for listener in self.listeners:
                update = step(listener, self.update_signature, self, name, value)
                vm().singleton(MediaThread).post(update)

    @java("long setMediaTime(long)")
    def set_media_time(self, time_us: int) -> int:
        vm().scheduler.meter(costs.HOST_WORK_PER_SOUND_CHANGE)
        return self.peer.setMediaTime(time_us)

    @java("TimeBase getTimeBase()")
    def get_time_base(self) -> SystemTimeBase:
        forbid_states(self.peer, media.Player.UNREALIZED)
        return vm().singleton(self.time_base_class)

    @java("void setTimeBase(TimeBase?)")
    def set_time_base(self, master: Object | None) -> None:
        forbid_states(self.peer, media.Player.UNREALIZED, media.Player.STARTED)
        if master and master is not self.get_time_base():
            raise MediaException("a player can keep only to the system's time base")

    @java("void addPlayerListener(PlayerListener?)")
    def add_listener(self, listener: Object | None) -> None:
        forbid_states(self.peer)
        vm().scheduler.meter(costs.HOST_WORK_PER_ENTRY_SEARCHED * len(self.listeners))
        if listener and listener not in self.listeners:
            self.listeners.append(listener)

    @java("void removePlayerListener(PlayerListener?)")
    def remove_listener(self, listener: Object | None) -> None:
        forbid_states(self.peer)
        if listener in self.listeners:
            self.listeners.remove(listener)

    @java("Control[] getControls()")
    def get_controls(self) -> list[Object]:
        return [self.controls[each] for each in self.peer.getControls()]

    @java("Control getControl(String?)")
    def get_control(self, name: str) -> Object | None:
        return self.controls.get(self.peer.getControl(name))
