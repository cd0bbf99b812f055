"""Bots that play the bundled games. `python -m tools.demos` writes their demo logs."""
