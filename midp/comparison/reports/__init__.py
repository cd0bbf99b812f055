"""The reports for `--out`. Each is fed a frame at a time, and is never left half written."""
