"""Input logs: reading, writing and recording them."""

from midp.phone.engine import ENGINE
from midp.replay.header import MAX_FRAMES, Header, whole_number
from midp.replay.log import Log
from midp.replay.recording import Recording

__all__ = ["ENGINE", "MAX_FRAMES", "Header", "Log", "Recording", "whole_number"]
