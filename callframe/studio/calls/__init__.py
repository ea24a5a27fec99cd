"""Searching and replaying calls."""
