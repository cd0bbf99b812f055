"""javax.microedition.content (JSR 211), on a phone that has no content handlers."""
