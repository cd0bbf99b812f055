"""MIDlets that try to take far more of the host's memory or time than their phone has."""
