"""javax.microedition.sensor (JSR 256), on a phone that has no sensors."""
