"""javax.microedition.lcdui and its game package."""
