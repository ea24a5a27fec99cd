"""Trained versions of a line, and the trainings that make them."""
