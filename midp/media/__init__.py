"""javax.microedition.media: players, their timing, and the record of what they are playing.

Nothing here makes a sample. `midp.audio` does that from the `Timeline`, if someone listens.
"""

from midp.media.controls import MIDIControl, ToneControl, VolumeControl
from midp.media.manager import Manager
from midp.media.player import Player, PlayerListener

__all__ = ["MIDIControl", "Manager", "Player", "PlayerListener", "ToneControl", "VolumeControl"]
