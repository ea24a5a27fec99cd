"""Opening hours as people write them: `parser` makes a `Schedule` of their `tokens` and `spans`."""
