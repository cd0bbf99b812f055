"""javax.microedition.io.file (JSR 75), on the phone's memory card."""
