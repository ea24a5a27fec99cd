"""Matches a caller's words to the questions of an FAQ."""
