"""Any game as a Gymnasium environment. Importing this package registers the bundled games."""

from midp.errors import import_extra

import_extra("gymnasium", "gym")

from midp.gym.env import KEYS as KEYS  # noqa: E402
from midp.gym.env import GameEnv  # noqa: E402
from midp.gym.registration import make, register_bundled_games  # noqa: E402

__all__ = ["GameEnv", "make"]

register_bundled_games()
