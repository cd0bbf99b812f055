"""javax.microedition.media. Players keep time and send their events, but make no sound."""
