"""The server's log, its metrics and its load."""
