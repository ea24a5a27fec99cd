"""How the line is doing."""
