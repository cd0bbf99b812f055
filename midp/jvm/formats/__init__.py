"""Readers for what a jar is made of. They trust nothing and run nothing."""
