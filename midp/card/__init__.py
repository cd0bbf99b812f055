"""A memory card that lives in memory. It knows nothing of the JVM.

paths      what a name may be, and how names are compared
entry      a file or folder, as an immutable value
card       the card, and the snapshots that save states hold
format     a card as bytes, for a log's header and for the saves folder
folder     a card filled with copies of a host folder's files
changes    what a game has changed, taken from one card and laid over another
"""

from midp.card.card import CAPACITY, MAX_ENTRIES, Card, Snapshot
from midp.card.entry import Entry

__all__ = ["CAPACITY", "MAX_ENTRIES", "Card", "Entry", "Snapshot"]
