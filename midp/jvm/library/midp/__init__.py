"""MIDP 2.0: the javax.microedition packages."""
