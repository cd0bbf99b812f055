"""javax.microedition.rms: a game's saved data, in the phone and on disk."""

from midp.rms.store import RecordStore

__all__ = ["RecordStore"]
