"""Tables as people keep them: the grid in a file, and the values in its cells."""
