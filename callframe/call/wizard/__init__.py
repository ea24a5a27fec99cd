"""A wizard's part in a call."""
