"""Chooses the table that a clause asks for, where a domain has several.

The clause is read as a request for each likely table, with that table's columns and those of its relatives.
The reading that explains the most words is kept.
"""
