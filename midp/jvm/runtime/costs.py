"""Every virtual cost of running a jar: its time, its heap, and estimates of its load on the host.

Changing any figure desyncs recordings: see `midp/phone/engine.py` before doing so.

Virtual time is in units of work, which `midp.jvm` defines. A figure is the work for one of the
thing named, unless its name gives another unit. A library method's figure is on top of INVOKE, and
X_CALL is the least that any method of the class X takes. `rates` scales the figures for a phone
that has weights.
"""

# ---- Virtual time ----

# Bytecodes, memory and threads
INVOKE, NEW, CATCH = 10, 20, 300
LEAST_BLOCK, CARRY_LIMIT = 8, 40  # see `analysis.flow.WorkWeights`
BYTES_ALLOCATED_PER_WORK = 16
OBJECT_COLLECTED, COLLECTION_EXTRA_OBJECTS = 8, 100  # for each reachable object, plus the extra
OBJECT_AT_HOST_LIMIT = 50  # for each reachable object, when the host's memory has run out
THREAD_SWITCH = 40
TIME_SLICE_MS, BUSY_TIME_SLICE_MS, SET_UP_TIME_SLICE_MS = 100, 10, 400
CALLBACK_OVERRUN_MS = 3000  # how far a non-resumable call may run past the end of its slice
DEADLOCK_CHECK_MS, IDLE_INITIALISER_MS = 100, 10_000  # see `initialisation`
# Only on a phone with weights: see `rates`
GENERIC_SPEED = 2000  # the speed at which the other figures take their plausible time
LEAST_JAVA_CALL, LEAST_NATIVE_CALL = 20, 2
TRIGONOMETRY_FLOAT_OPERATIONS, SQUARE_ROOT_FLOAT_OPERATIONS, ROUNDING_FLOAT_OPERATIONS = 80, 30, 6
FULL_COLLECTION, YIELD = 4000, 20
CALLBACK_OVERRUN_WORK = 30_000_000  # a further limit, of about half a second of the host's time
# Loops that only wait, on such a phone: see `spinning`
IDLE_LOOPS_PER_MS, SPINNING_QUERIES_PER_MS = 40, 2
SPIN_WORK, SPIN_SLACK = 150, 100  # with more work between readings of the clock, it is no spin
WORK_BETWEEN_YIELDS, FREE_YIELDS = 1000, 8192  # with less work between them, only so many are quick
FREE_REPAINTS = 4
# java.lang
CLASS_FOR_NAME = 200
THREAD_START = 200
GC_REQUEST = 200
TRIGONOMETRY = 200
PRINT_STACK_TRACE = 1000
PARSE_INTEGER, PARSE_FLOAT = 30, 100
CLOCK_READ = 10
BUSY_CLOCK_READS, BUSY_CLOCK_READS_PER_MS = 200, 8  # after so many with no sleep, reads slow down
ELEMENTS_COPIED_PER_WORK = 16  # in an array or a Vector
LONG_TEXT_CHARS = 100  # most methods go through a shorter text for free
CHARS_SCANNED_PER_WORK, CHARS_MOVED_PER_WORK = 4, 256
# java.io
OPEN_RESOURCE = 500
DATA_STREAM_NUMBER, READER_READ = 10, 20
PRINT_STREAM_CALL, CHAR_PRINTED = 100, 1
STREAM_CALLBACK = 10  # for each byte or character that goes through a game's own stream class
BYTES_COPIED_PER_WORK, FREE_READ_BYTES = 16, 16  # a read of at most FREE_READ_BYTES is free
# java.util
HASHTABLE_CALL, HASHTABLE_ENTRY_LISTED = 20, 10
ELEMENT_COMPARED, FREE_BUCKET_ENTRIES = 10, 3  # searching a bucket of so few entries is free
VECTOR_ELEMENT_COPIED_INTO = 4
CALENDAR_CALL, DATE_TO_STRING = 50, 100
RANDOM_CALL, RANDOM_CALLBACK = 10, 10  # the callback is to a subclass's own `next`
TIMER_CALL, TIMER_TASK_CHECKED = 50, 4
# javax.microedition.lcdui
PICTURE_MS, PACED_PICTURE_MS, BUSY_PICTURES = 40, 16, 4
"""A whole picture takes PICTURE_MS to reach the display, which paces a game that never sleeps.
If the game has slept within the last BUSY_PICTURES pictures, one takes only PACED_PICTURE_MS."""
REPAINT, SET_CURRENT = 200, 200
MEASURE_ITEM = 200
ALERT_GET_TIMEOUT = 200
ALERT_CALL, FORM_CALL, CHOICE_CALL, TEXT_INPUT_CALL = 50, 50, 20, 20
DRAW, DRAW_SHAPE = 40, 150  # a shape is an arc, a triangle or a rounded rectangle
CHAR_DRAWN_OR_MEASURED = 1
PIXELS_COPIED_PER_WORK, MAX_PIXELS_CHARGED = 8, 1 << 24
CREATE_IMAGE, DECODE_IMAGE, GET_RGB = 200, 2000, 40
IMAGE_FILE_BYTES_PER_WORK, FREE_IMAGE_FILE_BYTES = 4, 256 << 10
# javax.microedition.lcdui.game
GET_KEY_STATES, FLUSH_GRAPHICS = 30, 200
SPRITE_CALL, NEW_SPRITE, PAINT_SPRITE = 10, 100, 40
NEW_TILED_LAYER, PAINT_TILED_LAYER, CELLS_FILLED_PER_WORK = 200, 1000, 16
LAYER_SEARCHED = 1  # for each layer of a LayerManager, when one is added or removed
# javax.microedition.media
MEDIA_MANAGER_CALL, PLAYER_CALL = 2000, 100
PLAYING_SOUND_CHECKED = 4
SOUND_BYTES_PER_WORK = 16
SET_TONE_SEQUENCE, TONE_SEQUENCE_BYTE = 100, 4
# javax.microedition.rms
RECORD_STORE_CALL, RECORD_STORE_WRITE, RECORD_BYTES_PER_WORK = 50, 1000, 16
RECORD_ENUMERATION_CALL, RECORD_ENUMERATED = 20, 10
# javax.microedition.io and javax.bluetooth
FAILED_CONNECTION = 20_000  # so that a game which retries at once does not spin quickly
# javax.microedition.io.file
FILE_CALL, FILE_CHANGE, FILE_LISTED = 200, 2000, 20  # a change makes, removes or renames a file
# javax.microedition.m3g
M3G_PLAIN_CALL, M3G_MATHS_CALL, M3G_COUNTED_CALL = 4, 30, 30  # see `library.jsr.m3g.bridge`
M3G_NEW, M3G_BIND, M3G_GET_PROPERTIES, M3G_LOAD = 100, 200, 400, 2000
M3G_OBJECT, M3G_VALUE, M3G_BYTES_PER_WORK = 20, 1, 128  # for the steps of `midp.m3g.work`
M3G_DRAW, M3G_VERTEX, M3G_LIGHT, M3G_TRIANGLE, M3G_PIXELS_PER_WORK = 150, 3, 2, 4, 8
# com.nokia.mid, and the other vendors' classes that do the same
DIRECT_GRAPHICS_CALL, POLYGON_CORNER, POLYGON_EDGE_ROW = 60, 60, 4
DIRECT_UTILS_CALL, GESTURE_REGISTRATION_CALL, NOKIA_SOUND_CALL = 200, 50, 100

