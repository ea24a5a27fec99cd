"""One call: its events, what it hears, what it replies, and what is kept of it."""
