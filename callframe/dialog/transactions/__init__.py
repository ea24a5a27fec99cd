"""Transactions, as far as the dialog knows them: collect slots, read back, take a sure yes, commit once."""
