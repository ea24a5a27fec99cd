"""Labelling, and exchanging labels."""
