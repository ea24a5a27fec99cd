"""Stored calls: their audio, searching and counting them, and spooling their writes."""
