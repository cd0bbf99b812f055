"""MIDlets that try to cost the host more than their phone could give, and what they do cost."""
