"""The sensor interfaces. No sensor is ever found, but games name these and implement some."""

from importlib import import_module

from midp.jvm.runtime.declare import java_interface
from midp.jvm.runtime.signatures import class_named

PACKAGE = "javax/microedition/sensor"
CONTEXT_TYPES = "ambient", "device", "user", "vehicle"
_CONTROL = f"{PACKAGE}/control/Control"

# The answers are cached, so these short names go on meaning the media interfaces.
import_module("midp.jvm.library.midp.media.player")
class_named("Control")
class_named("Controllable")

java_interface(
    f"{PACKAGE}/Channel",
    """
    void addCondition(ConditionListener, Condition)
    ChannelInfo getChannelInfo()
    Condition[] getConditions(ConditionListener)
    String getChannelUrl()
    void removeAllConditions()
    void removeCondition(ConditionListener, Condition)
    void removeConditionListener(ConditionListener)
    """,
)
java_interface(
    f"{PACKAGE}/ChannelInfo",
    """
    float getAccuracy()
    int getDataType()
    MeasurementRange[] getMeasurementRanges()
    String getName()
    int getScale()
    Unit getUnit()
    """,
    TYPE_DOUBLE=1,
    TYPE_INT=2,
    TYPE_OBJECT=4,
)
java_interface(
    f"{PACKAGE}/Condition",
    "boolean isMet(double)\nboolean isMet(Object)",
    OP_EQUALS="eq",
    OP_GREATER_THAN="gt",
    OP_GREATER_THAN_OR_EQUALS="ge",
    OP_LESS_THAN="lt",
    OP_LESS_THAN_OR_EQUALS="le",
)
java_interface(
    f"{PACKAGE}/ConditionListener", "void conditionMet(SensorConnection, Data, Condition)"
)
java_interface(
    f"{PACKAGE}/Data",
    """
    ChannelInfo getChannelInfo()
    double[] getDoubleValues()
    int[] getIntValues()
    Object[] getObjectValues()
    long getTimestamp(int)
    float getUncertainty(int)
    boolean isValid(int)
    """,
)
java_interface(f"{PACKAGE}/DataListener", "void dataReceived(SensorConnection, Data[], boolean)")
java_interface(
    f"{PACKAGE}/DataAndErrorListener",
    "void errorReceived(SensorConnection, int, long)",
    "DataListener",
)
java_interface(
    f"{PACKAGE}/SensorConnection",
    """
    Channel getChannel(ChannelInfo)
    Data[] getData(int) throws IOException
    Data[] getData(int, long, boolean, boolean, boolean) throws IOException
    int[] getErrorCodes()
    String getErrorText(int)
    SensorInfo getSensorInfo()
    int getState()
    void removeDataListener()
    void setDataListener(DataListener, int)
    void setDataListener(DataListener, int, long, boolean, boolean, boolean)
    """,
    "Connection",
    STATE_OPENED=1,
    STATE_LISTENING=2,
    STATE_CLOSED=4,
)
java_interface(
    f"{PACKAGE}/SensorInfo",
    """
    ChannelInfo[] getChannelInfos()
    int getConnectionType()
    String getContextType()
    String getDescription()
    int getMaxBufferSize()
    String getModel()
    Object getProperty(String)
    String[] getPropertyNames()
    String getQuantity()
    String getUrl()
    boolean isAvailable()
    boolean isAvailabilityPushSupported()
    boolean isConditionPushSupported()
    """,
    "",
    CONN_EMBEDDED=1,
    CONN_REMOTE=2,
    CONN_SHORT_RANGE_WIRELESS=4,
    CONN_WIRED=8,
    PROP_IS_CONTROLLABLE="controllable",
    PROP_IS_REPORTING_ERRORS="errorsReported",
    PROP_MAX_RATE="maxSamplingRate",
    **{f"CONTEXT_TYPE_{name.upper()}": name for name in CONTEXT_TYPES},
    **{
        f"PROP_{name.upper()}": name
        for name in ("latitude", "location", "longitude", "permission", "vendor", "version")
    },
)
java_interface(
    f"{PACKAGE}/SensorListener",
    "void sensorAvailable(SensorInfo)\nvoid sensorUnavailable(SensorInfo)",
)

java_interface(_CONTROL, "void execute()\nString getName()")
java_interface(
    f"{PACKAGE}/control/Controllable", f"{_CONTROL} getControl(String)\n{_CONTROL}[] getControls()"
)
java_interface(f"{PACKAGE}/control/StartControl", extends=_CONTROL)
java_interface(f"{PACKAGE}/control/StopControl", extends=_CONTROL)
java_interface(
    f"{PACKAGE}/control/MeasurementRangeControl",
    """
    MeasurementRange getMeasurementRange(ChannelInfo)
    void setMeasurementRange(ChannelInfo, MeasurementRange)
    """,
    _CONTROL,
)
java_interface(
    f"{PACKAGE}/control/SampleRateControl",
    "float getSampleRate()\nfloat[] getSampleRates()\nvoid setSampleRate(float)",
    _CONTROL,
)
