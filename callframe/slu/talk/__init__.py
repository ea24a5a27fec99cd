"""Tells talk, which is passed over, from words that may be a condition, which never are."""
