"""The bundled games' art, kept as text. `python -m tools.art` writes the PNG files."""
