"""A repeatable J2ME sandbox: run games to frames, replay logs, compare fixed point with float.

Names load on first use, so that `midp --help` does not wait for numba.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "1.0.0"

_HOMES = {
    "arithmetic": "Fixed NumberSystem Random num number_system i32 idiv irem ishl ishr iushr",
    "errors": """ArithmeticException ArrayIndexOutOfBoundsException IllegalArgumentException
        IllegalStateException IndexOutOfBoundsException InputError IOException MediaException
        NullPointerException OutOfMemoryError StringIndexOutOfBoundsException
        InvalidRecordIDException RecordStoreException RecordStoreFullException
        RecordStoreNotFoundException RecordStoreNotOpenException""",
    "rms": "RecordStore",
    "lcdui": "Canvas Font Graphics Image",
    "game": "Game GameCanvas Layer LayerManager Sprite TiledLayer",
    "media": "Manager MIDIControl Player PlayerListener ToneControl VolumeControl",
    "maps": "TiledMap load_csv load_tiled",
    "emulator": "Emulator",
    "replay": "Log",
    "headless": "run verify",
    "comparison": "compare",
}
_HOME_OF = {name: home for home, names in _HOMES.items() for name in names.split()}
_MODULES = ("collision", "physics", "testing", "gym", "search")

if TYPE_CHECKING:
    from midp.arithmetic import Fixed as Fixed
    from midp.arithmetic import NumberSystem as NumberSystem
    from midp.arithmetic import Random as Random
    from midp.arithmetic import i32 as i32
    from midp.arithmetic import idiv as idiv
    from midp.arithmetic import irem as irem
    from midp.arithmetic import ishl as ishl
    from midp.arithmetic import ishr as ishr
    from midp.arithmetic import iushr as iushr
    from midp.arithmetic import num as num
    from midp.arithmetic import number_system as number_system
    from midp.comparison import compare as compare
    from midp.emulator import Emulator as Emulator
    from midp.errors import ArithmeticException as ArithmeticException
    from midp.errors import ArrayIndexOutOfBoundsException as ArrayIndexOutOfBoundsException
    from midp.errors import IllegalArgumentException as IllegalArgumentException
    from midp.errors import IllegalStateException as IllegalStateException
    from midp.errors import IndexOutOfBoundsException as IndexOutOfBoundsException
    from midp.errors import InputError as InputError
    from midp.errors import InvalidRecordIDException as InvalidRecordIDException
    from midp.errors import IOException as IOException
    from midp.errors import MediaException as MediaException
    from midp.errors import NullPointerException as NullPointerException
    from midp.errors import OutOfMemoryError as OutOfMemoryError
    from midp.errors import RecordStoreException as RecordStoreException
    from midp.errors import RecordStoreFullException as RecordStoreFullException
    from midp.errors import RecordStoreNotFoundException as RecordStoreNotFoundException
    from midp.errors import RecordStoreNotOpenException as RecordStoreNotOpenException
    from midp.errors import StringIndexOutOfBoundsException as StringIndexOutOfBoundsException
    from midp.game import Game as Game
    from midp.game import GameCanvas as GameCanvas
    from midp.game import Layer as Layer
    from midp.game import LayerManager as LayerManager
    from midp.game import Sprite as Sprite
    from midp.game import TiledLayer as TiledLayer
    from midp.headless import run as run
    from midp.headless import verify as verify
    from midp.lcdui import Canvas as Canvas
    from midp.lcdui import Font as Font
    from midp.lcdui import Graphics as Graphics
    from midp.lcdui import Image as Image
    from midp.maps import TiledMap as TiledMap
    from midp.maps import load_csv as load_csv
    from midp.maps import load_tiled as load_tiled
    from midp.media import Manager as Manager
    from midp.media import MIDIControl as MIDIControl
    from midp.media import Player as Player
    from midp.media import PlayerListener as PlayerListener
    from midp.media import ToneControl as ToneControl
    from midp.media import VolumeControl as VolumeControl
    from midp.replay import Log as Log
    from midp.rms import RecordStore as RecordStore
else:
    __all__ = sorted(_HOME_OF)

    def __getattr__(name: str) -> object:
        if name in _MODULES:
            return import_module(f"midp.{name}")
        if name not in _HOME_OF:
            raise AttributeError(f"module 'midp' has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"midp.{_HOME_OF[name]}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return [*__all__, *_MODULES]
