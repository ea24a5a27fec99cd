"""Finds what is wrong in a domain, or likely to go wrong on a call."""
