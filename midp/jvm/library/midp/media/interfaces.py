"""The interfaces of the Mobile Media API (JSR 135), of which MIDP 2.0 has a subset.

Siemens copied the API's core into a package of its own, so `declare_core` takes the package.
"""

from midp import media
from midp.jvm.runtime.declare import Constant, java_exceptions, java_interface

PACKAGE = "javax/microedition/media"
THROWS = "throws MediaException"
VOLUME_METHODS = "void setMute(boolean)\nboolean isMuted()\nint setLevel(int)\nint getLevel()"
BANK_QUERIES = (
    f"int[] getProgram(int) {THROWS}",
    f"int[] getBankList(boolean) {THROWS}",
    f"int[] getProgramList(int) {THROWS}",
    f"String getProgramName(int, int) {THROWS}",
    f"String getKeyName(int, int, int) {THROWS}",
)
_OPTIONAL_EVENTS = {
    **{"BUFFERING_STARTED": "bufferingStarted", "BUFFERING_STOPPED": "bufferingStopped"},
    **{"RECORD_STARTED": "recordStarted", "RECORD_STOPPED": "recordStopped"},
    **{"RECORD_ERROR": "recordError", "SIZE_CHANGED": "sizeChanged"},
    "STOPPED_AT_TIME": "stoppedAtTime",
}


def _constants(cls: type) -> dict[str, int | str]:
    return {name: value for name, value in vars(cls).items() if name.isupper()}


def forwarded_methods(package: str) -> str:
    """The methods of a Player that `midp.media`'s Player has in the same form."""
    return f"""
        void realize() throws {package}/MediaException
        void prefetch() throws {package}/MediaException
        void start() throws {package}/MediaException
        void stop() throws {package}/MediaException
        void deallocate()
        void close()
        long getMediaTime()
        int getState()
        long getDuration()
        String getContentType()
        void setLoopCount(int)
    """


def player_update(package: str) -> str:
    """The signature of a PlayerListener's method."""
    return f"void playerUpdate({package}/Player, String, Object)"


def declare_core(package: str) -> None:
    """Declare Player and the types that it needs, with VolumeControl and ToneControl."""
    control, controllable = f"{package}/Control", f"{package}/Controllable"
    java_exceptions(package, "Exception", "MediaException")
    java_interface(control)
    java_interface(controllable, f"{control}[] getControls()\n{control} getControl(String)")
    java_interface(f"{package}/TimeBase", "long getTime()")
    java_interface(
        f"{package}/Player",
        f"""
        {forwarded_methods(package)}
        long setMediaTime(long) throws {package}/MediaException
        void addPlayerListener({package}/PlayerListener)
        void removePlayerListener({package}/PlayerListener)
        {package}/TimeBase getTimeBase()
        void setTimeBase({package}/TimeBase) throws {package}/MediaException
        """,
        controllable,
        **_constants(media.Player) | Constant.all("long", TIME_UNKNOWN=media.Player.TIME_UNKNOWN),
    )
    events = _constants(media.PlayerListener) | _OPTIONAL_EVENTS
    java_interface(f"{package}/PlayerListener", player_update(package), "", **events)
    java_interface(f"{package}/control/VolumeControl", VOLUME_METHODS, control)
    tags = {name: Constant("byte", int(tag)) for name, tag in _constants(media.ToneControl).items()}
    java_interface(f"{package}/control/ToneControl", "void setSequence(byte[])", control, **tags)


def _control(
    name: str, methods: str, extends: str = "Control", **constants: int | str | Constant
) -> None:
    java_interface(f"{PACKAGE}/control/{name}", methods.replace(";", "\n"), extends, **constants)


declare_core(PACKAGE)
_control(
    "MIDIControl",
    f"""
    void shortMidiEvent(int, int, int); int longMidiEvent(byte[], int, int)
    void setProgram(int, int, int); void setChannelVolume(int, int); int getChannelVolume(int)
    boolean isBankQuerySupported(); {";".join(BANK_QUERIES)}
    """,
    "Control",
    **_constants(media.MIDIControl),
)

# No player has the controls below, so a game that asks for one gets null.
_control(
    "FramePositioningControl",
    "int seek(int); int skip(int); long mapFrameToTime(int); int mapTimeToFrame(long)",
)
_control("GUIControl", "Object initDisplayMode(int, Object)", USE_GUI_PRIMITIVE=0)
_control(
    "MetaDataControl",
    "String[] getKeys(); String getKeyValue(String)",
    AUTHOR_KEY="author",
    COPYRIGHT_KEY="copyright",
    DATE_KEY="date",
    TITLE_KEY="title",
)
_control("PitchControl", "int setPitch(int); int getPitch(); int getMaxPitch(); int getMinPitch()")
_control("RateControl", "int setRate(int); int getRate(); int getMaxRate(); int getMinRate()")
_control(
    "RecordControl",
    f"""
    void setRecordStream(OutputStream); void setRecordLocation(String) {THROWS}, IOException
    String getContentType(); void startRecord(); void stopRecord()
    void commit() throws IOException; void reset() throws IOException
    int setRecordSizeLimit(int) {THROWS}
    """,
)
_control(
    "StopTimeControl",
    "void setStopTime(long); long getStopTime()",
    RESET=Constant("long", (1 << 63) - 1),
)
_control("TempoControl", "int setTempo(int); int getTempo()", "RateControl")
_control(
    "VideoControl",
    f"""
    Object initDisplayMode(int, Object); void setVisible(boolean)
    void setDisplayLocation(int, int); int getDisplayX(); int getDisplayY()
    void setDisplaySize(int, int) {THROWS}; void setDisplayFullScreen(boolean) {THROWS}
    int getSourceWidth(); int getSourceHeight(); int getDisplayWidth(); int getDisplayHeight()
    byte[] getSnapshot(String) {THROWS}
    """,
    "GUIControl",
    USE_DIRECT_VIDEO=1,
)
