"""Derives a domain from a table or an FAQ."""
