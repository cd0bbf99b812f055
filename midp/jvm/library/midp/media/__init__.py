"""javax.microedition.media, with its control and protocol packages."""
