"""Helpers that know nothing of games: files, notices, signals, JSON results, PNG chunks."""
