"""Weighs what a caller was heard to say against the facts on a record. Nothing here reads a record."""
