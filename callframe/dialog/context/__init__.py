"""What a call knows, and how a new frame changes it."""
