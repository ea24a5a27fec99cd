"""The wizard's console, for calls on this server or another."""
