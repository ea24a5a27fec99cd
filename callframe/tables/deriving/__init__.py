"""Derives a domain folder from a table."""
