"""The FM synthesiser."""

from midp.audio.score import Score
from midp.audio.sound import Samples, silence


class FmSynthesiser:
    def render(self, score: Score, start: int, count: int) -> Samples:
        return silence(count)
