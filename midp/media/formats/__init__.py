"""Reading sound files as far as their durations, notes and packets. No samples are made here."""
