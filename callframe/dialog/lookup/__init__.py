"""Looks up the rows that a request calls for."""
