"""One call: turn-taking, and the driver that connects it to a line."""
