"""The published jars that midp is tried on: their list, and a scripted log for each."""
