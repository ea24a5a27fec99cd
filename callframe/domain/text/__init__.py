"""Typed and spoken text to normalised words."""
