"""The phone that a game runs on: its profile, keys, clock and heap."""

from midp.phone.device import Device, current
from midp.phone.heap import Heap
from midp.phone.keys import KEYS, Event, Keypad, key_name
from midp.phone.observer import Observer
from midp.phone.profile import Profile, bundled_phones, find_phone, parse_size

__all__ = [
    "KEYS",
    "Device",
    "Event",
    "Heap",
    "Keypad",
    "Observer",
    "Profile",
    "bundled_phones",
    "current",
    "find_phone",
    "key_name",
    "parse_size",
]