# ---- The phone's heap, in bytes ----

HEADER_BYTES, REFERENCE_BYTES, CHAR_BYTES = 12, 4, 2
FIELD_BYTES, WIDE_FIELD_BYTES = 4, 8  # a long or a double is wide
LIBRARY_OBJECT_BYTES = HEADER_BYTES + 12  # unless its class has a figure below
HASHTABLE_ENTRY_BYTES = 28
SCREEN_BYTES, ITEM_BYTES, CHOICE_BYTES = 100, 64, 32
QUEUED_CALL_BYTES = 16
PLAYER_BYTES = 200
RECORD_ID_BYTES = 4
TRANSFORM_BYTES, RAY_INTERSECTION_BYTES = 80, 80  # The peers of other M3G objects charge their own.

# ---- Estimates of the host's work and memory, in the units and allowances of `host_limits` ----

# The runtime
HOST_WORK_PER_CALLBACK = 100
HOST_WORK_PER_STACK_FRAME = 60
HOST_WORK_PER_ARRAY_ROW = 100
HOST_WORK_PER_RELINK, HOST_WORK_PER_STATIC_RELINKED = 2000, 40
HOST_WORK_PER_BLOCKER = 10  # for each thread and monitor, in a search for a deadlock
HOST_WORK_PER_ENTRY_SEARCHED = 1  # in a list of commands, choices or listeners
HOST_WORK_PER_BYTE_TRACED, LARGE_OBJECT_BYTES = 1, 1000  # only in a larger holder of references
HOST_BYTES_PER_SLOT, FREE_SLOTS = 100, 3  # the minimum, for a class with more slots than that
# java.lang
HOST_BYTES_PER_THROWABLE = 500  # with its trace
HOST_WORK_PER_ELEMENT_TYPE_CHECKED = 3
CHARS_COMPARED_PER_HOST_WORK, VERY_LONG_TEXT_CHARS = 64, 2000  # shorter texts are not metered
# java.io
HOST_WORK_PER_NESTED_STREAM = 20
# java.util
HOST_WORK_PER_ELEMENT_TO_STRING = 300
HOST_BYTES_PER_ENUMERATED_ELEMENT = 16
# javax.microedition.lcdui
HOST_BYTES_PER_SCREEN = 2000
HOST_BYTES_PER_QUEUED_CALL = 600
HOST_BYTES_PER_ITEM, HOST_WORK_PER_ITEM_LAID_OUT = 3000, 600
HOST_BYTES_PER_CHOICE, HOST_WORK_PER_CHOICE_MEASURED, HOST_WORK_PER_CHOICE_FLAG = 1500, 300, 10
HOST_BYTES_PER_WRAPPED_CHAR, HOST_WORK_PER_WRAPPED_CHAR = 16, 16
EXTRA_CHARS_PER_WRAPPED_LINE = 8
HOST_WORK_PER_COMMAND_SORTED = 50
HOST_BYTES_PER_GRAPHICS = 1000
HOST_BYTES_PER_IMAGE, HOST_WORK_PER_IMAGE_FILE_BYTE = 2500, 1
PIXELS_DRAWN_PER_HOST_WORK, LARGE_IMAGE_PIXELS = 8, 320 * 320  # only larger images are metered
# javax.microedition.lcdui.game
HOST_BYTES_PER_LAYER, HOST_BYTES_PER_LAYER_MANAGER, HOST_BYTES_PER_MANAGED_LAYER = 2000, 1000, 100
HOST_BYTES_PER_SEQUENCE_FRAME, HOST_WORK_PER_SEQUENCE_FRAME = 40, 10
MASK_PIXELS_PER_HOST_BYTE, MASK_PIXELS_PER_HOST_WORK = 8, 16
CELLS_TESTED_PER_HOST_WORK, LARGE_LAYER_CELLS = 8, 128 * 128  # only larger layers are metered
EXTRA_PIXELS_PER_TILE = 16
# javax.microedition.io
HOST_BYTES_PER_CONNECTION, HOST_WORK_PER_FILE_SEARCHED = 1000, 10
# javax.microedition.media
HOST_BYTES_PER_PLAYER, HOST_WORK_PER_LISTENER_TOLD = 2500, 100
HOST_WORK_PER_SCORE_BYTE = 10  # of a sound that is read in full to find its duration
HOST_WORK_PER_RING_TONE = 20_000  # A few bytes may hold thousands of notes.
HOST_BYTES_PER_SEQUENCER, HOST_WORK_PER_MIDI_MESSAGE = 50_000, 400
HOST_WORK_PER_SOUND_CHANGE = 200  # a new volume, or a seek
# javax.microedition.m3g
HOST_BYTES_PER_SCENE_OBJECT, HOST_BYTES_PER_SCENE_BYTE = 1000, 4  # the latter per phone byte
HOST_BYTES_PER_TRANSFORM, HOST_BYTES_PER_RAY_INTERSECTION = 700, 700
HOST_WORK_PER_SCENE_OBJECT_TRACED, HOST_WORK_PER_M3G_REFERENCE = 400, 30
HOST_WORK_PER_OBJECT_LOADED, HOST_WORK_PER_FLOAT_CONVERTED = 4000, 2
BYTES_COPIED_PER_HOST_WORK = 32
