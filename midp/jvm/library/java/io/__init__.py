"""java.io."""
