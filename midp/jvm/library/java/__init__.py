"""CLDC 1.1: java.lang, java.io and java.util."""
