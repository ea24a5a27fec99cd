"""A wizard's part in a call, on this server or another."""
