"""Glyphs for the characters that the built-in font lacks, from a font file or the host's fonts.

Nothing here need give the same pixels on two machines, since a recording carries the results.

| Module | Job |
|---|---|
| `typeface` | What every kind of font file offers |
| `files` | Opens a file as the kind that its content shows |
| `pcf`, `unifont`, `truetype` | One reader for each kind. BDF's is `midp.lcdui.bdf` |
| `installed` | Finds the host's fonts, and chooses among them |
| `fitting` | Chooses a glyph's size, and places it in a line of text |
"""
