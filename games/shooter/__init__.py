"""Swarm, a space shooter."""
