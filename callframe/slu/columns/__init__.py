"""Slots that callers speak of by name, as they do of a table's columns: "rated over four", "the cheapest".

Patterns need a marker for each slot. Here the slots compete instead: a value goes to the column whose words
stand nearest, and the words that are left ask for a count, an extreme or a field.
"""
