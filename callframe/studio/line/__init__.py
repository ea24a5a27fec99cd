"""The Line page, on which an owner builds a line with no terminal."""
