"""SQL from frames, and the store of calls."""
