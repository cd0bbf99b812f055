"""The numbers in MIDI messages: their kinds, the controllers, and some values."""

NOTE_OFF, NOTE_ON, CONTROL_CHANGE, PROGRAM_CHANGE, PITCH_BEND = 0x80, 0x90, 0xB0, 0xC0, 0xE0
BANK, MODULATION, DATA, VOLUME, PAN, EXPRESSION, BANK_LSB, DATA_LSB = 0, 1, 6, 7, 10, 11, 32, 38
RPN_LSB, RPN = 100, 101
CENTRE = 8192  # of a 14-bit value
DRUM_CHANNEL = 9
DRUM_BANK, MELODY_BANK = 120, 121  # General MIDI 2's
