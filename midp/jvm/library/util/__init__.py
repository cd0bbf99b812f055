"""java.util."""
