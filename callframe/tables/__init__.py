"""Turns a table into a domain folder."""
