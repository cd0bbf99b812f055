"""Coins, a fairground coin toss."""
