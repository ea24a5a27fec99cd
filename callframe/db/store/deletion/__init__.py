"""Deleting calls and callers, down to the bytes in the store's files."""
