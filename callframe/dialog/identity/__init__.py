"""Finds out who is calling, before any turn that needs their own rows."""
