"""The bundled games' music and effects, kept as text. `python -m tools.sounds` writes the files."""
