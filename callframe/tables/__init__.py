"""Owners' tables: reading their files, and deriving a domain from them."""
