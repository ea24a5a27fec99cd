"""Acts and rows to text."""
