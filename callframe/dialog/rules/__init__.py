"""Dialog rules: what they can read, what they can do, and which one fires."""
