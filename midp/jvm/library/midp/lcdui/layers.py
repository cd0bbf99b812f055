"""The path from which peek.py imports Layer."""

from midp.jvm.library.midp.lcdui.game import Layer as Layer
