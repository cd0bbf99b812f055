"""The HTML report: one self-contained page. Every text from the game goes through `markup.text`."""
